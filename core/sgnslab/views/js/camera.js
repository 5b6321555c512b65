// Which part of a unit square is in view. Places in the view are fractions of its width and height.

import { eased } from "./dom.js";
import { clamp } from "./numbers.js";

const FLIGHT = 700; // milliseconds

export class Camera {
  x = 0.5;
  y = 0.5;
  zoom = 1;
  mostZoom = 1;
  slack = 0; // how far past the square's edge the view may go, as a fraction of the view
  /** @type {{since: number, from: number[], to: number[]} | undefined} */ #flight;

  /** Zoom, and keep what is at (u, v) in its place. Returns whether that changed anything. @param {number} factor */
  zoomAt(factor, u = 0.5, v = 0.5) {
    const zoom = clamp(this.zoom * factor, 1, this.mostZoom);
    const [before, change] = [this.zoom, 1 / this.zoom - 1 / zoom];
    this.#flight = undefined;
    this.#set(this.x + (u - 0.5) * change, this.y + (v - 0.5) * change, zoom);
    return zoom !== before;
  }

  /** @param {number} du @param {number} dv */
  pan(du, dv) {
    this.#flight = undefined;
    this.#set(this.x - du / this.zoom, this.y - dv / this.zoom, this.zoom);
  }

  flyTo(x = 0.5, y = 0.5, zoom = 1) {
    const to = [x, y, 1 / clamp(zoom, 1, this.mostZoom)];
    this.#flight = { since: performance.now(), from: [this.x, this.y, 1 / this.zoom], to };
  }

  jumpTo(x = 0.5, y = 0.5, zoom = 1) {
    this.#flight = undefined;
    this.#set(x, y, clamp(zoom, 1, this.mostZoom));
  }

  /** Its x, y and zoom once any flight has ended. */
  goal() {
    if (!this.#flight) return [this.x, this.y, this.zoom];
    const [x, y, width] = this.#flight.to;
    return this.#allowed(x, y, 1 / width);
  }

  /** Bring a flight up to the present. Returns whether it goes on. */
  advance() {
    if (!this.#flight) return false;
    const { since, from, to } = this.#flight;
    const t = eased(since, FLIGHT);
    const [x, y, width] = from.map((start, i) => start + t * (to[i] - start));
    this.#set(x, y, 1 / width);
    if (t === 1) this.#flight = undefined;
    return t < 1;
  }

  /** @param {number} x @param {number} y @param {number} zoom */
  #set(x, y, zoom) {
    [this.x, this.y, this.zoom] = this.#allowed(x, y, zoom);
  }

  /** @param {number} x @param {number} y @param {number} zoom */
  #allowed(x, y, zoom) {
    const edge = (0.5 - this.slack * (1 - 1 / zoom)) / zoom;
    return [clamp(x, edge, 1 - edge), clamp(y, edge, 1 - edge), zoom];
  }
}
