// Two pens with one set of methods, so that a figure is drawn by the same code on screen and in a file.

/** @import {Box} from "./types.js" */
/** @typedef {{ink: string, paper: string, font: string}} Theme */
/** @typedef {{fill?: string, stroke?: string, width?: number, dashed?: boolean, alpha?: number, radius?: number}} Paint */
/** @typedef {{size: number, fill?: string, align?: "start" | "center" | "end", bold?: boolean, turned?: boolean, halo?: boolean, room?: number}} Type */
/** @typedef {CanvasPen | SvgPen} Pen */

const DASH = [5, 4];
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
/** @type {Map<string, number>} */
const widths = new Map();
document.fonts.addEventListener("loadingdone", () => widths.clear());

/** @param {Theme} theme @param {string} text @param {Type} type */
export function widthOf(theme, text, { size, bold }) {
  const font = `${bold ? 650 : 400} 100px ${theme.font}`;
  let width = widths.get(font + text);
  if (width === undefined) {
    ruler.font = font;
    width = ruler.measureText(text).width / 100;
    widths.set(font + text, width);
  }
  return width * size;
}

/** @param {Theme} theme @param {string} text @param {Type} type */
function shortened(theme, text, type) {
  const room = type.room ?? Infinity;
  if (room === Infinity || widthOf(theme, text, type) <= room) return text;
  const letters = [...text].slice(0, 60);
  while (letters.length > 1 && widthOf(theme, `${letters.join("")}…`, type) > room) letters.pop();
  return `${letters.join("")}…`;
}

export class CanvasPen {
  #font = "";

  /** @param {HTMLCanvasElement} canvas @param {number} width @param {number} height @param {number} ratio @param {Theme} theme */
  constructor(canvas, width, height, ratio, theme) {
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    this.theme = theme;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.context.setTransform(ratio, 0, 0, ratio, 0, 0);
    this.context.clearRect(0, 0, width, height);
    Object.assign(this.context, { textBaseline: "middle", lineJoin: "round" });
  }

  /** @param {Box} box @param {Paint} paint */
  rect({ x, y, width, height }, paint) {
    this.context.beginPath();
    this.context.roundRect(x, y, width, height, paint.radius ?? 0);
    this.#paint(paint);
  }

  /** @param {number[][]} points @param {Paint} paint */
  line(points, paint) {
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
    this.#paint(paint);
  }

  /** @param {number[]} places  x and y by turns @param {number} radius @param {Paint} paint */
  dots(places, radius, paint) {
    const { context } = this;
    Object.assign(context, { fillStyle: paint.fill, globalAlpha: paint.alpha ?? 1 });
    for (let i = 0; i < places.length; i += 2) {
      // A tiny square looks like a dot, and is drawn several times as quickly.
      if (radius < 2) context.fillRect(places[i] - radius, places[i + 1] - radius, 2 * radius, 2 * radius);
      else {
        context.beginPath();
        context.arc(places[i], places[i + 1], radius, 0, 2 * Math.PI);
        if (paint.stroke) this.#paint(paint);
        else context.fill();
      }
    }
    context.globalAlpha = 1;
  }

  /** @param {string} text @param {number} x @param {number} y @param {Type} type */
  text(text, x, y, type) {
    const { context, theme } = this;
    const font = `${type.bold ? 650 : 400} ${type.size}px ${theme.font}`;
    if (font !== this.#font) context.font = this.#font = font;
    Object.assign(context, { fillStyle: type.fill ?? theme.ink, textAlign: type.align ?? "start" });
    const shown = shortened(theme, text, type);
    if (type.halo) {
      Object.assign(context, { strokeStyle: theme.paper, lineWidth: 3 });
      context.strokeText(shown, x, y);
    }
    if (type.turned) {
      context.transform(0, -1, 1, 0, 0, 0);
      context.fillText(shown, -y, x);
      context.transform(0, 1, -1, 0, 0, 0);
    } else context.fillText(shown, x, y);
  }

  /** Part of a bitmap with a pixel for each cell. @param {HTMLCanvasElement} bitmap @param {Box} part @param {Box} box */
  cells(bitmap, part, box) {
    this.context.imageSmoothingEnabled = box.width < part.width;
    const { x, y, width, height } = box;
    this.context.drawImage(bitmap, part.x, part.y, part.width, part.height, x, y, width, height);
  }

  /** @param {string} address  of an SVG file @param {Box} box */
  async picture(address, { x, y, width, height }) {
    const image = Object.assign(new Image(), { src: address });
    await image.decode();
    this.context.drawImage(image, x, y, width, height);
  }

  /** @param {Box} box @param {() => void} draw */
  within({ x, y, width, height }, draw) {
    this.context.save();
    this.context.beginPath();
    this.context.rect(x, y, width, height);
    this.context.clip();
    draw();
    this.context.restore();
    this.#font = "";
  }

  /** @param {Paint} paint */
  #paint({ fill, stroke, width = 1, dashed, alpha = 1 }) {
    const { context } = this;
    if (dashed) context.setLineDash(DASH);
    context.globalAlpha = alpha;
    if (fill) Object.assign(context, { fillStyle: fill }).fill();
    if (stroke) Object.assign(context, { strokeStyle: stroke, lineWidth: width }).stroke();
    if (dashed) context.setLineDash([]);
    context.globalAlpha = 1;
  }
}

