// A talk is laid out for a small window, and enlarged as a whole. The app uses this too.

const SLIDE = [1110, 624];

/** Sets the style sheets' --zoom for a page of this width, and returns it. @param {number} width @param {boolean} isTalk */
export function enlarge(width, isTalk) {
  const zoom = isTalk ? Math.max(1, Math.min(width / SLIDE[0], innerHeight / SLIDE[1])) : 1;
  document.documentElement.style.setProperty("--zoom", String(zoom));
  return zoom;
}
