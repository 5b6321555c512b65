// Keeps the browser's history true: every entry is a whole view, and Back returns to it.

/** @param {{data: {paths: string[]}}} component */
export default function ({ data: { paths } }) {
  // The query is read when a visit begins, so Back and Forward begin one.
  window.onpopstate = () => window.location.reload();

  // Streamlit drops the query on a change of page, and the next run writes it again. That would
  // leave an entry with no settings between the two pages.
  history.pushState = (state, title, address) => {
    const to = new URL(address ?? "", location.href);
    if (to.pathname !== location.pathname && !to.search) to.search = location.search;
    if (to.href !== location.href) History.prototype.pushState.call(history, state, title, to);
  };

  // Streamlit remembers the theme under the path where the visit began. Any page may be next.
  const themeKey = (/** @type {string} */ path) => `stActiveTheme-${path}-v2`;
  const first = new URL(performance.getEntriesByType("navigation")[0].name).pathname;
  window.onpagehide = () => {
    const theme = localStorage.getItem(themeKey(first));
    if (theme) for (const path of paths) localStorage.setItem(themeKey(path), theme);
  };
}
