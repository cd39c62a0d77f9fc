// The tables and choosers of a report or a site. It follows shared.js.

const ROWS_AT_FIRST = 50;
const VERSUS = /^(v|vs|versus|against)\.?$/;

// Without case, accents or the kind of dash, none of which a reader should have to type.
const plain = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‐-―−]/g, "-").toLowerCase();

// A row passes if it has every word typed, so two names find the match between them. A score is
// found only whole, so that 3-0 is not 13-0, and a match's score either way round.
function filterFor(query, isOfMatches) {
  const words = plain(query).replace(/(\d)\s*[-:]\s*(?=\d)/g, "$1-").split(/\s+/).filter(Boolean);
  const tests = words
    .filter((word, at) => at === 0 || !VERSUS.test(word))
    .map((word) => {
      if (!/^\d+(-\d+)+$/.test(word)) return (text) => text.includes(word);
      const other = isOfMatches ? word.split("-").reverse().join("-") : word;
      const whole = new RegExp(`(^|[^\\d,])(${word}|${other})($|[^\\d,])`);
      return (text) => whole.test(text);
    });
  return (text) => tests.every((test) => test(text));
}

const collator = new Intl.Collator(undefined, { numeric: true });

// Numbers go by value, those of a record like 5–0–2 one after another, and blanks come last.
function sorted(rows, column, sign, isText) {
  const numbers = (text) =>
    (text.replaceAll(",", "").replaceAll("−", "-").match(/-?[\d.]+/g) ?? []).map(Number);
  const compare = isText
    ? collator.compare
    : (a, b) => a.map((number, at) => number - b[at]).find(Boolean) ?? 0;
  return rows
    .map((row) => ({ row, text: row.cells[column].textContent }))
    .map(({ row, text }) => ({ row, key: isText ? text : numbers(text) }))
    .sort((a, b) => !a.key.length - !b.key.length || sign * compare(a.key, b.key))
    .map(({ row }) => row);
}

// A table that is wider than the screen would hide digits behind its edge. Its rows are stacked
// instead, with each cell under its own label.
function fit(box) {
  if (!box.clientWidth) return;
  box.classList.remove("stacked");
  const table = box.querySelector("table");
  if (table.offsetWidth <= box.clientWidth) return;
  const labels = [...table.rows[0].cells].map((cell) => cell.title || cell.textContent);
  for (const row of table.tBodies[0].rows) {
    [...row.cells].forEach((cell, column) => (cell.dataset.label = labels[column]));
  }
  box.classList.add("stacked");
}

// Returns a function that brings the table into line with the address.
function enliven(box) {
  const { name } = box.dataset;
  const body = box.querySelector("tbody");
  const rows = [...body.rows];
  const texts = new Map(
    rows.map((row) => [row, plain([...row.cells].map((cell) => cell.textContent).join(" "))]));
  const headings = [...box.querySelectorAll("th")];
  const filter = create("input", { type: "search", placeholder: "Filter", autocomplete: "off" });
  const status = create("p", { className: "note", role: "status" });
  const more = create("button");
  // A stacked table has no headings to click on.
  const sorter = create("select", { ariaLabel: "Sort the rows", autocomplete: "off" });
  const isSortable = rows.length > 1 && !box.querySelector(".score");
  const sortable = headings.filter((each) => isSortable && each.textContent);
  sorter.add(new Option("Sort by…", ""));
  filter.ariaLabel = "Filter the rows";
  if (sortable.length && rows.length > 3) box.prepend(sorter);
  if ("filter" in box.dataset) box.prepend(filter);
  body.parentElement.before(status);
  box.append(more);

  let shown;
  function show() {
    const chosen = address.read();
    const state = ["filter", "sort", "all"].map((part) => chosen.get(`${name}.${part}`) ?? "");
    if (shown === JSON.stringify(state)) return;
    shown = JSON.stringify(state);
    const [query, order, all] = state;
    if (filter.value !== query) filter.value = query;

    sorter.value = order;
    const heading = headings[Math.abs(order) - 1];
    for (const each of headings) each.removeAttribute("aria-sort");
    heading?.setAttribute("aria-sort", order < 0 ? "descending" : "ascending");
    const ordered = heading
      ? sorted(rows, heading.cellIndex, Math.sign(order), heading.matches(".name, .text"))
      : rows;
    const passes = filterFor(query, name === "matches");
    const found = ordered.filter((row) => passes(texts.get(row)));
    const visible = new Set(all ? found : found.slice(0, ROWS_AT_FIRST));
    for (const row of ordered) body.appendChild(row).hidden = !visible.has(row);

    const [count, total] = [found.length, rows.length].map((each) => each.toLocaleString("en"));
    status.textContent = found.length ? `${count} of ${total} rows` : `No row matches “${query}”.`;
    status.hidden = !query;
    more.textContent = `Show all ${count} rows`;
    more.hidden = visible.size === found.length;
    fit(box);
  }
  const choose = (part, value) => {
    address.write({ [`${name}.${part}`]: value });
    show();
  };

  filter.addEventListener("input", () => choose("filter", filter.value));
  more.addEventListener("click", () => choose("all", 1));
  sorter.addEventListener("change", () => choose("sort", sorter.value));
  for (const heading of sortable) {
    const { textContent, cellIndex } = heading;
    // At first the largest figure goes on top, but the first place or name.
    const usual = (heading.matches(".number") ? -1 : 1) * (cellIndex + 1);
    for (const order of [usual, -usual]) {
      sorter.add(new Option(`${textContent} ${order < 0 ? "▼" : "▲"}`, order));
    }
    heading.replaceChildren(create("button", { textContent }));
    heading.addEventListener("click", () =>
      choose("sort", Number(sorter.value) === usual ? -usual : usual));
  }
  return show;
}

