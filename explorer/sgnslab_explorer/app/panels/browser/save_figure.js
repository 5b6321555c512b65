// Gives each Plotly chart the live figures' save buttons. It is saved as it is zoomed, in dark type.

import { rootIn } from "../../../../../core/sgnslab/views/js/dom.js";
import { jsonInScript, ON_PAPER, saveMenu } from "../../../../../core/sgnslab/views/js/saving.js";

const FONT = { color: ON_PAPER.ink, family: ON_PAPER.font };
const page = /** @type {any} */ (window);

/** The page's theme lives in the template. The figure's own colours suit either theme. @param {any} part */
function lighten(part, name = "") {
  if (!part || typeof part !== "object") return;
  if (name.endsWith("font")) Object.assign(part, FONT);
  if (name === "hoverlabel") part.bgcolor = "white";
  for (const [key, value] of Object.entries(part)) lighten(value, key);
}

/** @param {any} plot */
function onWhite(plot) {
  /** @param {string} key @param {any} value */
  const plain = (key, value) => {
    if (key === "_inputArray") return undefined; // Plotly's decoded copy of an array
    return ArrayBuffer.isView(value) ? Array.from(/** @type {any} */ (value)) : value;
  };
  const { data, layout } = JSON.parse(JSON.stringify({ data: plot.data, layout: plot.layout }, plain));
  lighten(layout.template?.layout);
  const size = { width: Math.max(plot.offsetWidth, 640), height: plot.offsetHeight };
  return { data, layout: { ...layout, ...size, font: { ...layout.font, ...FONT } }, config: { displayModeBar: false } };
}

/** @param {any} plot @returns {Promise<import("../../../../../core/sgnslab/views/js/saving.js").Sheet>} */
async function sheetOf(plot) {
  const figure = onWhite(plot);
  const { width, height, meta } = figure.layout;
  page.sgnslabPlotly ??= new Promise((resolve) => page.sgnslabAsk(resolve));
  const plotly = await page.sgnslabPlotly;
  return {
    title: meta.title,
    about: meta.about,
    notes: [],
    width,
    height,
    async paint(pen, box) {
      if (!page.Plotly) document.head.append(Object.assign(document.createElement("script"), { text: plotly }));
      await pen.picture(await page.Plotly.toImage(figure, { format: "svg", width, height }), box);
    },
    script: () =>
      `${plotly};\nPlotly.newPlot(document.body.appendChild(document.createElement("div")), ${jsonInScript(figure)});`,
  };
}

/** @param {{data: {plotly: string, label: string}, setStateValue: Function}} component */
export function connect({ data, setStateValue }) {
  page.sgnslabAsk = (/** @type {Function} */ resolve) => {
    page.sgnslabAnswer = resolve;
    setStateValue("asks", true);
  };
  if (data.plotly) {
    page.sgnslabAnswer?.(data.plotly);
    setStateValue("asks", false);
  }
  // A pointer or the Tab key comes before any use of the buttons.
  document.onpointerover = document.onkeydown = () => {
    for (const plot of document.querySelectorAll(".js-plotly-plot:not(:has(.sl-save))")) {
      const name = /** @type {any} */ (plot).layout?.meta?.name;
      if (name) rootIn(plot, "chart-tools").append(saveMenu(name, data.label, () => sheetOf(plot)));
    }
  };
}
