"use strict";

for (const select of document.querySelectorAll(".chooser select")) {
  const chooser = select.closest(".chooser");
  const panels = [...select.options].map((option) => document.getElementById(option.value));
  const show = (index) => {
    select.selectedIndex = (index + panels.length) % panels.length;
    panels.forEach((panel, at) => (panel.hidden = at !== select.selectedIndex));
  };
  const follow = (hash) => {
    const index = panels.findIndex((panel) => `#${panel.id}` === hash);
    if (index < 0) return false;
    show(index);
    chooser.scrollIntoView();
    return true;
  };

  select.addEventListener("change", () => show(select.selectedIndex));
  for (const button of chooser.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => show(select.selectedIndex + Number(button.dataset.step)));
  }
  document.addEventListener("click", (event) => {
    if (follow(event.target.closest("a")?.hash)) event.preventDefault();
  });
  if (!follow(location.hash)) show(0);
}

// A row stays if it has every word typed, so two names find the match between them.
for (const box of document.querySelectorAll(".table input")) {
  const rows = [...box.parentElement.querySelectorAll("tbody tr")];
  const texts = rows.map((row) => [...row.cells].map((cell) => cell.textContent).join(" "));
  box.addEventListener("input", () => {
    const words = box.value.toLowerCase().split(" ");
    rows.forEach((row, at) => {
      row.hidden = !words.every((word) => texts[at].toLowerCase().includes(word));
    });
  });
}
