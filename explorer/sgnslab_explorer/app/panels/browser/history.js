// Keeps the browser's history true: every entry is a whole view, and Back returns to it.

let hasActed = false; // since the last entry was added
const noteGesture = () => {
  hasActed = true;
};

/** @param {{data: {paths: string[], cameras: string[]}}} component */
export default function ({ data: { paths, cameras } }) {
  // The query is read when a visit begins, so Back and Forward begin one.
  window.onpopstate = () => window.location.reload();

  // An address that no gesture asked for is a correction, to which Back could only return again.
  for (const type of ["pointerdown", "keydown", "click", "input"]) addEventListener(type, noteGesture, true);

  /** @param {URL | Location} address */
  function withoutCameras({ pathname, search }) {
    return String([pathname, ...[...new URLSearchParams(search)].filter(([name]) => !cameras.includes(name)).sort()]);
  }

  // Streamlit drops the query on a change of page, and the next run writes it again. That would
  // leave an entry with no settings between the two pages.
  history.pushState = (state, title, address) => {
    const to = new URL(address ?? "", location.href);
    if (to.pathname !== location.pathname && !to.search) to.search = location.search;
    if (to.href === location.href) return;
    const isNew = hasActed && withoutCameras(to) !== withoutCameras(location);
    History.prototype[isNew ? "pushState" : "replaceState"].call(history, state, title, to);
    hasActed &&= !isNew;
  };

  // Streamlit remembers the theme under the path where the visit began. Any page may be next.
  const themeKey = (/** @type {string} */ path) => `stActiveTheme-${path}-v2`;
  const first = new URL(performance.getEntriesByType("navigation")[0].name).pathname;
  window.onpagehide = () => {
    const theme = localStorage.getItem(themeKey(first));
    if (theme) for (const path of paths) localStorage.setItem(themeKey(path), theme);
  };
}
