// The site's data, loaded on need. `parts.py` makes each part.

import { element } from "../../../../core/sgnslab/views/js/dom.js";

export class Parts {
  failed = new Set();
  #asked = new Set();

  /** @param {Record<string, any>} loaded @param {string} folder @param {() => void} onChange */
  constructor(loaded, folder, onChange) {
    this.loaded = loaded;
    this.site = loaded.site;
    this.folder = folder;
    this.onChange = onChange;
    /** @param {string} name @param {unknown} part */
    const sgnslabPart = (name, part) => {
      loaded[name] = part;
      onChange();
    };
    Object.assign(window, { sgnslabPart });
  }

  /** Let the parts that failed to load be asked for again. */
  forgetFailures() {
    for (const name of this.failed) this.#asked.delete(name);
    this.failed.clear();
  }

  /** A part if it is here. Otherwise it is fetched, once what can be drawn without it has been. @param {string} name */
  need(name) {
    if (name in this.loaded || this.#asked.has(name)) return this.loaded[name];
    this.#asked.add(name);
    const script = element("script", { src: `${this.folder}/${name}.js` });
    script.onerror = () => {
      this.failed.add(name);
      /** @type {any} */ (window).sgnslabFindSite(); // it may have been published anew
      this.onChange();
    };
    requestAnimationFrame(() => setTimeout(() => document.head.append(script)));
    return undefined;
  }
}
