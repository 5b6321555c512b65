// A plain page as the host of the live views. The address decides all that it shows.

import { button, element, write } from "../../../../core/sgnslab/views/js/dom.js";
import { start } from "../../../../core/sgnslab/views/js/page.js";
import { Link } from "./link.js";
import { PAGES } from "./pages.js";
import { Parts } from "./parts.js";
import { enlarge } from "./slide.js";

/** @import {Page} from "./pages.js" */

const LEAST_HEIGHT = 400;
const PREFERS_DARK = matchMedia("(prefers-color-scheme: dark)");

/** @param {Record<string, any>} loaded  the parts that came with the page @param {string} folder  of the others */
export function open(loaded, folder) {
  const parts = new Parts(loaded, folder, render);
  const { site } = parts;
  const { words } = site;
  let link = new Link(location.hash, site);
  /** @type {Page} */
  let page;
  /** @type {import("../../../../core/sgnslab/views/js/types.js").Request[]} */
  let lacking = [];

  const tabs = Object.entries(site.pages).map(([name, title]) => element("a", { "data-page": name }, title));
  const talks = Object.keys(site.talks);
  const options = [words.present, ...talks.map((name) => site.talks[name].title)];
  const menu = element(
    "select",
    { "aria-label": words.present },
    ...options.map((text) => element("option", {}, text)),
  );
  const exit = button(words.exit, words.exit, () => go({ present: "", talk: "", beat: "" }));
  const theme = button(words.theme, words.theme, () => {
    go({ theme: document.documentElement.dataset.theme === "dark" ? "light" : "dark" });
  });
  const [pagerPlace, viewPlace] = [element("div", { class: "pager" }), element("div")];
  const [heading, lead] = [element("h1"), element("p", { class: "lead" })];
  const notice = element("p", { class: "notice", role: "status" });
  const bar = [element("b", {}, site.title), element("nav", {}, ...tabs), pagerPlace, menu, exit, theme];
  const main = element("main", {}, viewPlace);
  const footer = element("footer");
  const frame = [element("header", { class: "bar" }, ...bar), heading, lead, notice, main, footer];
  document.title = site.title;
  document.head.append(element("style", {}, site.style));
  document.body.append(element("div", { class: "frame" }, ...frame));

  const mount = start(site.glossary);
  const view = mount(
    viewPlace,
    (changes, final) => {
      if (!final) return;
      if (link.page === "map" && changes.words) link.page = "explore"; // where the heatmaps are
      go(Object.fromEntries(Object.entries(changes).map(([name, value]) => [page.names?.[name] ?? name, value])));
    },
    (requests) => {
      lacking = requests;
      queueMicrotask(reply);
    },
  );

  function reply() {
    const replies = page.stored?.replies(lacking.filter(({ series }) => series === page.data.series)) ?? {};
    lacking = lacking.filter(({ key }) => !(key in replies));
    view.receive(replies);
  }

  /** @type {ReturnType<typeof mount> | undefined} */
  let pager;

  /** @param {Record<string, unknown>} changes */
  function go(changes) {
    for (const [name, value] of Object.entries(changes)) link.set(name, value);
    const isCamera = (/** @type {string} */ name) => site.parameters[name]?.kind === "camera";
    follow(Object.keys(changes).every(isCamera));
  }

  /** Show the link, and put it in the address. A frame's entries would be its page's, so it adds none. */
  function follow(replaces = false) {
    const isNew = !replaces && parent === window && link.to() !== new Link(location.hash, site).to();
    history[isNew ? "pushState" : "replaceState"](null, "", link.to());
    parts.forgetFailures();
    render();
  }

  /** @param {number} beat */
  function turnTo(beat) {
    link.turnTo(beat);
    follow();
  }

  function render() {
    link.notices.clear();
    const isTalk = link.get("present");
    const zoom = enlarge(innerWidth, isTalk);
    document.documentElement.dataset.theme = link.get("theme") || (PREFERS_DARK.matches ? "dark" : "light");
    document.body.className = isTalk ? "talk" : link.get("embed") ? "embedded" : "";
    if (!Object.hasOwn(PAGES, link.page)) {
      link.notice("not_valid", { name: "page", text: link.page.slice(0, 40), shown: site.pages.explore });
    }
    page = (Object.hasOwn(PAGES, link.page) ? PAGES[link.page] : PAGES.explore)(parts, link);
    if (parts.failed.size) link.notice("not_loaded");
    for (const tab of tabs) {
      tab.href = link.to(tab.dataset.page);
      tab.ariaCurrent = tab.dataset.page === link.page ? "page" : null;
    }
    write(heading, page.heading ?? "");
    write(lead, page.lead ?? "");
    write(notice, [...link.notices].join(" "));
    write(footer, page.footer ?? "");
    pagerPlace.hidden = exit.hidden = !isTalk;
    showPager(isTalk);
    const room = innerHeight / zoom - main.offsetTop - (page.under ?? 0) - (isTalk ? 6 : 16);
    showView(room);
    if (document.body.className !== "embedded" || innerWidth < 600) return;
    // In a narrow frame the controls take another line, and the figure gives way.
    const excess = viewPlace.getBoundingClientRect().bottom + 8 - innerHeight;
    if (excess > 0) showView(room - excess);
  }

  /** @param {number} height */
  function showView(height) {
    page.data = { ...page.data, height: Math.max(Math.floor(height), LEAST_HEIGHT) };
    view.show(page.data, page.state);
    reply();
  }

  /** @param {boolean} isTalk */
  function showPager(isTalk) {
    if (!isTalk) pager?.remove();
    pager = isTalk ? (pager ?? mount(pagerPlace, ({ beat }) => turnTo(Number(beat)))) : undefined;
    const data = { ...site.view, kind: "pager", details: link.plan.pages };
    pager?.show(data, /** @type {any} */ ({ beat: link.beat }));
  }

  menu.onchange = () => {
    link.begin(talks[menu.selectedIndex - 1]);
    menu.selectedIndex = 0;
    follow();
  };
  PREFERS_DARK.onchange = render;
  addEventListener("hashchange", () => {
    link = new Link(location.hash, site);
    follow(true);
  });
  addEventListener("online", () => follow(true));
  // A phone's address bar and keyboard change only the height, and the page should not jump for them.
  let width = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth !== width || width > 700) render();
    width = innerWidth;
  });
  render();
}
