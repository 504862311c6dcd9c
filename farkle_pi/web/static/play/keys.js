// Letter keys that play the game, or that have a screen reader say something about it.

import { openScoreSheet } from "../history/sheet.js";
import { mySeat } from "../shared/box.js";
import { keyHandler } from "../shared/keys.js";
import { say } from "../shared/messages.js";
import { repeatThrow } from "../shared/sound.js";
import { moverOf, scoreOf, turnPoints, whoseTurn } from "../shared/words.js";
import {
  bankAction,
  enterAction,
  fixAction,
  mainAction,
  mayChooseKeep,
  undoAction,
} from "./actions.js";
import { chooseNextKeep } from "./keep.js";
import { openMore } from "./more.js";
import { leave } from "./people.js";

/** @import { Action } from "./actions.js" */
/** @import { State } from "../types.js" */

/**
 * A device that has no seat of its own speaks for whoever is to play.
 * @param {State} state
 */
const speaksFor = ({ board }) => mySeat() || moverOf(board);

/** @param {State} state */
function sayScores({ board }) {
  say(`${board.seats.map((seat) => `${seat.name} ${scoreOf(seat)}`).join(", ")}.`);
}

/** @param {State} state */
function sayMyScore(state) {
  const seat = speaksFor(state);
  if (seat) say(`${seat.name} has banked ${scoreOf(seat)}.`);
  else sayScores(state);
}

/** @param {State} state */
function sayWhoIsPlaying({ board, conditions }) {
  const names = board.seats.map(({ name }) => name).join(", ");
  say(`Playing: ${names}. Rules: ${board.rules.name}. ${conditions.join(" ")}`);
}

/** @param {State} state */
function leaveTheGame(state) {
  const seat = speaksFor(state);
  if (seat) leave(seat);
}

/** @type {(action: (state: State) => Action) => (state: State) => void} */
const pressing = (action) => (state) => {
  const { label, act } = action(state);
  if (act) act();
  else say(`${label}: not now.`);
};

/** Open More, with the list of keys as one of its items. */
export const openMoreWithKeys = () => openMore([["Keyboard keys", keys.openList, true]]);

const keys = keyHandler({
  R: ["Throw, or whatever the main button says", pressing(mainAction)],
  K: ["Bank", pressing(bankAction)],
  N: ["Choose the next keep", (state) => mayChooseKeep(state) && chooseNextKeep(state)],
  U: ["Undo", pressing(undoAction)],
  F: ["Fix the last throw", pressing(fixAction)],
  E: ["Enter a throw or points", pressing(enterAction)],
  H: ["Open the score sheet", openScoreSheet],
  M: ["More", openMoreWithKeys],
  Q: ["Leave the game", leaveTheGame],
  D: ["Repeat the last throw", repeatThrow],
  T: ["Say whose turn it is", ({ board }) => say(whoseTurn(board))],
  S: ["Say the scores", sayScores],
  C: ["Say the turn's points", (state) => say(`${turnPoints(state)} points this turn.`)],
  B: ["Say my banked score", sayMyScore],
  W: ["Say who is playing, and by which rules", sayWhoIsPlaying],
});

export const onGameKey = keys.onKey;
