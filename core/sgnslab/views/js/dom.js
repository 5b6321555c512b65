// Elements. A string that is given as a child is always text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {string} text @param {string} name  for screen readers, and as a hint @param {() => void} press */
export function button(text, name, press) {
  const made = element("button", { type: "button", title: name, "aria-label": name }, text);
  made.onclick = press;
  return made;
}

/** Set an element's text, and leave the page alone if it has not changed. @param {Element} target @param {string} text */
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** The colour of the page behind an element. @param {Element} start */
export function paperBehind(start) {
  for (let at = /** @type {Element | null} */ (start); at; at = at.parentElement) {
    const color = getComputedStyle(at).backgroundColor;
    if (color !== "rgba(0, 0, 0, 0)") return color;
  }
  return "white";
}

/** How far a motion that began at `since` has come, from 0 to 1. @param {number} since @param {number} milliseconds */
export function eased(since, milliseconds) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return 1;
  const t = Math.min((performance.now() - since) / milliseconds, 1);
  return t * t * (3 - 2 * t);
}
