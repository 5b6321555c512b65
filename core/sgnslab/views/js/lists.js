// Lists of words as one line of text. A word that holds a space goes in quotes, as in links.py.

const IN_A_LINK = /"((?:[^"]|"")+)"(?!\S)|(\S+)/g;
// People also part words by commas, and write an analogy as "a : b :: c : ?".
export const AS_TYPED = /["“]((?:[^"”]|""|”(?![\s,:?]|$))+)["”](?![^\s,:?])|((?:[^\s,:?]|,(?=\d))+)/g;

/** @param {string} text */
export function splitWords(text, pattern = IN_A_LINK) {
  return [...text.matchAll(pattern)].map(([, quoted, bare]) => bare ?? quoted.replaceAll('""', '"'));
}

/** @param {unknown[]} words */
export function joinWords(words) {
  return words.map((word) => (/[\s",:?]/.test(`${word}`) ? `"${`${word}`.replaceAll('"', '""')}"` : word)).join(" ");
}
