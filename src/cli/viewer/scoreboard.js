// The scores at one frame, and the chart of the first of them through the round.

const MOST_SPECIES_IN_FULL = 7;
const CHART_MARGIN = { left: 52, right: 6, top: 18, bottom: 22 };

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const written = (number) => number.toLocaleString("en");
const lastCycle = film.frames.at(-1).cycle;
const peak = film.frames.reduce((most, frame) => Math.max(most, ...frame.scores[0]), 1);
const turningPoints = [...film.turningPoints, ...film.events].sort((a, b) => a.cycle - b.cycle);
const fateOf = (species) => film.events.find((event) => event.species === species);

// Returns a function that shows a frame's scores.
function makeScoreboard() {
  const table = element("legend");
  table.classList.toggle("crowded", film.species.length > MOST_SPECIES_IN_FULL);
  const headings = ["", ...film.headings.map(capitalised)];
  table.createTHead().insertRow().append(...headings.map((textContent) => create("th", { textContent })));
  const body = table.createTBody();
  const rows = film.species
    .map((species, index) => ({ ...species, index }))
    .sort((a, b) => a.plant - b.plant || (a.name < b.name ? -1 : 1))
    .map(({ name, colour, index }) => {
      const row = body.insertRow();
      const swatch = create("i", { className: isMarked[index] ? "swatch marked" : "swatch" });
      const fate = create("span", { className: "fate" });
      swatch.style.color = colour;
      row.insertCell().append(swatch, create("span", { className: "name", textContent: name }), fate);
      return { index, fate, cells: film.headings.map(() => row.insertCell()) };
    });
  return (frame) => {
    for (const { index, fate, cells } of rows) {
      const event = fateOf(index);
      fate.textContent = event?.cycle <= frame.cycle ? event.fate : "";
      cells.forEach((cell, column) => (cell.textContent = written(frame.scores[column][index])));
    }
  };
}

function drawChart(shown) {
  const { pen, width, height } = surface(element("chart"));
  const { left, right, top, bottom } = CHART_MARGIN;
  const xOf = (cycle) => left + ((width - left - right) * cycle) / Math.max(lastCycle, 1);
  const yOf = (count) => height - bottom - ((height - top - bottom) * count) / peak;
  pen.font = "12px system-ui, sans-serif";
  pen.fillStyle = themed("muted");
  pen.textAlign = "right";
  for (const count of new Set([0, Math.round(peak / 2), peak])) {
    drawLine(pen, left, yOf(count), width - right, yOf(count), themed("rule"), 1);
    pen.fillText(written(count), left - 5, yOf(count) + 4, left - 6);
  }
  pen.fillText(`${film.cycle} ${lastCycle}`, width - right, height - 5);
  pen.fillText("0", left + 4, height - 5);
  drawLine(pen, xOf(shown.cycle), top, xOf(shown.cycle), height - bottom, themed("ink"), 1);
  // They are numbered as in the list below the chart.
  pen.textAlign = "center";
  turningPoints.forEach(({ cycle }, index) => {
    const x = xOf(Math.min(cycle, lastCycle));
    pen.setLineDash([2, 3]);
    drawLine(pen, x, top, x, height - bottom, themed("muted"), 1);
    pen.fillText(index + 1, x, top - 5);
  });
  pen.lineWidth = 1.5;
  pen.lineJoin = "round";
  film.species.forEach(({ colour }, species) => {
    // A species that the referee removed did not collapse, so its line stops short.
    const end = fateOf(species)?.byRuling ? fateOf(species).cycle : Infinity;
    pen.strokeStyle = colour;
    pen.setLineDash(isMarked[species] ? [5, 4] : []);
    pen.beginPath();
    for (const { cycle, scores } of film.frames) {
      if (cycle < end) pen.lineTo(xOf(cycle), yOf(scores[0][species]));
    }
    pen.stroke();
  });
}

function cycleOnChart(x) {
  const { left, right } = CHART_MARGIN;
  return (lastCycle * (x - left)) / (element("chart").clientWidth - left - right);
}
