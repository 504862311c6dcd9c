// The scores, as every screen shows them during a game and after it.

import { heardAs, make } from "./dom.js";
import { _, isRemote, meaning, named, number, scoreOf, shortened } from "./words.js";

/** @import { Seat, State } from "../types.js" */

/** @type {(state: State, seatId: number) => string} */
export const colourOf = ({ colours }, seatId) => `colour-${colours[seatId]}`;

/** @param {Seat} seat */
function tagOf(seat) {
  // Translators: It stands beside a name, in very little room.
  if (seat.away) return meaning("tag", "away");
  if (seat.bot) return meaning("tag", "bot");
  // Translators: The player is not at the table, and the box throws for them. Keep it short.
  return isRemote(seat) && meaning("tag", "remote");
}

/** @type {(state: State, seat: Seat) => HTMLElement} */
function scoreCard(state, seat) {
  const { board } = state;
  // A game of so many rounds has no target, so there the bar measures up to the leader.
  const goal = board.rules.rounds ? Math.max(1, ...board.seats.map(scoreOf)) : board.rules.target;
  const share = Math.max(0, Math.min(1, scoreOf(seat) / goal));
  const tag = tagOf(seat);
  return make(
    "li",
    {
      class: [colourOf(state, seat.id), seat.away && "away"],
      "aria-current": seat.id === board.mover || board.winners.includes(seat.id),
      title: named(seat.name),
    },
    make(
      "span",
      { class: "name" },
      make("bdi", {}, shortened(seat.name)),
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
  const count = state.board.seats.length;
  const cards = state.board.seats.map((seat) => scoreCard(state, seat));
  const look = ["scores", `of-${count}`, count > 4 && "many"];
  return make("ol", { id: "scores", class: look, "aria-label": _("Scores") }, cards);
}

/**
 * Who has won how many games tonight.
 * @param {State} state
 */
function tallyOf({ tally }) {
  const { best_of: bestOf, champion } = tally;
  /** @type {(title: string, wins: [string, number][]) => HTMLElement | false} */
  const line = (title, wins) =>
    wins.length > 0 &&
    make(
      "ul",
      { "aria-label": title },
      make("li", { class: "title", "aria-hidden": true }, title),
      wins.map(([name, count]) =>
        make("li", {}, make("bdi", {}, shortened(name)), " ", make("b", {}, count)),
      ),
    );
  const isWholeEvening = bestOf && String(tally.match) === String(tally.wins);
  return make(
    "div",
    { id: "tally", class: "tally" },
    champion &&
      make(
        "p",
        { class: "champion" },
        _("{name} wins the best of {games}!", { name: shortened(champion), games: bestOf }),
      ),
    bestOf > 0 && line(_("Best of {games}", { games: bestOf }), tally.match),
    !isWholeEvening && line(_("Wins tonight"), tally.wins),
  );
}

/**
 * The standings of a finished game, its best turn, and the evening's tally.
 * @param {State} state
 */
export function standings(state) {
  const { board, turn, best_turn: best } = state;
  const direction = turn.points_are_bad ? -1 : 1;
  /** @param {Seat} seat */
  const merit = (seat) => (board.winners.includes(seat.id) ? 1e9 : direction * scoreOf(seat));
  const ranked = [...board.seats].sort((one, other) => merit(other) - merit(one));
  const rows = ranked.map((seat) => {
    const place = 1 + ranked.filter((other) => merit(other) > merit(seat)).length;
    return make(
      "li",
      { class: place === 1 && "first", title: named(seat.name) },
      make("span", {}, ...heardAs(_("Place {place}", { place }), place)),
      make("bdi", {}, shortened(seat.name)),
      make("b", {}, number(scoreOf(seat))),
    );
  });
  return make(
    "div",
    { class: ["standings", rows.length > 4 && "many"] },
    make("ol", { "aria-label": _("Standings") }, rows),
    best &&
      make(
        "p",
        { class: "help" },
        _("Best turn: {points:,} by {name}", { points: best.points, name: shortened(best.name) }),
      ),
    tallyOf(state),
  );
}
