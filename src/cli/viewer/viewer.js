"use strict";

const element = (id) => document.getElementById(id);
const film = JSON.parse(element("film").textContent);
const last = film.frames.length - 1;

// Okabe and Ito's colour-blind-safe set, then Paul Tol's; green is kept for plants. Colours go by
// name, so that a species keeps its own from round to round although the seeding rotates.
const ANIMAL_COLOURS = [
  "#0072b2", "#d55e00", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#882255", "#332288", "#999933",
  "#aa4499", "#44aa99", "#ddcc77", "#661100", "#6699cc", "#ee3377", "#555555", "#ee8866", "#004488",
  "#997700", "#bbbbbb",
];
const PLANT_COLOURS = ["#7cc6a4", "#009e73", "#117733", "#bbcc33"];
const NEUTRAL = "#888888";

const byName = film.species.map((_, index) => index).sort((a, b) => {
  const [first, second] = [film.species[a], film.species[b]];
  return first.plant - second.plant || (first.name < second.name ? -1 : 1);
});
const colours = film.species.map(({ plant }, index) => {
  const palette = plant ? PLANT_COLOURS : ANIMAL_COLOURS;
  const rank = byName.filter((other) => film.species[other].plant === plant).indexOf(index);
  return palette[rank % palette.length];
});
const colourOf = (species) => colours[species] ?? NEUTRAL;

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const text = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(text).json();
}

// A cleared context that draws in CSS pixels at the screen's full resolution.
function surface(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return { pen, width, height };
}

function forEachShape(numbers, size, draw) {
  for (let i = 0; i < numbers.length; i += size) draw(...numbers.slice(i, i + size), i / size);
}

function drawCells(pen, scene, pixel) {
  const image = new ImageData(scene.across, scene.cells.length / scene.across);
  const channels = colours.map((colour) =>
    [...[1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)), 255]);
  scene.cells.forEach((cell, index) => cell && image.data.set(channels[cell - 1], 4 * index));
  const board = Object.assign(document.createElement("canvas"), {
    width: image.width, height: image.height,
  });
  board.getContext("2d").putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = scene.width / image.width < pixel;
  pen.drawImage(board, 0, 0, scene.width, scene.height);
}

function drawAreas(pen, scene, pixel) {
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  forEachShape(scene.areas, 6, (x, y, width, height, species, strength, index) => {
    pen.globalAlpha = strength / 100;
    pen.fillStyle = colourOf(species);
    pen.fillRect(x, y, width, height);
    pen.globalAlpha = 1;
    pen.strokeStyle = "#fff";
    pen.lineWidth = pixel;
    pen.strokeRect(x, y, width, height);
    pen.fillStyle = "#555";
    pen.font = `${Math.min(13 * pixel, 0.55 * Math.min(width, height))}px sans-serif`;
    pen.fillText(scene.labels[index], x + width / 2, y + height / 2, width);
  });
}

function drawLine(pen, x1, y1, x2, y2, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.beginPath();
  pen.moveTo(x1, y1);
  pen.lineTo(x2, y2);
  pen.stroke();
}

function drawField(scene) {
  const { pen, width, height } = surface(element("field"));
  const pixel = Math.max(scene.width / width, scene.height / height);
  pen.translate((width - scene.width / pixel) / 2, (height - scene.height / pixel) / 2);
  pen.scale(1 / pixel, 1 / pixel);
  pen.fillStyle = "#fff";
  pen.rect(0, 0, scene.width, scene.height);
  pen.fill();
  pen.clip();

  drawAreas(pen, scene, pixel);
  if (scene.cells) drawCells(pen, scene, pixel);
  forEachShape(scene.lines, 5, (x1, y1, x2, y2, species) =>
    drawLine(pen, x1, y1, x2, y2, colourOf(species), 1.5 * pixel));
  forEachShape(scene.discs, 5, (x, y, size, species, degrees) => {
    const radius = Math.max(size, 1.5 * pixel);
    pen.fillStyle = colourOf(species);
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
    if (degrees < 0 || radius < 3 * pixel) return;
    const heading = (degrees * Math.PI) / 180;
    drawLine(pen, x, y, x + radius * Math.cos(heading), y - radius * Math.sin(heading), "#fff",
      1.5 * pixel);
  });
  forEachShape(scene.dots, 3, (x, y, species) => {
    pen.fillStyle = colourOf(species);
    pen.fillRect(x - pixel, y - pixel, 2.5 * pixel, 2.5 * pixel);
  });
  pen.strokeStyle = NEUTRAL;
  pen.lineWidth = 2 * pixel;
  pen.strokeRect(0, 0, scene.width, scene.height);
  element("caption").textContent = scene.caption;
}

