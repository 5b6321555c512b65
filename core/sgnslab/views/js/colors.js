// Values to colours, a pixel for each cell.

import { element } from "./dom.js";

/** @import {Floats, Scale} from "./types.js" */

const SHADES = 256;

/** @param {string} hex */
const channels = (hex) => [1, 3, 5].map((i) => Number.parseInt(hex.slice(i, i + 2), 16));

/** @param {number[]} rgb */
const pixelOf = (rgb) => new Uint32Array(new Uint8ClampedArray([...rgb, 255]).buffer)[0];

/** @param {Iterable<number>} rgb */
const looksDark = ([red, green, blue]) => 0.3 * red + 0.59 * green + 0.11 * blue < 135;

/** @param {string} hex */
export const isDark = (hex) => looksDark(channels(hex));

export class Bitmap {
  /** @param {number} width @param {number} height @param {Scale} scale @param {string} noValue */
  constructor(width, height, scale, noValue) {
    this.canvas = element("canvas", { width: String(width), height: String(height) });
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
    this.scale = scale;
    this.noValue = pixelOf(channels(noValue));
    const stops = scale.colors.map(channels);
    this.shades = Uint32Array.from({ length: SHADES }, (_, shade) => {
      const place = (shade / (SHADES - 1)) * (stops.length - 1);
      const i = Math.min(Math.floor(place), stops.length - 2);
      return pixelOf(stops[i].map((low, c) => low + (place - i) * (stops[i + 1][c] - low)));
    });
  }

  /** @param {Floats} values */
  paint(values) {
    const { pixels, shades, noValue } = this;
    const { low, high, log } = this.scale;
    const stretch = (SHADES - 1) / (high - low);
    for (let at = 0; at < values.length; at++) {
      const value = log ? Math.log(values[at]) * Math.LOG10E : values[at];
      const shade = (value - low) * stretch + 0.5;
      const inside = shade < 0 ? 0 : shade > SHADES - 1 ? SHADES - 1 : shade | 0;
      pixels[at] = Number.isFinite(value) ? shades[inside] : noValue;
    }
    this.canvas.getContext("2d")?.putImageData(this.image, 0, 0);
    return this;
  }

  /** Whether white type shows better than dark on this cell. @param {number} at */
  isDark(at) {
    return looksDark(this.image.data.subarray(4 * at));
  }
}

/** The scale itself, as a column with its high end at the top. @param {Scale} scale */
export function colorBar(scale) {
  const { low, high } = scale;
  const values = Float64Array.from({ length: 64 }, (_, i) => high - ((high - low) * i) / 63);
  return new Bitmap(1, 64, { ...scale, log: false }, "#000000").paint(values).canvas;
}
