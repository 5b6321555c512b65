// Elements. A string that is given as a child is always text.

import { style } from "./files.js";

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
  return "rgb(255, 255, 255)";
}

/**
 * The colour of a view's text, which is the page's unless that would vanish on the paper. VS Code
 * puts white paper under a dark theme's text. @param {HTMLElement} root @param {string} paper
 */
export function readableInk(root, paper) {
  /** @param {string} color */
  const lightness = (color) => (color.match(/[\d.]+/g) ?? []).slice(0, 3).reduce((sum, x) => sum + Number(x), 0) / 765;
  const { color } = getComputedStyle(root.parentElement ?? root);
  const own = lightness(paper) > 0.5 ? "#1B2433" : "#E8ECF3";
  const isFaint = Math.abs(lightness(color) - lightness(paper)) < 0.4;
  root.style.color = isFaint ? own : "";
  return isFaint ? own : color;
}

/** How far a motion that began at `since` has come, from 0 to 1. @param {number} since @param {number} milliseconds */
export function eased(since, milliseconds) {
  if (prefersStillness()) return 1;
  const t = Math.min((performance.now() - since) / milliseconds, 1);
  return t * t * (3 - 2 * t);
}

/** Give `parent` these children, without moving those that stay. @param {Element} parent @param {Element[]} children */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  for (const [i, child] of children.entries()) {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  }
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** The outermost element of a view, with the style sheet and Python's colours. @param {Element} parent @param {string} name */
export function rootIn(parent, name) {
  return parent.appendChild(element("div", { class: `sl-root ${name}` }, element("style", {}, style)));
}

/** @param {HTMLElement} root @param {{colors: Record<string, string>, height: number}} data */
export function applyLook(root, { colors, height }) {
  root.style.setProperty("--sl-height", `${height}px`);
  for (const [name, color] of Object.entries(colors)) root.style.setProperty(`--sl-${name}`, color);
}