const CHART_MARGIN = { left: 52, right: 10, top: 12, bottom: 24 };
const peak = film.frames.reduce((most, frame) => Math.max(most, ...frame.populations), 1);
const lastCycle = Math.max(film.frames[last].cycle, 1);

function drawChart(shown) {
  const { pen, width, height } = surface(element("chart"));
  const { left, right, top, bottom } = CHART_MARGIN;
  const xOf = (cycle) => left + ((width - left - right) * cycle) / lastCycle;
  const yOf = (count) => height - bottom - ((height - top - bottom) * count) / peak;
  pen.font = "12px sans-serif";
  pen.fillStyle = "#555";
  pen.textAlign = "right";
  for (const count of [0, Math.round(peak / 2), peak]) {
    drawLine(pen, left, yOf(count), width - right, yOf(count), "#ddd", 1);
    pen.fillText(count, left - 5, yOf(count) + 4, left - 6);
  }
  pen.fillText(`cycle ${lastCycle}`, width - right, height - 7);
  pen.fillText("0", left + 4, height - 7);
  colours.forEach((colour, species) => {
    pen.strokeStyle = colour;
    pen.lineWidth = 1.5;
    pen.lineJoin = "round";
    pen.beginPath();
    for (const frame of film.frames) pen.lineTo(xOf(frame.cycle), yOf(frame.populations[species]));
    pen.stroke();
  });
  drawLine(pen, xOf(shown.cycle), top, xOf(shown.cycle), height - bottom, "#1c1c1c", 1);
}

const counts = [];
for (const species of byName) {
  const row = element("legend").insertRow();
  const [swatch, name, count] = ["swatch", "name", "count"].map((className) =>
    Object.assign(row.insertCell(), { className }));
  swatch.textContent = "●";
  swatch.style.color = colours[species];
  name.textContent = film.species[species].name;
  counts[species] = count;
}

let position = 0; // in frames, with a fraction while playing
let playing = false;
let drawing = false;

// Unpacking takes a moment, so frames are skipped rather than queued.
async function draw() {
  if (drawing) return;
  drawing = true;
  const index = Math.floor(position);
  const frame = film.frames[index];
  drawField(await unpack(frame.scene));
  drawChart(frame);
  frame.populations.forEach((count, species) => (counts[species].textContent = count));
  element("cycle").textContent = `Cycle ${frame.cycle} of ${film.frames[last].cycle}`;
  drawing = false;
  if (Math.floor(position) !== index) draw();
}

function seek(frame) {
  const before = Math.floor(position);
  position = Math.min(Math.max(frame, 0), last);
  element("scrub").value = Math.floor(position);
  if (position === last) setPlaying(false);
  if (Math.floor(position) !== before) draw();
}

function setPlaying(value) {
  if (value && position === last) seek(0);
  playing = value;
  element("play").textContent = playing ? "Pause" : "Play";
}

function tick(before, now) {
  const seconds = Math.min(now - before, 250) / 1000;
  if (playing) seek(position + seconds * element("speed").value);
  requestAnimationFrame((next) => tick(now, next));
}

function step(frames) {
  setPlaying(false);
  seek(Math.floor(position) + frames);
}

function changeSpeed(by) {
  const speed = element("speed");
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), speed.length - 1);
}

function seekOnChart(event) {
  if (!event.buttons) return;
  const { left, right } = CHART_MARGIN;
  seek(Math.round((last * (event.offsetX - left)) / (element("chart").clientWidth - left - right)));
}

const KEYS = {
  " ": () => setPlaying(!playing),
  ArrowLeft: (event) => step(event.shiftKey ? -10 : -1),
  ArrowRight: (event) => step(event.shiftKey ? 10 : 1),
  ArrowUp: () => changeSpeed(1),
  ArrowDown: () => changeSpeed(-1),
  Home: () => step(-last),
  End: () => step(last),
};

addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key](event);
});
// Some browsers would also press the focused button when the space bar comes up.
addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
addEventListener("resize", draw);
element("play").addEventListener("click", () => setPlaying(!playing));
element("scrub").addEventListener("input", (event) => seek(Number(event.target.value)));
element("chart").addEventListener("pointerdown", seekOnChart);
element("chart").addEventListener("pointermove", seekOnChart);

document.title = element("title").textContent = film.title;
element("outcome").textContent = film.outcome;
element("scrub").max = last;
draw();
requestAnimationFrame((now) => tick(now, now));
