// Which part of the map is in view, and the gestures that change it. The map is a unit square.
import { clamp, gap } from "../page.js";

const MOST_ZOOM = 32;
const MARGIN = 14; // pixels around the whole map
const TAP = 6; // pixels; a press that moves less is a choice
const WHEEL_DOUBLING = 300;
const KEY_STEP = 40;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Camera {
  zoom = 1;
  centre = [0.5, 0.5];
  #touches = new Map();
  #moved = 0;

  constructor(surface, onChange, onChoose) {
    Object.assign(this, { surface, onChange, onChoose });
    surface.onpointerdown = (event) => this.#down(event);
    surface.onpointermove = (event) => this.#move(event);
    surface.onpointerup = (event) => this.#up(event);
    surface.onpointercancel = (event) => this.#touches.delete(event.pointerId);
    surface.onkeydown = (event) => this.#key(event);
    surface.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  get size() {
    return [this.surface.clientWidth, this.surface.clientHeight];
  }

  get middle() {
    return this.size.map((length) => length / 2);
  }

  /** Pixels for the whole map, across and down. */
  get scale() {
    return this.size.map((length) => (length - 2 * MARGIN) * this.zoom);
  }

  /** A function from places on the map to pixels. */
  projection() {
    const { middle, scale, centre } = this;
    return (place) => place.map((at, axis) => middle[axis] + (at - centre[axis]) * scale[axis]);
  }

  look(centre, zoom) {
    this.zoom = clamp(zoom, 1, MOST_ZOOM);
    const reach = 0.5 / this.zoom;
    this.centre = centre.map((at) => clamp(at, reach, 1 - reach));
    // With the whole map in view, a finger scrolls the page.
    this.surface.style.touchAction = this.zoom > 1 ? "none" : "pan-y";
    this.onChange();
  }

  /** Whatever is under the pixel `from` ends up under `to`. */
  zoomBy(factor, from = this.middle, to = from) {
    const { middle, scale } = this;
    const growth = clamp(this.zoom * factor, 1, MOST_ZOOM) / this.zoom;
    const shift = (axis) => from[axis] - middle[axis] - (to[axis] - middle[axis]) / growth;
    const centre = this.centre.map((at, axis) => at + shift(axis) / scale[axis]);
    this.look(centre, this.zoom * growth);
  }

  #down(event) {
    this.surface.setPointerCapture(event.pointerId);
    this.#touches.set(event.pointerId, this.#pixel(event));
    this.#moved = this.#touches.size > 1 ? TAP : 0;
  }

  #move(event) {
    if (!this.#touches.has(event.pointerId)) return;
    const before = this.#grip();
    this.#touches.set(event.pointerId, this.#pixel(event));
    const after = this.#grip();
    this.#moved += gap(after.at, before.at);
    this.zoomBy(before.span ? after.span / before.span : 1, before.at, after.at);
  }

  #up(event) {
    if (this.#touches.delete(event.pointerId) && this.#moved < TAP) {
      this.onChoose(this.#pixel(event));
    }
  }

  #wheel(event) {
    if (this.zoom === 1 && event.deltaY > 0) return; // nothing to zoom out of: scroll the page
    event.preventDefault();
    this.zoomBy(2 ** (-event.deltaY / WHEEL_DOUBLING), this.#pixel(event));
  }

  #key(event) {
    const { middle } = this;
    if (event.key in ARROWS) {
      const to = middle.map((at, axis) => at + KEY_STEP * ARROWS[event.key][axis]);
      this.zoomBy(1, middle, to);
    } else if (event.key === "+" || event.key === "-") {
      this.zoomBy(event.key === "+" ? 2 : 0.5);
    } else if (event.key === "Enter") {
      this.onChoose(middle);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** The point between the first two fingers, and how far apart they are. */
  #grip() {
    const [first, second = first] = this.#touches.values();
    const middle = first.map((at, axis) => (at + second[axis]) / 2);
    return { at: middle, span: gap(first, second) };
  }

  #pixel(event) {
    const { left, top } = this.surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }
}
