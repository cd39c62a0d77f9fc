// Plays the film, and keeps the frame, the speed and the view in the page's address.

const USUAL_SPEED = "30";
const PAN_PIXELS = 60;
const last = film.frames.length - 1;
const showScores = makeScoreboard();

const inspector = new Inspector();
let camera; // once the first scene has told its size
let position = 0; // in frames, with a fraction while playing
let playing = false;
let nextTick;
let [drawing, isStale] = [false, false];
let unpacked = {};

// Unpacking takes a moment, so frames are skipped rather than queued.
async function draw() {
  isStale = drawing;
  if (drawing) return;
  drawing = true;
  const frame = film.frames[Math.floor(position)];
  if (unpacked.frame !== frame) unpacked = { frame, scene: await sceneOf(frame) };
  // An event stays up for a twenty-fifth of the round, and at least until the next census.
  const lately = frame.cycle - Math.max(10, lastCycle / 25);
  const events = film.events.filter(({ cycle }) => lately <= cycle && cycle <= frame.cycle);
  element("event").textContent = events.at(-1)?.text ?? "";
  element("event").hidden = events.length === 0;
  element("caption").textContent = unpacked.scene.caption;
  element("cycle").textContent = cycleText(frame.cycle);
  showScores(frame);
  const disc = inspector.find(unpacked.scene);
  if (disc) camera.place(camera.zoom, disc.x / camera.width, disc.y / camera.height);
  drawField(unpacked.scene, camera.view);
  if (disc) inspector.ring(disc, camera.view);
  inspector.describe(disc, frame.cycle);
  drawChart(frame);
  drawing = false;
  if (isStale) draw();
}

const cycleText = (cycle) => `${capitalised(film.cycle)} ${cycle} of ${lastCycle}`;

// Browsers refuse a page that rewrites its address many times a second. So a few changes are
// written at once, and those of a long drag or of a film that is playing every half second.
const BURST = 10;
let [credit, isOwed] = [BURST, false];

function remember() {
  isOwed = credit === 0;
  if (isOwed) return;
  credit -= 1;
  const closer = (number) => (camera.zoom > 1 ? Number(number.toPrecision(4)) : "");
  address.write({
    cycle: film.frames[Math.floor(position)].cycle || "",
    speed: element("speed").value === USUAL_SPEED ? "" : element("speed").value,
    zoom: closer(camera.zoom),
    x: closer(camera.x),
    y: closer(camera.y),
    follow: inspector.id || "",
  });
}

setInterval(() => {
  credit = Math.min(credit + 1, BURST);
  if (isOwed || playing) remember();
}, 500);

function recall() {
  const chosen = address.read();
  const number = (name, usual) => Number(chosen.get(name)) || usual;
  element("speed").value = chosen.get("speed");
  if (!element("speed").value) element("speed").value = USUAL_SPEED;
  camera.place(number("zoom", 1), number("x", 0.5), number("y", 0.5));
  inspector.choose(number("follow", 0));
  moveTo(frameAt(number("cycle", 0)));
  draw();
}

// The first that is not before it.
function frameAt(cycle) {
  return cycle > lastCycle ? last : film.frames.findIndex((frame) => frame.cycle >= cycle);
}

function moveTo(frame) {
  const before = Math.floor(position);
  position = clamp(frame, 0, last);
  element("scrub").value = Math.floor(position);
  if (Math.floor(position) !== before) draw();
}

function seek(frame) {
  moveTo(frame);
  remember();
}

function setPlaying(value) {
  if (value === playing) return;
  playing = value;
  element("play").textContent = playing ? "Pause" : "Play";
  seek(playing && position === last ? 0 : position);
  cancelAnimationFrame(nextTick);
  if (playing) nextTick = requestAnimationFrame((now) => tick(now, now));
}

function tick(before, now) {
  moveTo(position + (Math.min(now - before, 250) / 1000) * element("speed").value);
  if (position === last) setPlaying(false);
  else nextTick = requestAnimationFrame((next) => tick(now, next));
}

function step(frames) {
  setPlaying(false);
  seek(Math.floor(position) + frames);
}

function changeSpeed(by) {
  const speed = element("speed");
  speed.selectedIndex = clamp(speed.selectedIndex + by, 0, speed.length - 1);
  remember();
}

