// Draws a scene, and the key to it.

const element = (id) => document.getElementById(id);
const film = JSON.parse(element("film").textContent);

// As in scene.hpp.
const [NEUTRAL, SUNLIGHT, ANY_SPECIES] = [-1, -2, -3];
const DISC_NUMBERS = 5; // x, y, radius, species and heading
const themed = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

function colourOf(species) {
  if (species === NEUTRAL) return "#888888";
  if (species === SUNLIGHT) return "#f5c518";
  return species === ANY_SPECIES ? themed("muted") : film.species[species].colour;
}

// In a large league the colours recur. Of two in one round that share one, the later by name is
// marked: with a rim, with a dot in its cells, and with a broken line in the chart.
const isMarked = film.species.map(({ name, colour }) =>
  film.species.some((other) => other.colour === colour && other.name < name));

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

async function sceneOf(frame) {
  const scene = await inflated(frame.shapes).json();
  if (frame.cells) scene.cells = new Uint8Array(await inflated(frame.cells).arrayBuffer());
  return scene;
}

// In the functions below, `pixel` is the length of one of the screen's pixels in the pen's units.

function drawCells(pen, scene, pixel) {
  const image = new ImageData(scene.across, scene.cells.length / scene.across);
  const channels = film.species.map(({ colour }) =>
    [...[1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)), 255]);
  scene.cells.forEach((cell, index) => cell && image.data.set(channels[cell - 1], 4 * index));
  const board = create("canvas", { width: image.width, height: image.height });
  board.getContext("2d").putImageData(image, 0, 0);
  const side = scene.width / image.width;
  pen.imageSmoothingEnabled = side * devicePixelRatio < pixel;
  pen.drawImage(board, 0, 0, scene.width, scene.height);
  if (!isMarked.includes(true)) return;
  pen.fillStyle = themed("ink");
  scene.cells.forEach((cell, index) => {
    if (!isMarked[cell - 1]) return;
    const [column, row] = [index % image.width, Math.floor(index / image.width)];
    pen.fillRect((column + 0.2) * side, (row + 0.2) * side, 0.6 * side, 0.6 * side);
  });
}

function drawArea(pen, x, y, width, height, species, strength) {
  pen.globalAlpha = strength;
  pen.fillStyle = colourOf(species);
  pen.fillRect(x, y, width, height);
  pen.globalAlpha = 1;
}

function drawLine(pen, x1, y1, x2, y2, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.beginPath();
  pen.moveTo(x1, y1);
  pen.lineTo(x2, y2);
  pen.stroke();
}

// `degrees` is its heading, or negative if it has none.
function drawDisc(pen, pixel, x, y, size, species, degrees) {
  const radius = Math.max(size, 1.5 * pixel);
  pen.fillStyle = colourOf(species);
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
  if (isMarked[species]) {
    pen.strokeStyle = themed("ink");
    pen.lineWidth = radius / 2.5;
    pen.stroke();
  }
  if (degrees < 0 || radius < 3 * pixel) return;
  const [dx, dy] = [Math.cos, Math.sin].map((part) => radius * part((degrees * Math.PI) / 180));
  drawLine(pen, x, y, x + dx, y - dy, "#fff", 1.5 * pixel);
}

function drawDot(pen, pixel, x, y, species) {
  pen.fillStyle = colourOf(species);
  pen.fillRect(x - pixel, y - pixel, 2.5 * pixel, 2.5 * pixel);
}

// `left` and `top` are where the scene's corner falls on the canvas.
function drawField(scene, { left, top, pixel }) {
  const { pen } = surface(element("field"));
  pen.translate(left, top);
  pen.scale(1 / pixel, 1 / pixel);
  pen.rect(0, 0, scene.width, scene.height);
  pen.clip();

  const muted = themed("muted");
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  forEachShape(scene.areas, 6, (x, y, width, height, species, percent, index) => {
    // A wall that is thinner than a pixel still stops bots, so it has to show.
    drawArea(pen, x, y, Math.max(width, pixel), Math.max(height, pixel), species, percent / 100);
    if (!scene.labels[index]) return;
    pen.fillStyle = muted;
    pen.font = `${Math.min(15 * pixel, 0.65 * Math.min(width, height))}px sans-serif`;
    pen.fillText(scene.labels[index], x + width / 2, y + height / 2, width);
  });
  if (scene.cells) drawCells(pen, scene, pixel);
  forEachShape(scene.lines, 5, (x1, y1, x2, y2, species) =>
    drawLine(pen, x1, y1, x2, y2, colourOf(species), 1.5 * pixel));
  forEachShape(scene.discs, DISC_NUMBERS, (...disc) => drawDisc(pen, pixel, ...disc));
  forEachShape(scene.dots, 3, (...dot) => drawDot(pen, pixel, ...dot));
  pen.strokeStyle = colourOf(NEUTRAL);
  pen.lineWidth = 2 * pixel;
  pen.strokeRect(0, 0, scene.width, scene.height);
}

// Each draws a sample of a mark in a square of 20 pixels.
const SAMPLES = {
  area: (pen, species, strength) => drawArea(pen, 0, 2, 20, 16, species, strength),
  cell: (pen, species) => drawArea(pen, 5, 5, 10, 10, species, 1),
  line: (pen, species) => drawLine(pen, 1, 15, 19, 5, colourOf(species), 1.5),
  disc: (pen, species) => drawDisc(pen, 1, 10, 10, 7, species, -1),
  smallDisc: (pen, species) => drawDisc(pen, 1, 10, 10, 4, species, -1),
  headedDisc: (pen, species) => drawDisc(pen, 1, 10, 10, 7, species, 30),
  dot: (pen, species) => drawDot(pen, 1.5, 10, 10, species),
};

function drawKey() {
  element("key").replaceChildren();
  for (const { mark, species, meaning, strength } of film.key) {
    const sample = create("canvas");
    element("key").appendChild(create("li")).append(sample, meaning);
    SAMPLES[mark](surface(sample).pen, species, strength);
  }
  const marked = film.species.filter((_, index) => isMarked[index]).map(({ name }) => name);
  const words = marked.length ? ` Marked, as another has its colour: ${marked.join(", ")}.` : "";
  const remark = { className: "note", textContent: `Colours are those of the species.${words}` };
  element("key").append(create("li", remark));
}