const tables = new Map();
const visibleTables = () => [...document.querySelectorAll(".table:not([hidden] *)")];

function showTables() {
  for (const box of visibleTables()) {
    if (!tables.has(box)) tables.set(box, enliven(box));
    tables.get(box)();
  }
}

// Shows the panel that the address names, or else the first.
async function showPanel(chooser) {
  const select = chooser.querySelector(":scope > .controls select");
  if (!select) return;
  select.value = `${chooser.id}-${address.read().get(chooser.id)}`;
  select.selectedIndex = Math.max(select.selectedIndex, 0);
  const { value: id, dataset } = select.selectedOptions[0];
  if (!document.getElementById(id)) {
    const packs = chooser.querySelectorAll(":scope > script");
    const pack = await inflated(packs[dataset.pack].textContent).json();
    if (select.value !== id) return; // the reader has gone on to another
    if (!document.getElementById(id)) chooser.insertAdjacentHTML("beforeend", pack[id]);
  }
  for (const panel of chooser.querySelectorAll(":scope > .panel")) panel.hidden = panel.id !== id;
  showTables();
  chooser.querySelectorAll(".panel:not([hidden]) .table").forEach(fit);
}

function choosePanel(id, isStep = true) {
  const [kind, key] = id.split("-");
  address.write({ [kind]: key }, isStep);
  showPanel(document.getElementById(kind));
}

// Goes to a panel or a section, as #match-5 or #standings would, and keeps the other choices.
function goTo(hash, isStep) {
  const panel = /^#((match|variant)-\d+)$/.exec(hash);
  const target = document.getElementById(panel ? panel[2] : hash.slice(1));
  if (target && panel) choosePanel(panel[1], isStep);
  target?.scrollIntoView();
  return Boolean(target);
}

for (const select of document.querySelectorAll(".controls select")) {
  select.addEventListener("change", () => choosePanel(select.value));
  for (const button of select.parentElement.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => {
      const index = select.selectedIndex + Number(button.dataset.step) + select.length;
      choosePanel(select.options[index % select.length].value);
    });
  }
}

document.addEventListener("click", (event) => {
  const href = event.target.closest("a")?.getAttribute("href");
  if (event.ctrlKey || event.metaKey || event.shiftKey || !href?.startsWith("#")) return;
  if (goTo(href, true)) event.preventDefault();
});

// A phone also resizes the page whenever its address bar slides away, which changes no width.
let fittedWidth = innerWidth;
addEventListener("resize", () => {
  if (fittedWidth !== innerWidth) visibleTables().forEach(fit);
  fittedWidth = innerWidth;
});

address.follow(() => {
  showTables();
  if (location.hash) goTo(location.hash, false);
  document.querySelectorAll(".chooser").forEach(showPanel);
});

// Somebody who was sent a link to a match or a variant starts there. After Back or a reload the
// browser knows better where the reader was.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  const kind = ["match", "variant"].find((each) => address.read().has(each));
  document.getElementById(kind)?.scrollIntoView();
}
