// Keeps the tokens of this tab's uploads through a reload. Session storage ends with the tab, so
// the next person at a shared computer does not get them.
const KEY = "sgnslab-corpora";

/** @param {{data: {tokens: string[], restored: boolean}, setStateValue: Function}} component */
export default function ({ data: { tokens, restored }, setStateValue }) {
  let all;
  try {
    all = [...new Set([...JSON.parse(sessionStorage.getItem(KEY) ?? "[]"), ...tokens])];
    // Once Python has seen the list, it has dropped the uploads that the server no longer has.
    sessionStorage.setItem(KEY, JSON.stringify(restored ? tokens : all));
  } catch {
    return; // the browser is set to store nothing
  }
  if (!restored && all.length > tokens.length) setStateValue("tokens", all);
}
