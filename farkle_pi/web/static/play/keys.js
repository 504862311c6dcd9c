// Letter keys that play the game, or that have a screen reader say something about it.

import { openScoreSheet } from "../history/sheet.js";
import { mySeat } from "../shared/box.js";
import { keyHandler } from "../shared/keys.js";
import { say } from "../shared/messages.js";
import { repeatThrow } from "../shared/sound.js";
import {
  _,
  meaning,
  moverOf,
  named,
  plural,
  scoreOf,
  turnPoints,
  whoseTurn,
} from "../shared/words.js";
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
  say(`${board.seats.map((seat) => `${named(seat.name)} ${scoreOf(seat)}`).join(", ")}.`);
}

/** @param {State} state */
function sayMyScore(state) {
  const seat = speaksFor(state);
  if (seat)
    say(_("{name} has banked {points}.", { name: named(seat.name), points: scoreOf(seat) }));
  else sayScores(state);
}

/** @param {State} state */
function sayWhoIsPlaying({ board, conditions }) {
  const names = board.seats.map(({ name }) => named(name)).join(", ");
  const rules = _("Rules: {name}.", { name: named(board.rules.name) });
  say([_("Playing: {names}.", { names }), rules, ...conditions].join(" "));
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
  else say(_("{button}: not now.", { button: label }));
};

/** Open More, with the list of keys as one of its items. */
export const openMoreWithKeys = () => openMore([[_("Keyboard keys"), keys.openList, true]]);

const keys = keyHandler(() => ({
  R: [_("Throw, or whatever the main button says"), pressing(mainAction)],
  K: [meaning("button", "Bank"), pressing(bankAction)],
  N: [_("Choose the next keep"), (state) => mayChooseKeep(state) && chooseNextKeep(state)],
  U: [meaning("tool", "Undo"), pressing(undoAction)],
  F: [_("Fix the last throw"), pressing(fixAction)],
  E: [_("Enter a throw or points"), pressing(enterAction)],
  H: [_("Open the score sheet"), openScoreSheet],
  M: [meaning("tool", "More"), openMoreWithKeys],
  Q: [_("Leave the game"), leaveTheGame],
  D: [_("Repeat the last throw"), repeatThrow],
  T: [_("Say whose turn it is"), ({ board }) => say(whoseTurn(board))],
  S: [_("Say the scores"), sayScores],
  C: [
    _("Say the turn's points"),
    (state) =>
      say(plural("{count} point this turn.", "{count} points this turn.", turnPoints(state))),
  ],
  B: [_("Say my banked score"), sayMyScore],
  W: [_("Say who is playing, and by which rules"), sayWhoIsPlaying],
}));

export const onGameKey = keys.onKey;
