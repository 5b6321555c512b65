// Tells Python what Streamlit does not: how much room a page has.
const SLIDE = [1110, 624]; // the window that a talk is laid out for, before it is enlarged

/** @type {(() => void) | undefined} */
let stop;

export default function ({ data, setStateValue }) {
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

  stop = () => {
    clearTimeout(timer);
    observer.disconnect();
  };
  return stop;
}
