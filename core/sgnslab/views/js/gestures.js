// Mouse, touch and pen on a canvas, as a few gestures. Places are in the canvas's own pixels.

/**
 * @typedef {object} Gestures
 * @property {(x: number, y: number) => void} point
 * @property {() => void} leave
 * @property {(x: number, y: number) => void} tap
 * @property {(move: {x: number, y: number, dx: number, dy: number, shift: boolean}) => void} drag
 * @property {(completed: boolean) => void} drop
 * @property {(factor: number, x: number, y: number, dx: number, dy: number) => boolean} zoom  true if it did
 */

const SLIP = 6; // the pixels that a pointer may move during a tap
const WHEEL_LINE = 30; // pixels

/** @param {HTMLCanvasElement} canvas @param {Gestures} on @param {() => boolean} zooms */
export function followGestures(canvas, on, zooms) {
  /** @type {Map<number, number[]>} */
  const down = new Map();
  let dragging = false;

  /** A talk enlarges the page with a transform, hence the scale. @param {MouseEvent} event */
  function placeOf({ clientX, clientY }) {
    const { left, top, width } = canvas.getBoundingClientRect();
    const scale = canvas.clientWidth / width;
    return [(clientX - left) * scale, (clientY - top) * scale];
  }

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, placeOf(event));
    dragging = down.size > 1;
  };

  canvas.onpointermove = (event) => {
    const [x, y] = placeOf(event);
    const last = down.get(event.pointerId);
    if (!last) return on.point(x, y);
    const [dx, dy] = [x - last[0], y - last[1]];
    dragging ||= Math.hypot(dx, dy) > SLIP;
    if (!dragging) return;
    const other = [...down.values()].find((place) => place !== last);
    down.set(event.pointerId, [x, y]);
    on.leave();
    if (!other) return on.drag({ x, y, dx, dy, shift: event.shiftKey });
    const factor = Math.hypot(x - other[0], y - other[1]) / Math.hypot(last[0] - other[0], last[1] - other[1]);
    on.zoom(factor || 1, (x + other[0]) / 2, (y + other[1]) / 2, dx / 2, dy / 2);
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!down.delete(event.pointerId)) return;
    const [x, y] = placeOf(event);
    if (dragging || event.type !== "pointerup") on.drop(event.type === "pointerup");
    else on.tap(x, y);
  };
  canvas.onpointerleave = on.leave;
  // A click must not take the keys, which a speaker needs for the next slide.
  canvas.onmousedown = (event) => event.preventDefault();

  /** @param {WheelEvent} event */
  function wheel(event) {
    const [x, y] = placeOf(event);
    const pixels = event.deltaY * (event.deltaMode ? WHEEL_LINE : 1);
    // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
    const factor = Math.exp(-pixels / (event.ctrlKey ? 100 : 400));
    if (zooms() && (on.zoom(factor, x, y, 0, 0) || factor > 1)) event.preventDefault();
  }
  canvas.addEventListener("wheel", wheel, { passive: false });
  // One finger scrolls the page, and two belong to the figure.
  /** @param {TouchEvent} event */
  const touch = (event) => event.touches.length > 1 && zooms() && event.preventDefault();
  canvas.addEventListener("touchmove", touch, { passive: false });
}
