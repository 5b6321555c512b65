// Places for labels that do not overlap: first come, first served.

/** @import {Box} from "./types.js" */

const CELL = 3; // pixels a side of the grid that records which space is taken

export class Space {
  /** @param {Box} box */
  constructor(box) {
    this.box = box;
    this.columns = Math.ceil(box.width / CELL) + 1;
    this.taken = new Uint8Array(this.columns * (Math.ceil(box.height / CELL) + 1));
  }

  /** Take the box with this centre and size, if it is inside and free. @param {number} x @param {number} y @param {number} width @param {number} height @returns {Box | undefined} */
  take(x, y, width, height) {
    const { box, columns, taken } = this;
    const left = x - width / 2 - box.x;
    const top = y - height / 2 - box.y;
    if (left < 0 || top < 0 || left + width > box.width || top + height > box.height) return undefined;
    const first = Math.floor(left / CELL);
    const end = Math.ceil((left + width) / CELL);
    const [firstRow, endRow] = [Math.floor(top / CELL), Math.ceil((top + height) / CELL)];
    for (let row = firstRow; row < endRow; row++) {
      for (let at = row * columns + first; at < row * columns + end; at++) if (taken[at]) return undefined;
    }
    for (let row = firstRow; row < endRow; row++) taken.fill(1, row * columns + first, row * columns + end);
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  /** Take the nearest free box within `reach` of a point. @param {number} x @param {number} y @param {number} width @param {number} height @param {number} reach */
  takeNear(x, y, width, height, reach) {
    for (let gap = 8; gap < reach; gap = 1.15 * gap + 6) {
      for (let step = 0; step < 16; step++) {
        const angle = (step * Math.PI) / 8;
        const [dx, dy] = [(gap + width / 2) * Math.sin(angle), -(gap + height / 2) * Math.cos(angle)];
        const found = this.take(x + dx, y + dy, width, height);
        if (found) return found;
      }
    }
    return undefined;
  }
}

/** @param {Box} box @param {number} x @param {number} y */
export function holds(box, x, y) {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

/** Whether a ray from the point crosses the outline an odd number of times. @param {number[][]} outline @param {number} x @param {number} y */
export function encloses(outline, x, y) {
  let inside = false;
  for (let i = 0, j = outline.length - 1; i < outline.length; j = i++) {
    const [[a, b], [c, d]] = [outline[i], outline[j]];
    if (b > y !== d > y && x < a + ((y - b) * (c - a)) / (d - b)) inside = !inside;
  }
  return inside;
}
