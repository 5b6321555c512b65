// Typed sentences as tokens, by the rules of text/tokenizer.py. A test holds the two together.

const RUN = String.raw`[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}]|\u200c|\u200d)*`;
const WORD = new RegExp(String.raw`${RUN}(?:(?:['_]|(?<=\d)[.,](?=\d))${RUN})*`, "gu");
const SCRIPTS = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"];
const UNSPACED = String.raw`[ー${SCRIPTS.map((name) => String.raw`\p{Script=${name}}`).join("")}]\p{M}*`;

/** The tokens of each line that has a pair. Where words have no spaces, each character is one. @param {string} text */
export function sentencesOf(text) {
  const plain = text.toLowerCase().normalize("NFC").replace(/[’‘ʼ]/g, "'");
  const isUnspaced = new RegExp(`(?:${UNSPACED}){5}`, "u").test(plain);
  const spaced = isUnspaced ? plain.replace(new RegExp(UNSPACED, "gu"), " $& ") : plain;
  return spaced
    .split("\n")
    .map((line) => [...(line.match(WORD) ?? [])])
    .filter((tokens) => tokens.length > 1);
}

/** The `most` commonest words, in the order in which they first appear. @param {string[][]} sentences @param {number} most */
export function vocabularyOf(sentences, most) {
  /** @type {Map<string, number>} */
  const tally = new Map();
  for (const word of sentences.flat()) tally.set(word, (tally.get(word) ?? 0) + 1);
  const kept = [...tally.keys()].sort((a, b) => (tally.get(b) ?? 0) - (tally.get(a) ?? 0)).slice(0, most);
  return { words: [...tally.keys()].filter((word) => kept.includes(word)), all: tally.size };
}
