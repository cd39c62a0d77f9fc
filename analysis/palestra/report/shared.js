// For every page, the replay viewer included.
"use strict";

// What the reader has chosen is kept in the address, as in #variant=2&match=5, so that it survives
// Back and a reload and can be sent to somebody.
const address = {
  read: () => new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : ""),

  // An empty value takes its name out. `isStep` makes the change one that Back undoes.
  write(changes, isStep = false) {
    const chosen = address.read();
    for (const [name, value] of Object.entries(changes)) {
      if (value === "") chosen.delete(name);
      else chosen.set(name, value);
    }
    const url = new URL(location);
    url.hash = chosen;
    if (url.href !== location.href) history[isStep ? "pushState" : "replaceState"](null, "", url);
  },

  // Calls `show` now, and whenever the reader comes to another address of this page.
  follow(show) {
    addEventListener("hashchange", show);
    show();
  },
};

// A Response, from bytes that were deflated and put into base64.
function inflated(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate")));
}

const create = (name, properties = {}) => Object.assign(document.createElement(name), properties);
