// The keys that turn a page, as a keyboard or a clicker sends them. They press the buttons on screen.

/** @type {Record<string, string>} */
const TURNS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };
const OWN_KEYS = `textarea, input:not([type=radio], [type=checkbox]), [role=slider], [role=application],
  [role=listbox], [role=menu], [role=dialog], [data-testid=stDataFrame]`;
const CHOICES = "[role=radiogroup], [role=toolbar], [data-testid=stButtonGroup]";

export default function () {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  let isTabbing = false;

  /** @param {KeyboardEvent} event */
  function turn(event) {
    isTabbing ||= event.key === "Tab";
    const [way, target] = [TURNS[event.key], /** @type {Element} */ (event.target)];
    if (!way || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // Someone who tabbed to a row of choices needs the arrows to move along it.
    if (target.closest(OWN_KEYS) || (isTabbing && event.key.startsWith("Arrow") && target.closest(CHOICES))) return;
    const button = document.querySelector(`:is(.st-key-talk_${way}, .st-key-${way}) button`);
    if (!(button instanceof HTMLElement)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) button.click();
  }

  // In a talk, a control that the mouse has let go of gives the keys back to the clicker.
  function release() {
    isTabbing = false;
    const held = document.activeElement?.closest("[data-testid=stSlider], .sl-view");
    if (document.querySelector(".st-key-talk_bar") && (held || document.querySelector("[role=option]:hover"))) {
      setTimeout(() => /** @type {HTMLElement} */ (document.activeElement).blur(), 50);
    }
  }

  window.addEventListener("keydown", turn, options);
  window.addEventListener("pointerup", release, options);
  return () => listening.abort();
}