function letGo() {
  inspector.choose(0);
  draw();
  remember();
}

const BUTTONS = {
  "let-go": letGo,
  play: () => setPlaying(!playing),
  back: () => step(-1),
  forward: () => step(1),
  "zoom-in": () => camera.zoomBy(2),
  "zoom-out": () => camera.zoomBy(1 / 2),
  fit: () => camera.zoomBy(0),
};

const KEYS = {
  " ": BUTTONS.play,
  arrowleft: (event) => step(event.shiftKey ? -10 : -1),
  arrowright: (event) => step(event.shiftKey ? 10 : 1),
  arrowup: () => changeSpeed(1),
  arrowdown: () => changeSpeed(-1),
  escape: letGo,
  home: () => step(-last),
  end: () => step(last),
  "+": BUTTONS["zoom-in"],
  "=": BUTTONS["zoom-in"],
  "-": BUTTONS["zoom-out"],
  0: BUTTONS.fit,
  w: () => camera.moveBy(0, PAN_PIXELS),
  a: () => camera.moveBy(PAN_PIXELS, 0),
  s: () => camera.moveBy(0, -PAN_PIXELS),
  d: () => camera.moveBy(-PAN_PIXELS, 0),
};

function listen() {
  addEventListener("keydown", (event) => {
    const action = KEYS[event.key.toLowerCase()];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action(event);
  });
  // Some browsers would also press the focused button when the space bar comes up.
  addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  for (const [id, action] of Object.entries(BUTTONS)) element(id).addEventListener("click", action);
  element("speed").addEventListener("change", remember);
  listenToSlider(element("scrub"));
  listenToField(element("field"));

  // A finger seeks by a tap only, since its swipe is for scrolling the page.
  const seekOnChart = (event) => seek(frameAt(cycleOnChart(event.offsetX)));
  element("chart").addEventListener("click", seekOnChart);
  element("chart").addEventListener("pointermove", (event) => {
    if (event.buttons && event.pointerType === "mouse") seekOnChart(event);
  });

  new ResizeObserver(() => {
    camera.place(camera.zoom, camera.x, camera.y);
    draw();
  }).observe(element("field"));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    drawKey();
    draw();
  });
}

// A drag ends in a click too, but picks nothing.
function listenToField(field) {
  let start = [0, 0];
  field.addEventListener("pointerdown", (event) => (start = [event.offsetX, event.offsetY]));
  field.addEventListener("click", ({ offsetX: x, offsetY: y }) => {
    if (Math.hypot(x - start[0], y - start[1]) > 5) return;
    inspector.pick(unpacked.scene, camera.view, x, y);
    draw();
    remember();
  });
}

function listTurningPoints() {
  for (const { cycle, text } of turningPoints) {
    const button = create("button", { textContent: text });
    button.addEventListener("click", () => step(frameAt(cycle) - Math.floor(position)));
    element("turns").appendChild(create("li")).append(button);
  }
}

// A slider jumps to the finger that lands on it. If that finger goes on to scroll the page, the
// browser cancels its pointer, and the jump is undone.
function listenToSlider(slider) {
  let before = position;
  slider.addEventListener("pointerdown", () => (before = position));
  slider.addEventListener("pointercancel", () => seek(before));
  slider.addEventListener("input", () => seek(Number(slider.value)));
}

function showSources() {
  for (const { name, sources = [] } of film.species) {
    for (const textContent of sources) {
      const summary = create("summary", { textContent: `The text of ${name}` });
      element("sources").appendChild(create("details")).append(summary, create("pre", { textContent }));
    }
  }
}

document.title = `${film.title} · ${film.where}`;
for (const id of ["title", "where", "outcome"]) element(id).textContent = film[id];
element("plotted").textContent = capitalised(film.headings[0]);
element("cycle").style.minWidth = `${cycleText(lastCycle).length - 2}ch`;
element("caption").hidden = !film.hasCaptions;
element("scrub").max = last;
element("picking").hidden = film.factHeadings.length === 0;
showSources();
listTurningPoints();
drawKey();
Promise.all([sceneOf(film.frames[0]), inspector.load()]).then(([scene]) => {
  document.body.style.setProperty("--aspect", scene.width / scene.height);
  camera = new Camera(element("field"), scene, () => {
    draw();
    remember();
  });
  address.follow(recall);
  listen();
});
