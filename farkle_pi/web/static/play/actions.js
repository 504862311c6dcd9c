// What each of the buttons under the dice says and does, in each state of the game.

import { box, isOnline, isTable, mySeat } from "../shared/box.js";
import { choose } from "../shared/dialog.js";
import { showNotice } from "../shared/messages.js";
import { order, play } from "../shared/orders.js";
import { _, meaning, moverOf, plural, withShortNames } from "../shared/words.js";
import { isThrowing, throwInDemo } from "./demo.js";
import { openEntry } from "./entry.js";
import { openFix } from "./fix.js";
import { openPeople } from "./people.js";
import { takePhoto } from "./photo.js";

/** @import { State } from "../types.js" */

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {() => unknown} [act] Without it, the button does nothing now.
 * @property {boolean} [faint] It works, but it is not what the player should do next.
 * @property {boolean} [counts] Its label has a number that follows the choice of a keep.
 */

const NAME_IN_UNDO = 11; // letters

/**
 * Whether this device may play the turn that is on.
 * @param {State} state
 */
export function mayPlay({ board }) {
  const seat = mySeat();
  return isOnline() && (isTable() || Boolean(seat && seat.id === board.mover));
}

/**
 * Whether this device may choose the keep now.
 * @param {State} state
 */
export function mayChooseKeep(state) {
  const { board, turn } = state;
  const isHeldUp = turn.bots_turn || turn.question || turn.paused || isThrowing(state);
  return mayPlay(state) && board.keeps.length > 0 && !isHeldUp;
}

/** @param {string} button */
const press = (button) => () => play({ do: "press", button });

/** @param {State} state */
async function throwByBox({ step, board, turn }) {
  if (!turn.leftovers) return play({ do: "throw" });
  const { dice, points } = turn.leftovers;
  const choice = await choose(_("Which dice will you throw?"), [
    _("All {dice}, from 0", { dice: board.rules.dice }),
    plural(
      "The one that is left, from {points:,}",
      "The {count} that are left, from {points:,}",
      dice,
      { points },
    ),
  ]);
  return choice >= 0 && order({ do: "throw", piggyback: choice === 1 }, step);
}

/** @type {(state: State) => Action} */
function mainActionOfTable(state) {
  const { board, turn } = state;
  const mover = moverOf(board);
  // Translators: A large button, half a phone wide: about 14 letters. So are the others here.
  const label = plural("Throw {count} die", "Throw {count} dice", turn.to_throw);
  /** @param {() => unknown} act */
  const throwThem = (act) => ({ label, act, counts: true });
  if (turn.all_away) return { label: _("Who is back?"), act: openPeople };
  if (turn.paused) return { label: _("Play on"), act: () => order({ do: "resume" }) };
  if (!mover) return { label: _("Play again"), act: () => play({ do: "new game" }) };
  if (turn.question) return { label: _("Answer first") };
  if (turn.unsure) return { label: _("They are right"), act: press("ROLL") };
  if (turn.entered) return { label: _("Enter points"), act: () => openEntry(state, "points") };
  if (turn.bots_turn && mover.box_throws) {
    return { label: turn.waiting_for ? _("The bot waits") : _("The bot plays") };
  }
  if (mover.box_throws) return throwThem(() => throwByBox(state));
  if (isThrowing(state)) return { label: _("Throwing…") };
  if (box.me && box.me.demo) return throwThem(() => throwInDemo(state));
  if (turn.by_hand) return { label: _("Enter a throw"), act: () => openEntry(state, "throw") };
  if (board.keeps.length && !turn.bots_turn) return throwThem(press("ROLL"));
  return {
    label: _("Throw the dice"),
    act: () => showNotice(_("Throw real dice in the tray.")),
    faint: true,
  };
}

/** @type {(state: State) => Action} */
function bankActionOfTable(state) {
  const { board, turn } = state;
  if (board.mover === null) return { label: _("New game"), act: () => (location.hash = "#setup") };
  if (turn.paused || turn.question || isThrowing(state))
    return { label: meaning("button", "Bank") };
  if (turn.roll_off) return { label: _("Skip this"), act: press("BANK"), faint: true };
  if (!board.keeps.length) return { label: meaning("button", "Bank") };
  const label = turn.farkle_waits
    ? _("Take the farkle")
    : _("Bank {points:,}", { points: board.worth });
  if (turn.bots_turn) return { label };
  return { label, act: press("BANK"), faint: Boolean(turn.why_not_bank), counts: true };
}

/** @type {(action: Action, allowed: unknown) => Action} */
const onlyIf = (action, allowed) => (allowed ? action : { label: action.label });

/**
 * The large button on the left. It throws, or does whatever else moves the game on.
 * @param {State} state
 */
export const mainAction = (state) => onlyIf(mainActionOfTable(state), mayPlay(state));

/**
 * The large button on the right.
 * @param {State} state
 */
export const bankAction = (state) => onlyIf(bankActionOfTable(state), mayPlay(state));

/** @param {State} state */
export function undoAction(state) {
  const { undo, paused } = state.turn;
  const allowed = isOnline() && isTable() && undo && !paused && !isThrowing(state);
  return onlyIf(
    {
      label: withShortNames(undo || meaning("tool", "Undo"), state.board, NAME_IN_UNDO),
      act: press("UNDO"),
    },
    allowed,
  );
}

/** @param {State} state */
export function fixAction(state) {
  const allowed = isOnline() && isTable() && state.turn.can_fix;
  // Translators: Five tools share the width of a phone, so about 8 letters each.
  return onlyIf({ label: meaning("tool", "Fix"), act: () => openFix(state) }, allowed);
}

/**
 * Whether this device may say what was thrown.
 * @param {State} state
 */
function mayEnter({ board, turn }) {
  const mover = moverOf(board);
  const botHasItAll = turn.bots_turn && mover && mover.box_throws;
  return isOnline() && isTable() && mover && !botHasItAll && !turn.question && !turn.paused;
}

/** @param {State} state */
export const enterAction = (state) =>
  onlyIf(
    { label: meaning("tool", "Enter"), act: () => openEntry(state, "throw") },
    mayEnter(state),
  );

/** @param {State} state */
export const photoAction = (state) =>
  onlyIf({ label: _("Take a photo"), act: takePhoto }, mayEnter(state));

/**
 * Give this answer to the referee's question.
 * @param {State} state
 * @param {number} index
 */
export function answer(state, index) {
  const entry = state.turn.question && state.turn.question.answers[index].entry;
  if (entry === "throw" || entry === "points") openEntry(state, entry);
  else if (entry === "box") play({ do: "throw" });
  else play({ do: "answer", index });
}
