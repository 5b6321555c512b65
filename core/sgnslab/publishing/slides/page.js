const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const slider = byId("k");
const slides = [...document.querySelectorAll("section")];
const precise = new Intl.NumberFormat("en", { maximumSignificantDigits: 5 });
const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });
const decimals = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const SMALLEST_TYPE = 0.5;
let [row, column] = data.chosen;

// The arithmetic of cells.py, in the same order, so that the numbers are the library's.
function cell(w, c, k) {
  const n = data.n_wc[w][c];
  const negatives = k * data.n_w[w] * data.noise[c];
  const weight = n + negatives;
  const logit = n > 0 ? Math.log(n / negatives) : -Infinity;
  return { n, negatives, weight, response: n > 0 ? n / weight : 0, logit };
}

function write(texts) {
  for (const [name, text] of Object.entries(texts)) {
    for (const place of document.querySelectorAll(`[data-text=${name}]`)) place.textContent = text;
  }
}

// Only the values and the outline change: the colour scale stays where it was fixed.
function drawHeatmap(id, quantity, k, toColor) {
  const {
    data: [trace],
    layout,
  } = data.figures[id];
  const values = data.n_wc.map((counts, w) => counts.map((_, c) => cell(w, c, k)[quantity]));
  const each = (show) => values.map((line, w) => line.map((value, c) => show(value, w, c)));
  const pair = (w, c) => `${data.labels[w]}, ${data.labels[c]}`;
  const changed = {
    z: each(toColor),
    hovertext: each((value, w, c) => `${pair(w, c)}<br>${quantity}: ${precise.format(value)}`),
    text: each((value) => (value < 1 ? decimals : brief).format(value)),
  };
  const box = { x0: column - 0.5, x1: column + 0.5, y0: row - 0.5, y1: row + 0.5 };
  const shapes = [{ ...layout.shapes[0], ...box }];
  // The margins were guessed without this machine's font, so Plotly may widen them.
  const [xaxis, yaxis] = [layout.xaxis, layout.yaxis].map((axis) => ({ ...axis, automargin: true }));
  draw(id, [{ ...trace, ...changed }], { ...layout, shapes, xaxis, yaxis });
}

function draw(id, traces, layout) {
  const font = { family: getComputedStyle(document.body).fontFamily };
  const sized = { ...layout, font, width: byId(id).clientWidth };
  Plotly.react(id, traces, sized, { displayModeBar: false, showTips: false });
}

function update() {
  const k = data.stops[slider.value];
  drawHeatmap("responses", "response", k, (value) => value);
  drawHeatmap("weights", "weight", k, (value) => (value > 0 ? Math.log10(value) : null));
  const numbers = cell(row, column, k);
  for (const [name, value] of Object.entries(numbers)) {
    write({ [name]: precise.format(value).replace("-", "−") });
  }
  write({ k, word: data.words[row], context: data.words[column] });
  byId("heads").style.width = `${100 * numbers.response}%`;
  slider.setAttribute("aria-valuetext", k);
  fitType(byId("matrices"));
}

// Type only ever shrinks, so that it stays still while the slider moves.
function fitType(part) {
  const boxes = [...part.querySelectorAll("figcaption, .card, dl, aside"), part];
  const spills = () => part.scrollHeight > part.clientHeight || boxes.some((box) => box.scrollWidth > box.clientWidth);
  let pt = parseFloat(getComputedStyle(part).getPropertyValue("--pt"));
  while (pt > SMALLEST_TYPE && spills()) {
    pt -= 0.02;
    part.style.setProperty("--pt", `${pt}px`);
  }
}

// Plotly's own click names the cell last hovered over, which lags behind a quick pointer.
function choose({ target, clientX, clientY }) {
  if (!target.matches(".nsewdrag")) return;
  const { left, top, width, height } = target.getBoundingClientRect();
  const size = data.words.length;
  const index = (share) => Math.min(Math.max(Math.floor(share * size), 0), size - 1);
  [row, column] = [index((clientY - top) / height), index((clientX - left) / width)];
  update();
}

function presentSlide() {
  return Math.max(
    0,
    slides.findIndex((slide) => `#${slide.id}` === location.hash),
  );
}

function showSlide() {
  const links = document.querySelectorAll("nav a");
  slides.forEach((slide, i) => {
    slide.classList.toggle("shown", i === presentSlide());
    links[i].setAttribute("aria-current", i === presentSlide());
  });
}

// A presenter's remote sends Page Up and Page Down, so those turn slides even from the slider.
function turn(event) {
  const step = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 }[event.key];
  const movesK = event.target === slider && event.key.startsWith("Arrow");
  if (!step || movesK || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const next = slides[presentSlide() + step];
  if (next) location.hash = next.id;
}

function fitWindow() {
  const { offsetWidth, offsetHeight, style } = document.querySelector("main");
  style.setProperty("--zoom", Math.min(innerWidth / offsetWidth, innerHeight / offsetHeight));
}

const theme = document.documentElement.classList;
theme.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
write(data.texts);
slider.max = data.stops.length - 1;
slider.value = data.stops.indexOf(data.k);
showSlide();
update();
draw("map", data.figures.map.data, data.figures.map.layout);
document.querySelectorAll("section, footer").forEach(fitType);
fitWindow();

for (const id of ["responses", "weights"]) byId(id).addEventListener("pointerdown", choose);
slider.addEventListener("input", update);
byId("theme").addEventListener("click", () => theme.toggle("dark"));
addEventListener("hashchange", showSlide);
addEventListener("keydown", turn);
addEventListener("resize", fitWindow);
