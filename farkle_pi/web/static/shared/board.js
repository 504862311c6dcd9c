// The parts of a game that every screen shows: the scores, the turn, and the end of the game.

import { icon } from "./controls.js";
import { drawDie, drawNoDie, faceOf } from "./dice.js";
import { make, unseen } from "./dom.js";
import {
  endingOf,
  isRemote,
  moverOf,
  number,
  scoreOf,
  sentenceOf,
  shortened,
  signed,
  whoseTurn,
} from "./words.js";

/** @import { Die, Seat, State } from "../types.js" */

const MOST_DICE_SHOWN = 6;

/** @type {(state: State, seatId: number) => string} */
const colourOf = ({ colours }, seatId) => `colour-${colours[seatId]}`;

/** @type {(state: State, seat: Seat) => HTMLElement} */
function scoreCard(state, seat) {
  const { board } = state;
  const isMover = seat.id === board.mover;
  const share = Math.max(0, Math.min(1, scoreOf(seat) / board.rules.target));
  const tag = seat.bot ? "bot" : isRemote(seat) && "remote";
  return make(
    "li",
    {
      class: colourOf(state, seat.id),
      "aria-current": isMover || board.winners.includes(seat.id),
      title: seat.name,
    },
    make(
      "span",
      { class: "name" },
      make("bdi", {}, seat.name),
      tag && make("small", {}, ` ${tag}`),
    ),
    make("b", {}, number(scoreOf(seat))),
    make("span", { class: "bar" }, make("span", { style: { width: `${100 * share}%` } })),
  );
}

/**
 * Each player's score, and how far it is on the way to the target.
 * @param {State} state
 */
export function scores(state) {
  const { board } = state;
  const count = board.seats.length;
  const size = [`of-${count}`, count > 4 && "many", count > 8 && "crowd"];
  const cards = board.seats.map((seat) => scoreCard(state, seat));
  return make("ol", { id: "scores", class: ["scores", ...size], "aria-label": "Scores" }, cards);
}

/** @param {State} state */
function stageOfGame({ board, turn }) {
  if (board.mover === null) return "Game over";
  if (turn.paused) return "Paused";
  if (turn.roll_off) return "Who starts?";
  if (turn.last_round) return `Last round! Need ${number(board.to_lead)}`;
  const target = number(board.rules.target);
  return turn.points_are_bad ? `Stay under ${target}` : `Playing to ${target}`;
}

/**
 * Whose turn it is, and its points so far.
 * @param {State} state
 */
export function turnHeading(state) {
  const { board, turn } = state;
  const points = board.worth || turn.kept_points;
  const title = whoseTurn(board);
  const size = title.length > 14 ? "long" : title.length > 10 && "medium";
  return make(
    "div",
    {
      class: [
        "turn-heading",
        colourOf(state, board.mover === null ? board.winners[0] : board.mover),
      ],
    },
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
          make("span", {}, "This turn "),
          make("b", { id: "worth" }, number(points)),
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
  const properties = { class: ["dice", turn.farkled && "farkled"], "aria-label": "The dice" };
  return make("div", { id: "dice", role: "group", ...properties }, cells);
}

/**
 * What is going on, in one sentence.
 * @param {State} state
 */
export function whatIsHappening({ board, turn, recent }) {
  const keep = board.keeps.find(({ highlighted }) => highlighted);
  const mover = moverOf(board);
  if (turn.paused) return "The game is paused.";
  if (turn.farkled && turn.note) return `${sentenceOf(recent[0])} ${turn.note}`;
  if (turn.note) return turn.note;
  if (turn.roll_off && mover) return `${shortened(mover.name)} throws one die. The highest starts.`;
  if (keep && keep.points) {
    const before = turn.kept_points ? `, on top of ${number(turn.kept_points)}` : "";
    return `The gold dice score ${number(keep.points)}${before}.`;
  }
  if (keep) return "No points yet: the next throw must score.";
  return recent.length ? sentenceOf(recent[0]) : "Ready to play!";
}

/**
 * The last turns, the latest first.
 * @param {State} state
 * @param {number} [most]
 */
export function recentTurns(state, most) {
  const rows = state.recent
    .slice(0, most)
    .map((turn) =>
      make(
        "li",
        { class: [colourOf(state, turn.seat), turn.ending === "farkle" && "farkle"] },
        make("bdi", {}, turn.name),
        make("span", {}, ` ${endingOf(turn)} `),
        make("b", {}, turn.points ? signed(turn.points) : ""),
      ),
    );
  if (!rows.length) return make("p", { class: "help" }, "Nobody has had a turn yet.");
  return make("ol", { class: "recent", "aria-label": "Recent turns" }, rows);
}

/**
 * The standings of a finished game, and its best turn.
 * @param {State} state
 */
export function standings({ board, turn, best_turn: best }) {
  const direction = turn.points_are_bad ? -1 : 1;
  /** @param {Seat} seat */
  const merit = (seat) => (board.winners.includes(seat.id) ? 1e9 : direction * scoreOf(seat));
  const ranked = [...board.seats].sort((one, other) => merit(other) - merit(one));
  const rows = ranked.map((seat) => {
    const place = 1 + ranked.filter((other) => merit(other) > merit(seat)).length;
    return make(
      "li",
      { class: place === 1 && "first" },
      make("span", {}, unseen("Place "), place),
      make("bdi", {}, seat.name),
      make("b", {}, number(scoreOf(seat))),
    );
  });
  return make(
    "div",
    { class: ["standings", rows.length > 4 && "many"] },
    make("ol", { "aria-label": "Standings" }, rows),
    best && make("p", {}, "Best turn: ", make("b", {}, number(best.points)), ` by ${best.name}`),
  );
}
