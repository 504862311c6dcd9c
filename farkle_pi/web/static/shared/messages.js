// Short messages: a reason why something was refused, a notice, and words for a screen reader.

import { make, render } from "./dom.js";

const ERROR_STAYS = 5000; // milliseconds
const NOTICE_STAYS = 2500;

/** @type {Map<HTMLElement, number>} */
const timers = new Map();

/**
 * @param {string} id
 * @param {string} text
 * @param {number} milliseconds
 */
function showFor(id, text, milliseconds) {
  const element = document.getElementById(id);
  if (!element) return;
  element.textContent = text;
  clearTimeout(timers.get(element));
  const timer = setTimeout(() => (element.textContent = ""), milliseconds);
  timers.set(element, timer);
}

/**
 * Say why something did not work: in the dialog that is on top, or else in the page's #error.
 * @param {string} reason An empty one clears the last.
 */
export function showError(reason) {
  const inDialog = Array.from(document.querySelectorAll("dialog[open] .problem")).pop();
  if (inDialog) inDialog.textContent = reason;
  else showFor("error", reason, ERROR_STAYS);
}

/**
 * Show a few words for a moment, in the page's #notice.
 * @param {string} text
 */
export function showNotice(text) {
  showFor("notice", text, NOTICE_STAYS);
}

let timesSaid = 0;

/**
 * Have a screen reader say these words, even if it has just said the same.
 * @param {string} words
 */
export function say(words) {
  const region = document.getElementById("said");
  timesSaid += 1;
  if (region) render(region, make("span", { "data-key": timesSaid }, words));
}
