// Tells Python how much room a page has. Sizes are rounded, so that few changes cause a run.
export default function ({ setStateValue }) {
  const main = document.querySelector('[data-testid="stMain"]');
  const round = (pixels) => 20 * Math.floor(pixels / 20);
  let timer;

  function report() {
    const size = [round(main.offsetWidth - 56), round(window.innerHeight - 68)];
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
  // The query is read when a visit begins, so Back and Forward begin one.
  window.onpopstate = () => window.location.reload();
  return () => observer.disconnect();
}
