// Makes a double tap count once, even when the first tap has changed what is under the finger.

const DOUBLE_TAP_WITHIN = 350; // milliseconds
const SAME_PLACE_WITHIN = 24; // pixels

/** @type {{button: Element, event: MouseEvent, inDialog: boolean} | null} */
let last = null;

/** @type {(button: Element, event: MouseEvent) => boolean} */
function isSecondTap(button, event) {
  if (!last || event.timeStamp - last.event.timeStamp > DOUBLE_TAP_WITHIN) return false;
  if (button === last.button) return !button.hasAttribute("data-repeats");
  const moved = Math.hypot(event.clientX - last.event.clientX, event.clientY - last.event.clientY);
  const fellThrough = last.inDialog && !button.closest("dialog");
  return fellThrough && moved < SAME_PLACE_WITHIN;
}

/** @param {MouseEvent} event */
function onClick(event) {
  const button = /** @type {Element} */ (event.target).closest("button");
  const byKeyboard = event.detail === 0;
  if (!button || byKeyboard) return;
  if (isSecondTap(button, event)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = { button, event, inDialog: Boolean(button.closest("dialog")) };
  }
}

/** Start to ignore the second half of each double tap. */
export function ignoreDoubleTaps() {
  document.addEventListener("click", onClick, true);
}
