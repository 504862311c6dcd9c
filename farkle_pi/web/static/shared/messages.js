// Short messages: a reason why something was refused, a notice, and words for a screen reader.

import { make, render } from "./dom.js";

const SHORTEST_STAY = 2500; // milliseconds
const STAY_A_LETTER = 70;

/** @type {Map<Element, number>} */
const timers = new Map();
let timesWritten = 0;
/** @type {{words: string, element: Element | null, at: number}} */
let lastSaid = { words: "", element: null, at: 0 };

/**
 * The element of the dialog that is on top, or else the page's. Behind a dialog nothing is heard.
 * @param {string} inDialog A selector.
 * @param {string} id
 */
function region(inDialog, id) {
  const found = Array.from(document.querySelectorAll(`dialog[open] ${inDialog}`)).pop();
  return found || document.getElementById(id);
}

/**
 * Put words in a live region, in a new element, so that the same words are heard a second time.
 * @type {(element: Element | null, words: string) => void}
 */
function write(element, words) {
  timesWritten += 1;
  if (element) render(element, words ? [make("span", { "data-key": timesWritten }, words)] : []);
}

/** @type {(element: Element | null, text: string, least: number) => void} */
function showBriefly(element, text, least) {
  write(element, text);
  if (!element || element.closest("dialog")) return;
  clearTimeout(timers.get(element));
  const stay = Math.max(least, STAY_A_LETTER * text.length);
  timers.set(
    element,
    setTimeout(() => write(element, ""), stay),
  );
}

/**
 * Say why something did not work: in the dialog that is on top, or else in the page's #error.
 * @param {string} reason An empty one clears the last.
 */
export function showError(reason) {
  showBriefly(region(".dialog-top .problem", "error"), reason, 2 * SHORTEST_STAY);
}

/**
 * Show a few words for a moment, in the page's #notice.
 * @param {string} text
 * @param {boolean} [isSaid] Whether a screen reader hears it in another way.
 */
export function showNotice(text, isSaid = false) {
  const notice = document.getElementById("notice");
  if (notice) notice.setAttribute("aria-live", isSaid ? "off" : "polite");
  showBriefly(notice, text, SHORTEST_STAY);
}

/**
 * Have a screen reader say these words, even if it has just said the same.
 * @param {string} words
 */
export function say(words) {
  lastSaid = { words, element: region(".said", "said"), at: Date.now() };
  write(lastSaid.element, words);
}

/** Call it when a dialog has gone. What was said in it a moment ago may not have been heard. */
export function sayAgainIfCutOff() {
  const { words, element, at } = lastSaid;
  if (element && !element.isConnected && Date.now() - at < SHORTEST_STAY) say(words);
}
