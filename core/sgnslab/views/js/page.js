// What a host that owns a whole page needs: views, the keys that turn pages, and definitions.

import { mount } from "./mount.js";
import { turnWithKeys } from "./pager.js";
import { explainTerms } from "./terms.js";

/** Call it once. @param {import("./terms.js").Glossary} glossary */
export function start(glossary) {
  turnWithKeys();
  explainTerms(glossary);
  return mount;
}
