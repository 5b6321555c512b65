// Saves each file that Python sends, once, and says so.

/** @param {{data: Record<string, string[]>, setStateValue: Function}} component */
export default function ({ data, setStateValue }) {
  const page = /** @type {any} */ (window);
  page.sgnslabSaved ??= new Set();
  for (const [order, [download, content]] of Object.entries(data)) {
    if (page.sgnslabSaved.has(order)) continue;
    page.sgnslabSaved.add(order);
    const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))]));
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  setStateValue("saved", Object.keys(data));
}
