// Numbers on their way in from Python, and on their way out to the screen.

/** @import {Floats, Packed} from "./types.js" */

/** @param {Packed} packed @returns {Floats} */
export function unpack({ f4, f8, list }) {
  if (list) return Float64Array.from(list);
  const text = atob(f4 ?? f8 ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return f8 === undefined ? new Float32Array(bytes.buffer) : new Float64Array(bytes.buffer);
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

const FOUR = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const BRIEF = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
const HUNDREDTHS = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

/** @param {string} text */
const typeset = (text) => text.replace(/^-0$/, "0").replaceAll("-", "−");

/** Four significant digits, and every whole one. @param {number} value */
export function precise(value) {
  if (Number.isNaN(value)) return "…";
  if (value && Math.abs(value) < 1e-6) return typeset(value.toExponential(3));
  return typeset((Math.abs(value) >= 1000 ? WHOLE : FOUR).format(value));
}

/** About four characters. @param {number} value */
export function brief(value) {
  const format = Math.abs(value) < 1 ? HUNDREDTHS : Math.abs(value) < 10 ? BRIEF : WHOLE;
  return typeset((Math.abs(value) >= 1000 ? BRIEF : format).format(value));
}

/** For the terms of a sum, which must share their decimals. @param {number} value @param {number} decimals */
export function fixed(value, decimals) {
  const [whole, part] = value.toFixed(decimals).split(".");
  return WHOLE.format(Number(whole)) + (part ? `.${part}` : "");
}

/** `template` with each {name} replaced. @param {string} template @param {(name: string) => string} textOf */
export function fill(template, textOf) {
  return template.replace(/\{(\w+)\}/g, (_, name) => textOf(name));
}

/** A number on an axis whose ticks are `step` apart. @param {number} value @param {number} step */
export function tick(value, step) {
  if (step >= 1e4) return typeset(SHORT.format(value));
  return signed(value, Math.max(0, -Math.floor(Math.log10(step) + 1e-9)));
}

/** @param {number} value @param {number} decimals */
export function signed(value, decimals) {
  const text = fixed(Math.abs(value), decimals);
  return value < 0 && /[1-9]/.test(text) ? `−${text}` : text;
}
