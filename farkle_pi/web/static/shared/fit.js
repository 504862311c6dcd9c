// Makes a layout fit its screen, whatever the players, the language or the size of the text.

const LEVELS = ["1", "2", "3", "4"];

/** @param {Element} element */
const overflows = (element) =>
  element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;

/**
 * Add levels to an element's `data-tight`, as in "1 2", until its content fits. The style sheets
 * say what gives way at each level. What still does not fit scrolls, and is never cut off.
 * @param {Element} element
 */
export function fit(element) {
  for (let count = 0; count <= LEVELS.length; count++) {
    element.setAttribute("data-tight", LEVELS.slice(0, count).join(" "));
    if (!overflows(element)) return;
  }
}
