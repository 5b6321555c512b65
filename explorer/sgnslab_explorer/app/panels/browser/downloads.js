// Saves each file that Python sends, once, and says so.

import { download } from "../../../../../core/sgnslab/views/js/saving.js";

/** @param {{data: Record<string, string[]>, setStateValue: Function}} component */
export function connect({ data, setStateValue }) {
  const page = /** @type {any} */ (window);
  page.sgnslabSaved ??= new Set();
  for (const [order, [name, content]] of Object.entries(data)) {
    if (page.sgnslabSaved.has(order)) continue;
    page.sgnslabSaved.add(order);
    download(name, new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))]));
  }
  setStateValue("saved", Object.keys(data));
}
