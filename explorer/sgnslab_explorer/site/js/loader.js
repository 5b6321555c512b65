// The script of index.html, which browsers and hosts keep for long. So it holds nothing of the site,
// and asks past every cache which folder does. It is a classic script.

/** @param {string} src */
const load = (src) => document.head.append(Object.assign(document.createElement("script"), { src }));
const sgnslabFindSite = () => load(`sgnslab-latest.js?${Date.now()}`);
let opened = "";

/** What sgnslab-latest.js calls. @param {string} folder */
function sgnslabLatest(folder) {
  if (!opened) load(`${folder}/site.js`);
  else if (opened !== folder) location.reload();
  opened = folder;
}

Object.assign(window, { sgnslabFindSite, sgnslabLatest });
sgnslabFindSite();
