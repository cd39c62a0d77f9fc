// The disc that the reader has picked: it is ringed, followed by the camera and described.

const REACH_PIXELS = 14;

class Inspector {
  id = 0; // of the disc, or 0
  #species = NEUTRAL; // a corpse forgets it
  #deaths = {};

  async load() {
    this.#deaths = await inflated(film.deaths).json();
  }

  choose(id) {
    [this.id, this.#species] = [id, NEUTRAL];
  }

  // Chooses the disc nearest to a point of the canvas, or none if none is near.
  pick(scene, { left, top, pixel }, x, y) {
    let [nearest, least] = [0, REACH_PIXELS * pixel];
    forEachShape(scene.discs, DISC_NUMBERS, (discX, discY, radius, species, degrees, index) => {
      const gap = Math.hypot(discX - (x - left) * pixel, discY - (y - top) * pixel) - radius;
      if (gap < least) [nearest, least] = [scene.ids[index], gap];
    });
    this.choose(nearest);
  }

  // Null if it is not in this scene.
  find(scene) {
    const index = this.id ? scene.ids.indexOf(this.id) : -1;
    if (index < 0) return null;
    const [x, y, radius, species] = scene.discs.slice(DISC_NUMBERS * index);
    if (species !== NEUTRAL) this.#species = species;
    const facts = scene.facts.map((column) => column[index]);
    return { x, y, radius, facts, state: scene.states[index] };
  }

  ring({ x, y, radius }, { pixel }) {
    const pen = element("field").getContext("2d");
    pen.strokeStyle = themed("ink");
    pen.lineWidth = 2 * pixel;
    pen.beginPath();
    pen.arc(x, y, radius + 5 * pixel, 0, 2 * Math.PI);
    pen.stroke();
  }

  describe(disc, cycle) {
    element("inspector").hidden = !this.id;
    if (!this.id) return;
    const name = film.species[this.#species]?.name ?? "Number";
    element("who").textContent = `${name} ${this.id}${disc?.state ? `: ${disc.state}` : ""}`;
    element("facts").replaceChildren(...(disc?.facts ?? []).map((value, index) =>
      create("li", { textContent: `${film.factHeadings[index]} ${written(value)}` })));
    element("end").textContent = this.#end(cycle);
  }

  #end(now) {
    if (!(this.id in this.#deaths)) return "It lives to the end.";
    const [cycle, phrase, killer] = this.#deaths[this.id];
    const how = phrase.replace("{}", () => film.species[killer]?.name ?? "others");
    return `${cycle > now ? "Later, in" : "In"} ${film.cycle} ${cycle}, it ${how}.`;
  }
}
