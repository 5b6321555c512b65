// Tells Python what Streamlit does not: how much room a page has, and which cell was clicked.
const SLIDE = [1110, 624]; // the window that a talk is laid out for, before it is enlarged
const SLIP = 8; // the pixels that a pointer may move during a click

// The word and the context at a pointer's place, if that is in a heatmap.
function cellUnder({ target, clientX, clientY }) {
  const words = target.closest(".js-plotly-plot")?.layout?.meta;
  if (!words || !target.matches(".nsewdrag")) return;
  const { left, top, width, height } = target.getBoundingClientRect();
  const index = (share) => Math.min(Math.max(Math.floor(share * words.length), 0), words.length - 1);
  return [(clientY - top) / height, (clientX - left) / width].map((share) => words[index(share)]);
}

let stop;

export default function ({ data, setStateValue, setTriggerValue }) {
  stop?.(); // Streamlit calls this again when `data` changes, without the last call's clean-up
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

  // `on_select` hears nothing from a heatmap, and Plotly's own click names the cell last hovered
  // over, which lags behind a quick pointer. So a click is a press and a release on one spot.
  let pressed;
  function press(event) {
    const cell = event.button === 0 && cellUnder(event);
    pressed = cell && { cell, x: event.clientX, y: event.clientY };
  }
  function release({ clientX, clientY }) {
    if (pressed && Math.hypot(clientX - pressed.x, clientY - pressed.y) < SLIP) {
      setTriggerValue("cell", pressed.cell);
    }
    pressed = undefined;
  }
  // Plotly covers the whole window while the button is down, so the release is not the plot's.
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener("pointerdown", press, options);
  addEventListener("pointerup", release, options);

  stop = () => {
    clearTimeout(timer);
    observer.disconnect();
    listening.abort();
  };
  return stop;
}
