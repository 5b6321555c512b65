// Buttons that save each Plotly chart as it is zoomed, with its title, in dark type on white.
const INK = "#1B2433";
const FAMILY = "Helvetica, Arial, sans-serif"; // the app's own font does not travel with a file
const TITLE_ROOM = 70;
const page = /** @type {any} */ (window);

/** The page's theme lives in the template. The figure's own colours suit either theme. @param {any} part */
function lighten(part, name = "") {
  if (!part || typeof part !== "object") return;
  if (name.endsWith("font")) Object.assign(part, { color: INK, family: FAMILY });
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
  const { title, about } = layout.meta;
  const subtitle = { text: about, font: { size: 12, color: INK } };
  Object.assign(layout, {
    width: Math.max(plot.offsetWidth, 640),
    height: plot.offsetHeight + TITLE_ROOM,
    margin: { ...layout.margin, t: TITLE_ROOM + (layout.margin?.t ?? 0) + 24 },
    title: { text: title, subtitle, x: 0.01, xanchor: "left", y: 0.96, yanchor: "top", font: { size: 16, color: INK } },
    font: { ...layout.font, color: INK, family: FAMILY },
    paper_bgcolor: "white",
  });
  return { data, layout };
}

/** @param {any} figure @param {string} source @param {string} format */
async function fileOf(figure, source, format) {
  if (format === "html") {
    // With no "<" left in it, no word can end the script.
    const json = JSON.stringify({ ...figure, config: { displayModeBar: false } }).replaceAll("<", "\\u003c");
    const head = `<!doctype html><meta charset="utf-8"><title>sgnslab</title><div id="figure"></div>`;
    return new Blob([head, `<script>${source}</script><script>Plotly.newPlot("figure", ${json});</script>`]);
  }
  if (!page.Plotly) document.head.append(Object.assign(document.createElement("script"), { text: source }));
  const { width, height } = figure.layout;
  const address = await page.Plotly.toImage(figure, { format, width, height, scale: format === "png" ? 3 : 1 });
  return (await fetch(address)).blob();
}

/** @param {any} plot @param {string} format */
function saveButton(plot, format) {
  const title = `Save this figure as ${format.toUpperCase()}`;
  const button = Object.assign(document.createElement("button"), {
    textContent: format.toUpperCase(),
    title,
    ariaLabel: title,
  });
  button.onclick = async () => {
    const figure = onWhite(plot);
    page.sgnslabPlotly ??= new Promise((resolve) => page.sgnslabAsk(resolve));
    const href = URL.createObjectURL(await fileOf(figure, await page.sgnslabPlotly, format));
    Object.assign(document.createElement("a"), { href, download: `${figure.layout.meta.name}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return button;
}

function addButtons() {
  for (const plot of document.querySelectorAll(".js-plotly-plot")) {
    if (plot.querySelector(".save-figure") || !(/** @type {any} */ (plot).layout?.meta?.name)) continue;
    const bar = Object.assign(document.createElement("div"), { className: "save-figure" });
    plot.appendChild(bar).append(...["svg", "png", "html"].map((format) => saveButton(plot, format)));
  }
}

/** @param {{data: {plotly: string}, setStateValue: Function}} component */
export default function ({ data, setStateValue }) {
  page.sgnslabAsk = (/** @type {Function} */ resolve) => {
    page.sgnslabAnswer = resolve;
    setStateValue("asks", true);
  };
  if (data.plotly) {
    page.sgnslabAnswer?.(data.plotly);
    setStateValue("asks", false);
  }
  // A pointer or the Tab key comes before any use of the buttons.
  document.onpointerover = document.onkeydown = addButtons;
}
