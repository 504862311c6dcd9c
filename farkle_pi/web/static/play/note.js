// The note under the dice: what is going on, what to do next, and perhaps a button that does it.

import { whichCamera } from "../camera/which.js";
import { box, isOnline, isTable, mySeat } from "../shared/box.js";
import { button } from "../shared/controls.js";
import { make } from "../shared/dom.js";
import { order, play } from "../shared/orders.js";
import { whatIsHappening } from "../shared/turn.js";
import { _, moverOf, shortened } from "../shared/words.js";
import { isMenu, openBoxMenu } from "./box_menu.js";
import { areNameless } from "./names.js";

/** @import { State } from "../types.js" */

/**
 * For a device that plays for one seat, while it is not that seat's turn.
 * @type {(state: State, name: string) => string}
 */
function adviceForASeat({ board }, name) {
  const seat = mySeat();
  const values = { name: shortened(name) };
  if (!seat) return _("{name} is not in this game. Choose a seat under More.", values);
  if (seat.away) return _("You are {name}, and you are away.", values);
  return seat.id === board.mover ? "" : _("You are {name}. Wait for your turn.", values);
}

/**
 * What to do next, for somebody who has never played.
 * @param {State} state
 */
function advice(state) {
  const { board, turn } = state;
  const mover = moverOf(board);
  if (!mover || !box.me || box.me.watch_only) return "";
  const forASeat = box.me.seat && adviceForASeat(state, box.me.seat);
  if (forASeat) return forASeat;
  if (turn.paused || board.assumption) return "";
  if (turn.unsure) return _("Are these dice right? If not, tap Fix.");
  if (turn.wrong_count && !turn.roll_off) return _("Tap Fix to add a die, or to remove one.");
  if (turn.bots_turn) return mover.box_throws ? "" : _("Throw for the bot. It picks its own dice.");
  if (turn.farkle_waits) return _("Throw on, or take the farkle.");
  if (board.hint_text) return board.hint_text;
  if (turn.blind) return "";
  if (board.keeps.length > 1) return _("Tap dice to keep more or fewer.");
  if (board.keeps.length) return turn.why_not_bank ? _("Throw again.") : _("Throw again, or bank.");
  if (turn.entered && !turn.roll_off) return _("Enter the points when the turn is over.");
  if (box.me.demo || mover.box_throws) return _("Tap Throw.");
  if (turn.roll_off) return "";
  return turn.by_hand ? _("Throw your dice, and enter them.") : _("Throw the dice in the tray.");
}

/**
 * The one thing that the note offers to do, if any.
 * @type {(state: State) => [string, () => unknown] | null}
 */
function offer({ board, turn, screen }) {
  const seat = mySeat();
  if (seat && seat.away) return [_("I am back"), () => order({ do: "back", seat: seat.id })];
  if (!isTable()) return null;
  if (board.assumption) return [board.assumption.other, () => play({ do: "other reading" })];
  if (isMenu(screen) && turn.bots_turn) return [_("Show the menu"), openBoxMenu];
  if (turn.move === 0 && areNameless(board))
    return [_("Add names"), () => (location.hash = "#setup")];
  return null;
}

/** @param {State} state */
export function note(state) {
  const { assumption } = state.board;
  const [next, offered, camera] = [advice(state), offer(state), whichCamera()];
  return make(
    "div",
    { id: "note", class: ["note", assumption && "assuming"] },
    whatIsHappening(state, camera ? camera.fault : ""),
    assumption && make("p", {}, assumption.text),
    next && make("p", { class: "help" }, next),
    offered && button(...offered, { enabled: isOnline() }),
  );
}
