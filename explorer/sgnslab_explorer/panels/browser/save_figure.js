// One bar of buttons, which moves to the figure under the pointer. A redraw knows nothing of it.
const INK = "#1B2433";
const FAMILY = "Helvetica, Arial, sans-serif"; // the app's own font does not travel with a file

// Plotly's script, fetched on the first click: its text for HTML files, and run here for images.
async function plotlySource(address) {
  if (!window.plotlySource) {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    window.plotlySource = await response.text();
  }
  return window.plotlySource;
}

// The page's theme lives in the template. The figure's own colours suit either theme.
function lighten(part, name = "") {
  if (!part || typeof part !== "object") return;
  if (name.endsWith("font")) Object.assign(part, { color: INK, family: FAMILY });
  if (name === "hoverlabel") part.bgcolor = "white";
  for (const [key, value] of Object.entries(part)) lighten(value, key);
}

// A copy of the figure as it is zoomed or turned now, in dark type on white.
function onWhite(plot) {
  const plain = (key, value) => {
    if (key === "_inputArray") return undefined; // Plotly's decoded copy of an array
    return ArrayBuffer.isView(value) ? Array.from(value) : value;
  };
  const figure = JSON.parse(JSON.stringify({ data: plot.data, layout: plot.layout }, plain));
  lighten(figure.layout.template?.layout);
  const { width, height } = plot._fullLayout;
  const size = { width: Math.round(width), height: Math.round(height) };
  Object.assign(figure.layout, size, { paper_bgcolor: "white", plot_bgcolor: "white" });
  figure.layout.font = { ...figure.layout.font, color: INK, family: FAMILY };
  return figure;
}

async function image(figure, source, format, scale) {
  if (!window.Plotly) {
    document.head.append(Object.assign(document.createElement("script"), { text: source }));
  }
  const { width, height } = figure.layout;
  const address = await window.Plotly.toImage(figure, { format, scale, width, height });
  return (await fetch(address)).blob();
}

function page(figure, source) {
  // With no "<" left in it, no word can end the script.
  const json = JSON.stringify({ ...figure, config: { displayModeBar: false } });
  const html = `<!doctype html><meta charset="utf-8"><title>sgnslab</title><div id="figure"></div>
<script>${source}</script>
<script>Plotly.newPlot("figure", ${json.replaceAll("<", "\\u003c")});</script>`;
  return new Blob([html], { type: "text/html" });
}

const FORMATS = {
  svg: (figure, source) => image(figure, source, "svg", 1),
  png: (figure, source) => image(figure, source, "png", 3),
  html: page,
};

async function save(holder, format, address) {
  const figure = onWhite(holder.querySelector(".js-plotly-plot"));
  const file = await FORMATS[format](figure, await plotlySource(address));
  const name = holder.className.match(/st-key-(\S+)/)?.[1].toLowerCase() ?? "figure";
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: `${name}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export default function ({ data }) {
  const bar = document.querySelector(".save-figure") ?? document.createElement("div");
  bar.className = "save-figure";
  bar.replaceChildren();
  for (const format of Object.keys(FORMATS)) {
    const button = bar.appendChild(document.createElement("button"));
    button.textContent = format.toUpperCase();
    button.title = `Save this figure as ${button.textContent}`;
    button.onclick = async () => {
      button.disabled = true;
      await save(bar.parentElement, format, data.plotly).catch((error) =>
        alert(`The figure was not saved. ${error.message}`),
      );
      button.disabled = false;
    };
  }

  function follow(event) {
    const plot = event.target.closest?.("[data-testid=stMain] .js-plotly-plot");
    const holder = plot?.closest("[data-testid=stElementContainer]");
    if (holder && bar.parentElement !== holder) holder.append(bar);
  }
  document.addEventListener("pointerover", follow);
  return () => {
    document.removeEventListener("pointerover", follow);
    bar.remove();
  };
}
