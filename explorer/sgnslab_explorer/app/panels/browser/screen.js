// Tells Python what Streamlit does not: how much room a page has.
const page = /** @type {any} */ (window);

/** @type {(() => void) | undefined} */
let stop;

/**
 * @param {{data: {presenting: boolean, measured: boolean}, setStateValue: Function}} component
 * @param {(width: number, isTalk: boolean) => number} enlarge  of the site's slide.js
 */
export function measure({ data, setStateValue }, enlarge) {
  stop?.(); // Streamlit calls this again when `data` changes, without the last call's clean-up
  const main = /** @type {HTMLElement} */ (document.querySelector('[data-testid="stMain"]'));
  // Sizes are rounded, so that few changes cause a run.
  const round = (/** @type {number} */ pixels) => 20 * Math.floor(pixels / 20);
  let timer = 0;
  if (!data.measured) page.reportedSize = undefined; // a new visit, or a server restarted

  function report() {
    const [width, height] = [main.offsetWidth, window.innerHeight];
    const zoom = enlarge(width, data.presenting);
    const size = [round(width / zoom - (data.presenting ? 40 : 56)), round(height / zoom - 68)];
    if (String(size) !== page.reportedSize) {
      page.reportedSize = String(size);
      setStateValue("size", size);
    }
  }

  const observer = new ResizeObserver(() => {
    clearTimeout(timer);
    timer = setTimeout(report, page.reportedSize ? 300 : 0);
  });
  observer.observe(main);

  stop = () => {
    clearTimeout(timer);
    observer.disconnect();
  };
  return stop;
}
