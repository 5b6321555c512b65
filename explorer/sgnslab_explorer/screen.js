// Tells Python what Streamlit does not: how much room a page has, and which cell was clicked.
const SLIDE = [1110, 624]; // the window that a talk is laid out for, before it is enlarged

export default function ({ data, setStateValue, setTriggerValue }) {
  const main = document.querySelector('[data-testid="stMain"]');
  // Sizes are rounded, so that few changes cause a run.
  const round = (pixels) => 20 * Math.floor(pixels / 20);
  let timer;
  if (!data.measured) window.reportedSize = undefined; // a new visit, or a server restarted

  function report() {
    const [width, height] = [main.offsetWidth, window.innerHeight];
    const zoom = data.presenting ? Math.max(1, Math.min(width / SLIDE[0], height / SLIDE[1])) : 1;
    document.documentElement.style.setProperty("--zoom", zoom);
    const size = [round(width / zoom - (data.presenting ? 40 : 56)), round(height / zoom - 68)];
    if (String(size) !== window.reportedSize) {
      window.reportedSize = String(size);
      setStateValue("size", size);
    }
  }

  const observer = new ResizeObserver(() => {
    clearTimeout(timer);
    timer = setTimeout(report, window.reportedSize ? 300 : 0);
  });
  observer.observe(main);

  // `on_select` hears nothing from a heatmap. Unseen markers over the cells would reach it, but
  // would double the time that a redraw takes.
  function listen(event) {
    const plot = event.target.closest(".js-plotly-plot");
    if (!plot?.layout?.meta) return;
    if (plot.traceCell) plot.removeListener("plotly_click", plot.traceCell);
    plot.traceCell = ({ points: [{ x, y }] }) =>
      setTriggerValue("cell", [y, x].map((i) => plot.layout.meta[i]));
    plot.on("plotly_click", plot.traceCell);
  }
  main.addEventListener("pointerdown", listen, true);

  return () => {
    clearTimeout(timer);
    observer.disconnect();
    main.removeEventListener("pointerdown", listen, true);
  };
}
