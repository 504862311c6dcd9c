// Makes a tap count only for what was on the screen when it began.
//
// A control is fresh for a moment after it appears, moves, changes its meaning or is tapped, and a
// fresh control ignores taps. The keyboard is never held up. A control can have these attributes:
//   data-means      Its meaning, if that is not its label. Use it where a label counts as you type.
//   data-repeats    Two quick taps on it are two taps, as on a keypad.
//   data-waits      It stays fresh for longer, because it appears under a finger and does much.
//   data-unguarded  It is dragged, not tapped.

const MOMENT = 500; // milliseconds
const LONG_MOMENT = 1200;
const MOVED_BY = 12; // pixels
const CONTROLS = "button:not([data-unguarded]), a[href], summary, select, [type=checkbox]";

/** @typedef {{meaning: string, area: DOMRect, freshUntil: number}} Seen */

/** @type {Map<Element, Seen>} The controls that can be tapped now. */
let onScreen = new Map();
/** @type {{control: Element | null, meaning: string, counts: boolean} | null} */
let tap = null;
let timer = 0;

/** @param {Element} control */
function meaningOf(control) {
  const label = control.getAttribute("aria-label") || control.textContent;
  return control.getAttribute("data-means") || label || "";
}

/** @type {(before: DOMRect, now: DOMRect) => boolean} */
function hasMoved(before, now) {
  const across = (now.left + now.right - before.left - before.right) / 2;
  const down = (now.top + now.bottom - before.top - before.bottom) / 2;
  return Math.hypot(across, down) > MOVED_BY;
}

/** Mark the fresh controls. The style sheet keeps the pointer off them, so no list drops down. */
function markFresh() {
  const now = performance.now();
  let next = Infinity;
  onScreen.forEach(({ freshUntil }, control) => {
    if (freshUntil <= now) return control.removeAttribute("data-fresh");
    control.setAttribute("data-fresh", "");
    next = Math.min(next, freshUntil);
  });
  clearTimeout(timer);
  if (next < Infinity) timer = setTimeout(markFresh, next - now);
}

/** @param {boolean} [wasScrolled] Whoever scrolls knows that everything moves. */
function survey(wasScrolled) {
  const topmost = Array.from(document.querySelectorAll("dialog[open]")).pop() || document.body;
  const before = onScreen;
  onScreen = new Map();
  for (const control of Array.from(topmost.querySelectorAll(CONTROLS))) {
    const area = control.getBoundingClientRect();
    if (!area.width) continue;
    const meaning = meaningOf(control);
    const old = before.get(control);
    const moment = control.hasAttribute("data-waits") ? LONG_MOMENT : MOMENT;
    const freshUntil =
      old && old.meaning === meaning && (wasScrolled || !hasMoved(old.area, area))
        ? old.freshUntil
        : performance.now() + moment;
    onScreen.set(control, { meaning, area, freshUntil });
  }
  markFresh();
}

/** @param {Event} event */
function controlOf(event) {
  const target = /** @type {Element} */ (event.target);
  const label = target.closest("label");
  return target.closest(CONTROLS) || (label && label.control);
}

/**
 * Whether this control is what the eye sees there. Others can scroll beneath a pinned one.
 * @type {(control: Element, x: number, y: number) => boolean}
 */
function isOnTop(control, x, y) {
  onScreen.forEach((_, each) => each.removeAttribute("data-fresh")); // So that they can be hit.
  const top = document.elementFromPoint(x, y);
  markFresh();
  return control.contains(top);
}

/** @param {MouseEvent} event */
function beginTap(event) {
  const { clientX: x, clientY: y, timeStamp } = event;
  const control = controlOf(event);
  // A browser gives a tap that misses to a control nearby, so the place counts as well.
  const isAHit = control !== null && isOnTop(control, x, y);
  const isOnFresh = Array.from(onScreen).some(([each, { area, freshUntil }]) => {
    const isUnderFinger = x > area.left && x < area.right && y > area.top && y < area.bottom;
    return timeStamp < freshUntil && (each === control || (isUnderFinger && !isAHit));
  });
  tap = { control, meaning: control ? meaningOf(control) : "", counts: !isOnFresh };
  return tap;
}

/** @param {MouseEvent} event */
function endTap(event) {
  const isByKeyboard = event.detail === 0;
  if (isByKeyboard) return;
  const began = tap || beginTap(event); // Old browsers and some screen readers only click.
  const control = controlOf(event);
  const isTheSame = !control || (control === began.control && meaningOf(control) === began.meaning);
  if (!began.counts || !isTheSame) {
    event.preventDefault();
    event.stopPropagation();
  } else if (control && !control.hasAttribute("data-repeats")) {
    const seen = onScreen.get(control);
    if (seen) seen.freshUntil = performance.now() + MOMENT;
    markFresh();
  }
  // A label passes its click on to its switch before this, and that is still the same tap.
  setTimeout(() => tap === began && (tap = null));
}

/** Start to guard every control of the page, now and to come. */
export function guardTaps() {
  const attributeFilter = ["aria-label", "class", "data-means", "hidden", "open", "style"];
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter };
  new MutationObserver(() => survey()).observe(document.documentElement, changes);
  window.addEventListener("resize", () => survey());
  document.addEventListener("load", () => survey(), true); // A picture pushes things aside.
  document.addEventListener("scroll", () => survey(true), true);
  document.addEventListener("pointerdown", beginTap, true);
  document.addEventListener("click", endTap, true);
  survey();
}
