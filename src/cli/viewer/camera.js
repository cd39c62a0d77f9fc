// Which part of the scene the field shows, and the mouse and fingers that change it.

const LARGEST_ZOOM = 64;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

class Camera {
  zoom = 1;
  // The point of the scene that is in the middle, as shares of its width and height.
  x = 0.5;
  y = 0.5;
  #pointers = new Map();

  // `changed` is called whenever the reader has moved it.
  constructor(canvas, { width, height }, changed) {
    Object.assign(this, { canvas, width, height, changed });
    const at = (event) => [event.offsetX, event.offsetY];
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a touchpad comes as a wheel with Ctrl, in much smaller steps.
      this.zoomBy(2 ** clamp(-pixels / (event.ctrlKey ? 60 : 240), -1, 1), ...at(event));
    }, { passive: false });
    canvas.addEventListener("dblclick", (event) => this.zoomBy(2, ...at(event)));
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, at(event));
    });
    canvas.addEventListener("pointermove", (event) => this.#follow(event.pointerId, at(event)));
    for (const kind of ["pointerup", "pointercancel"]) {
      canvas.addEventListener(kind, (event) => this.#pointers.delete(event.pointerId));
    }
    // One finger on the whole field scrolls the page, but two must not.
    canvas.addEventListener("touchmove", (event) => {
      if (event.touches.length > 1 && event.cancelable) event.preventDefault();
    }, { passive: false });
  }

  // The length of a pixel in the scene's units, and where the scene's corner falls on the canvas.
  get view() {
    const { clientWidth, clientHeight } = this.canvas;
    const pixel = Math.max(this.width / clientWidth, this.height / clientHeight) / this.zoom;
    const left = clientWidth / 2 - (this.x * this.width) / pixel;
    return { pixel, left, top: clientHeight / 2 - (this.y * this.height) / pixel };
  }

  // Goes as near to that as it can without showing more of what lies outside the scene.
  place(zoom, x, y) {
    this.zoom = clamp(zoom, 1, LARGEST_ZOOM);
    const { pixel } = this.view;
    const within = (middle, seen) => (seen >= 1 ? 0.5 : clamp(middle, seen / 2, 1 - seen / 2));
    this.x = within(x, (this.canvas.clientWidth * pixel) / this.width);
    this.y = within(y, (this.canvas.clientHeight * pixel) / this.height);
    this.canvas.classList.toggle("zoomed", this.zoom > 1);
  }

  // Moves the scene by so many pixels.
  moveBy(right, down, zoom = this.zoom) {
    const pixel = (this.view.pixel * this.zoom) / zoom;
    this.place(zoom, this.x - (right * pixel) / this.width, this.y - (down * pixel) / this.height);
    this.changed();
  }

  // What is at that point of the canvas stays there.
  zoomBy(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const zoom = clamp(this.zoom * factor, 1, LARGEST_ZOOM);
    const shift = (offset) => offset * (1 - zoom / this.zoom);
    this.moveBy(shift(x - this.canvas.clientWidth / 2), shift(y - this.canvas.clientHeight / 2), zoom);
  }

  // One pointer drags the scene. Of two, the one that moves stretches it from the other.
  #follow(id, [x, y]) {
    if (!this.#pointers.has(id)) return;
    const [oldX, oldY] = this.#pointers.get(id);
    const other = [...this.#pointers].find(([otherId]) => otherId !== id)?.[1];
    this.#pointers.set(id, [x, y]);
    if (other) {
      const distance = (fromX, fromY) => Math.max(Math.hypot(fromX - other[0], fromY - other[1]), 1);
      this.zoomBy(distance(x, y) / distance(oldX, oldY), (oldX + other[0]) / 2, (oldY + other[1]) / 2);
    }
    if (this.zoom > 1) this.moveBy((x - oldX) / this.#pointers.size, (y - oldY) / this.#pointers.size);
  }
}
