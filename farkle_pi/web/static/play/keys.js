// Letter keys that play the game, or that have a screen reader say something about it.

import { box } from "../shared/box.js";
import { openDialog } from "../shared/dialog.js";
import { make } from "../shared/dom.js";
import { say } from "../shared/messages.js";
import { moverOf, scoreOf, whoseTurn } from "../shared/words.js";
import {
  bankAction,
  enterAction,
  fixAction,
  mainAction,
  mayChooseKeep,
  undoAction,
} from "./actions.js";
import { chooseNextKeep } from "./keep.js";
import { leave, openMore } from "./more.js";

/** @import { Action } from "./actions.js" */
/** @import { State } from "../types.js" */

/** @param {State} state */
function sayScores({ board }) {
  say(`${board.seats.map((seat) => `${seat.name} ${scoreOf(seat)}`).join(", ")}.`);
}

/**
 * A device that has no seat of its own speaks for whoever is to play.
 * @param {State} state
 */
function sayMyScore(state) {
  const mine = state.board.seats.find(({ name }) => box.me && name === box.me.seat);
  const seat = mine || moverOf(state.board);
  if (seat) say(`${seat.name} has banked ${scoreOf(seat)}.`);
  else sayScores(state);
}

/** @param {State} state */
function sayWhoIsPlaying({ board, conditions }) {
  const names = board.seats.map(({ name }) => name).join(", ");
  say(`Playing: ${names}. Rules: ${board.rules.name}. ${conditions.join(" ")}`);
}

/** @type {(action: (state: State) => Action) => (state: State) => void} */
const pressing = (action) => (state) => {
  const { label, act } = action(state);
  if (act) act();
  else say(`${label}: not now.`);
};

/** Open More, with the list of keys as one of its items. */
export const openMoreWithKeys = () => openMore([["Keyboard keys", openKeyList, true]]);

/** @type {Record<string, [string, (state: State) => unknown]>} */
const KEYS = {
  r: ["Throw, or whatever the main button says", pressing(mainAction)],
  k: ["Bank", pressing(bankAction)],
  n: ["Choose the next keep", (state) => mayChooseKeep(state) && chooseNextKeep(state)],
  u: ["Undo", pressing(undoAction)],
  f: ["Fix the last throw", pressing(fixAction)],
  e: ["Enter a throw or points", pressing(enterAction)],
  m: ["More", openMoreWithKeys],
  q: ["Leave the game", leave],
  t: ["Say whose turn it is", ({ board }) => say(whoseTurn(board))],
  s: ["Say the scores", sayScores],
  c: ["Say the turn's points", ({ board }) => say(`${board.worth} points this turn.`)],
  b: ["Say my banked score", sayMyScore],
  w: ["Say who is playing, and by which rules", sayWhoIsPlaying],
  "?": ["Show this list", openKeyList],
};

function openKeyList() {
  const rows = () =>
    Object.entries(KEYS).map(([key, [does]]) =>
      make("div", {}, make("dt", {}, key.toUpperCase()), make("dd", {}, does)),
    );
  openDialog({ title: "Keys", content: () => [make("dl", { class: "keys" }, rows())] });
}

/**
 * Act on a key that was pressed while the game is on the screen.
 * @param {KeyboardEvent} event
 */
export function onGameKey(event) {
  const entry = KEYS[event.key.toLowerCase()];
  const isTyping = /** @type {Element} */ (event.target).matches("input, select, textarea");
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (!entry || !box.state || isTyping || isShortcut || event.repeat) return;
  if (document.querySelector("dialog[open]")) return;
  event.preventDefault();
  entry[1](box.state);
}