const MOST_RECTANGLES = 10_000; // beyond which a file holds the cells as an image

export class SvgPen {
  /** @param {number} width @param {number} height @param {Theme} theme */
  constructor(width, height, theme) {
    this.theme = theme;
    this.root = this.parent = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    const viewBox = `0 0 ${width} ${height}`;
    for (const [name, value] of Object.entries({ width, height, viewBox, "font-family": theme.font })) {
      this.root.setAttribute(name, String(value));
    }
  }

  /** @param {Box} box @param {Paint} paint */
  rect(box, paint) {
    this.#add("rect", { ...box, rx: paint.radius, ...painted(paint) });
  }

  /** @param {number[][]} points @param {Paint} paint */
  line(points, paint) {
    this.#add("polyline", { points: points.join(" "), ...painted(paint) });
  }

  /** @param {number[]} places @param {number} r @param {Paint} paint */
  dots(places, r, paint) {
    for (let i = 0; i < places.length; i += 2) {
      this.#add("circle", { cx: places[i], cy: places[i + 1], r, ...painted(paint) });
    }
  }

  /** @param {string} text @param {number} x @param {number} y @param {Type} type */
  text(text, x, y, type) {
    this.#add("text", {
      x,
      y: y + 0.35 * type.size,
      fill: type.fill ?? this.theme.ink,
      "font-size": type.size,
      "font-weight": type.bold ? "bold" : undefined,
      "text-anchor": type.align === "center" ? "middle" : type.align,
      transform: type.turned ? `rotate(-90 ${x} ${y})` : undefined,
    }).textContent = shortened(this.theme, text, type).replace(/\p{Cc}/gu, "");
  }

  /** @param {HTMLCanvasElement} bitmap @param {Box} part @param {Box} box */
  cells(bitmap, part, box) {
    const [width, height] = [box.width / part.width, box.height / part.height];
    const [left, top] = [box.x - part.x * width, box.y - part.y * height];
    this.within(box, () => {
      if (part.width * part.height > MOST_RECTANGLES) {
        const whole = { x: left, y: top, width: bitmap.width * width, height: bitmap.height * height };
        this.#add("image", { ...whole, href: bitmap.toDataURL(), "image-rendering": "pixelated" });
        return;
      }
      const pixels = bitmap.getContext("2d")?.getImageData(0, 0, bitmap.width, bitmap.height).data ?? [];
      for (let row = Math.floor(part.y); row < part.y + part.height; row++) {
        for (let column = Math.floor(part.x); column < part.x + part.width; column++) {
          const at = 4 * (row * bitmap.width + column);
          const cell = { x: left + column * width, y: top + row * height, width, height };
          const fill = `rgb(${pixels.slice(at, at + 3)})`;
          this.#add("rect", { ...cell, fill, "shape-rendering": "crispEdges" });
        }
      }
    });
  }

  /** Its text stays text. @param {string} address  of an SVG file @param {Box} box */
  async picture(address, box) {
    const file = new DOMParser().parseFromString(await (await fetch(address)).text(), "image/svg+xml");
    this.#add("svg", box).append(file.documentElement);
  }

  /** An inner svg element cuts off what lies outside it. @param {Box} box @param {() => void} draw */
  within(box, draw) {
    const outer = this.parent;
    const viewBox = `${box.x} ${box.y} ${box.width} ${box.height}`;
    this.parent = /** @type {SVGSVGElement} */ (this.#add("svg", { ...box, viewBox }));
    draw();
    this.parent = outer;
  }

  /** @param {string} tag @param {Record<string, string | number | undefined>} attributes */
  #add(tag, attributes) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (value === undefined) continue;
      made.setAttribute(name, String(typeof value === "number" ? +value.toFixed(2) : value));
    }
    return this.parent.appendChild(made);
  }
}

/** @param {Paint} paint */
function painted({ fill = "none", stroke, width, dashed, alpha }) {
  return { fill, stroke, "stroke-dasharray": dashed ? DASH.join() : undefined, "stroke-width": width, opacity: alpha };
}
