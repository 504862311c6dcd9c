// The turn in play, as every screen shows it: whose it is, its dice, and what is going on.

import { icon } from "./controls.js";
import { dieOf, drawDie, drawNoDie, faceOf } from "./dice.js";
import { make } from "./dom.js";
import { colourOf } from "./scores.js";
import {
  _,
  moverOf,
  number,
  sentenceOf,
  shortened,
  titled,
  turnPoints,
  whoseTurn,
} from "./words.js";

/** @import { Die, State } from "../types.js" */

const MOST_DICE_SHOWN = 6;

/** @param {State} state */
function stageOfGame({ board, turn }) {
  const { target } = board.rules;
  if (board.mover === null) return _("Game over");
  if (turn.paused) return _("Paused");
  if (turn.roll_off) return _("Who starts?");
  if (turn.last_round && board.to_lead > 0)
    return _("Last round! Need {points:,}", { points: board.to_lead });
  if (turn.last_round || turn.round === turn.final_round) return _("Last round!");
  if (turn.final_round) return _("Round {round} of {final_round}", turn);
  return turn.points_are_bad
    ? _("Stay under {target:,}", { target })
    : _("Playing to {target:,}", { target });
}

/**
 * Whose turn it is, and its points so far.
 * @param {State} state
 */
export function turnHeading(state) {
  const { board, turn } = state;
  const title = whoseTurn(board);
  const size = title.length > 18 || /\S{12}/.test(title) ? "long" : title.length > 11 && "medium";
  const isInDoubt = turn.question && !turnPoints(state);
  const colour = colourOf(state, board.mover === null ? board.winners[0] : board.mover);
  return make(
    "div",
    { class: ["turn-heading", colour] },
    make(
      "div",
      { class: "who" },
      make("p", { class: turn.last_round && "urgent" }, stageOfGame(state)),
      make("h2", { id: "turn-title", class: size }, title),
    ),
    board.mover === null
      ? icon("cup")
      : make(
          "p",
          { class: "points" },
          // Translators: It stands over the turn's points, in about 12 letters.
          make("span", {}, _("This turn"), " "),
          make("b", { id: "worth" }, isInDoubt ? "?" : number(turnPoints(state))),
        ),
  );
}

/**
 * The dice on the table. There is a place for each die of a full set, so nothing ever moves.
 * @param {State} state
 * @param {Die[]} dice
 * @param {(picture: HTMLElement, index: number) => HTMLElement} [wrap] Makes a die into a button.
 */
export function diceOnTable({ board, turn }, dice, wrap) {
  const places = Math.min(Math.max(dice.length, board.rules.dice), MOST_DICE_SHOWN);
  const cells = Array.from({ length: turn.entered ? 0 : places }, (_, index) => {
    const die = dice[index];
    const picture = die ? drawDie(die, `${turn.move} ${faceOf(die)}`) : drawNoDie();
    return wrap ? wrap(picture, index) : make("span", {}, picture);
  });
  const properties = { class: ["dice", turn.farkled && "farkled"], "aria-label": _("The dice") };
  return make("div", { id: "dice", role: "group", ...properties }, cells);
}

/** @type {(id: string, words: string, dice: Die[]) => HTMLElement} */
function lineOfDice(id, words, dice) {
  const content = [make("span", {}, words), ...dice.map((die) => drawDie(die))];
  return make("p", { id, class: "line-of-dice" }, dice.length ? content : []);
}

/**
 * The dice that are taken as kept from this turn's earlier throws. Its room is always there.
 * @param {State} state
 */
export const keptDice = ({ turn }) =>
  lineOfDice("kept", _("Kept for {points:,}:", { points: turn.kept_points }), turn.kept.map(dieOf));

/**
 * The farkle that ended the game, if one did.
 * @param {State} state
 */
export const lastFarkle = ({ turn, recent }) =>
  turn.farkled && lineOfDice("last-farkle", sentenceOf(recent[0]), turn.dice);

/**
 * What the dice on the table mean, or else what happened last.
 * @param {State} state
 */
function headline({ board, turn, recent }) {
  const keep = board.keeps.find(({ highlighted }) => highlighted);
  const mover = moverOf(board);
  if (turn.all_away) return _("Everybody is away, so the game waits.");
  if (turn.paused) return _("The game is paused.");
  if (turn.unsure || turn.wrong_count) return "";
  if (turn.roll_off && mover)
    return _("{name} throws one die. The highest starts.", { name: shortened(mover.name) });
  if (keep && !keep.points) return _("No points yet: the next throw must score.");
  if (keep) return titled(turn.called || _("The gold dice"), number(keep.points));
  return recent.length ? sentenceOf(recent[0]) : _("Ready to play!");
}

/**
 * What is going on, as paragraphs. None of them ever takes another's place.
 * @param {State} state
 * @param {string} [toldAbove] A fault of the camera that the page shows in another place.
 */
export function whatIsHappening(state, toldAbove = "") {
  const { board, turn } = state;
  const [first, isCall] = [headline(state), board.keeps.length > 0];
  return [
    first && make("p", { id: "headline", class: isCall && "call" }, first),
    turn.note && turn.note !== turn.blind && make("p", {}, turn.note),
    turn.waiting_for && make("p", {}, turn.waiting_for),
    turn.blind &&
      !toldAbove &&
      make("p", { id: "blind", class: "blind", role: "alert" }, turn.blind),
  ];
}
