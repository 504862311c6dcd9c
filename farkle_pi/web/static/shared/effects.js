// Marks what has just happened: with an animation, a tune, speech or a notice.

import { box, isOnline, onChange } from "./box.js";
import { byId, make, placed } from "./dom.js";
import { say, showError, showNotice } from "./messages.js";
import { playTune, speak } from "./sound.js";
import { _, signed, titled, withShortNames } from "./words.js";

/** @import { GameEvent } from "../types.js" */

const SPLASH_STAYS = 1500; // milliseconds
const CONFETTI_STAYS = 3500;
const SPLASH_TAKES = 0.9; // of the width, at most
const PIECES_OF_CONFETTI = 40;

/** @type {(element: HTMLElement, milliseconds: number) => void} */
function showBriefly(element, milliseconds) {
  byId("effects").append(element);
  setTimeout(() => element.remove(), milliseconds);
}

/**
 * Show a word, large, over the note under the dice.
 * @type {(kind: string, word: string) => void}
 */
function splash(kind, word) {
  const stage = document.querySelector(".stage");
  if (!stage) return;
  const { left, bottom, width } = stage.getBoundingClientRect();
  const style = { left: `${left}px`, bottom: `${innerHeight - bottom}px`, width: `${width}px` };
  document.querySelectorAll(".splash").forEach((older) => older.remove());
  const words = make("b", {}, word);
  showBriefly(make("p", { class: `splash ${kind}`, style }, words), SPLASH_STAYS);
  const share = (SPLASH_TAKES * width) / words.offsetWidth;
  if (share < 1) words.style.fontSize = `${share * parseFloat(getComputedStyle(words).fontSize)}px`;
}

function confetti() {
  const pieces = Array.from({ length: PIECES_OF_CONFETTI }, (_, index) => {
    const style = { ...placed(Math.random(), -0.05), animationDelay: `${Math.random()}s` };
    return make("i", { class: `colour-${index % 6}`, style });
  });
  showBriefly(make("div", { class: "confetti" }, pieces), CONFETTI_STAYS);
}

/** @type {Record<string, (event: GameEvent) => void>} */
const EFFECTS = {
  banked: ({ headline }) => splash("banked", signed(Number(headline))),
  farkle: () => splash("farkle", _("Farkle!")),
  "hot dice": () => splash("hot-dice", _("Hot dice!")),
  "last round": ({ text }) => showNotice(_("Last round! {text}", { text }), true),
  winner: confetti,
  promised: ({ text }) => showNotice(text, true),
  undone: ({ text }) => showNotice(text, true),
  note: ({ text }) => showNotice(text, true),
  // The camera's state has a place of its own, which is kept up to date.
  fault: ({ headline, text }) => headline !== "NO CAMERA" && showError(titled(headline, text)),
};

/** From now on, mark each event once. What happened while the page was away is passed over. */
export function markEvents() {
  /** @type {{event: number, said: number, full: number} | null} */
  let seen = null;
  onChange(() => {
    if (!isOnline() || !box.state) {
      seen = null;
      return;
    }
    const { board, events, said } = box.state;
    const before = seen;
    const lastEvent = Math.max(0, ...events.map(({ number }) => number));
    seen = { event: lastEvent, said: said.number, full: said.full_number };
    if (!before || before.full !== said.full_number) say(said.full);
    if (!before) return;
    if (before.said !== said.number) speak(said.words);
    for (const event of events.filter(({ number }) => number > before.event)) {
      const text = withShortNames(event.text, board);
      playTune(event.tune);
      if (EFFECTS[event.kind]) EFFECTS[event.kind]({ ...event, text });
    }
  });
}
