// The app as a host of live views. A change shows in every view of the page at once, and goes to
// Python when its gesture ends. It is laid over Python's state until Python has seen it.

/** @typedef {{view: any, component: any}} Host */

const RESEND_AFTER = 5000; // milliseconds

/** @param {(parent: Element, report: (changes: object, final: boolean) => void, ask: (requests: object[]) => void) => any} mount */
function hostOf(mount) {
  /** @type {Map<Element, Host>} */
  const hosts = new Map();
  /** @type {Map<string, {value: unknown, serial: number}>} */
  const changed = new Map();
  let serial = 0;
  let resending = 0;

  /** @param {Host} host */
  function show({ view, component: { data } }) {
    const unseen = [...changed].filter(([name, change]) => change.serial > data.seen && data.follows.includes(name));
    const isDragged = unseen.some(([, change]) => change.serial === Infinity);
    const values = Object.fromEntries(unseen.map(([name, { value }]) => [name, value]));
    view.show(data.view, { ...data.state, ...values, isDragged });
  }

  /** @param {Host} host @param {object} changes @param {boolean} final */
  function report(host, changes, final) {
    serial = Math.max(serial + 1, host.component.data.seen + 1);
    for (const [name, value] of Object.entries(changes)) {
      changed.set(name, { value, serial: final ? serial : Infinity });
    }
    hosts.forEach(show);
    if (final) send(host);
  }

  /** Streamlit may pass on only the last of two quick changes, so each brings those before it. @param {Host} host */
  function send(host) {
    const { data, setStateValue, parentElement } = host.component;
    const ended = [...changed].filter(([, change]) => change.serial > data.seen && change.serial <= serial);
    if (!ended.length) return;
    // A change can be lost around a restart of the server. Its time makes a repeat count as new.
    const timed = ended.map(([name, change]) => [name, { ...change, time: Date.now() }]);
    setStateValue("changes", Object.fromEntries(timed));
    window.clearTimeout(resending);
    resending = window.setTimeout(() => parentElement.isConnected && send(host), RESEND_AFTER);
  }

  /** Python sends a new board's parts unasked, and says which are still to come. @param {Host} host @param {any[]} requests */
  function ask({ component: { data, setStateValue } }, requests) {
    if (!requests.length || !requests.every(({ key }) => key in data.replies)) setStateValue("requests", requests);
  }

  return (/** @type {any} */ component) => {
    const { parentElement, data } = component;
    for (const [element, { view }] of hosts) {
      if (element.isConnected || element === parentElement) continue;
      view.remove();
      hosts.delete(element);
    }
    const isNew = !hosts.has(parentElement);
    const host = hosts.get(parentElement) ?? { view: undefined, component };
    host.view ??= mount(
      parentElement,
      (changes, final) => report(host, changes, final),
      (requests) => ask(host, requests),
    );
    host.component = component;
    hosts.set(parentElement, host);
    host.view.receive(data.replies ?? {});
    show(host);
    // A press that came while a talk was turning to another page went to a pager that has gone.
    if (isNew && data.follows.includes("beat")) send(host);
    const seen = Math.min(data.seen, ...[...hosts.values()].map((each) => each.component.data.seen));
    for (const [name, change] of changed) if (change.serial <= seen) changed.delete(name);
  };
}

/** Take over from the list in which views wait for this script. @param {() => Parameters<typeof hostOf>[0]} begin */
export function start(begin) {
  const page = /** @type {any} */ (window);
  const waiting = page.sgnslabViews ?? [];
  if (!Array.isArray(waiting)) return;
  page.sgnslabViews = { push: hostOf(begin()) };
  waiting.forEach(page.sgnslabViews.push);
}
