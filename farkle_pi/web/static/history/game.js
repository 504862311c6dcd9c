// One game in History: its score sheet, its chart, its turning points and its downloads.

import { box, isOnline, isTable } from "../shared/box.js";
import { button, card, help, row } from "../shared/controls.js";
import { confirmed } from "../shared/dialog.js";
import { dieOf, drawDie } from "../shared/dice.js";
import { make } from "../shared/dom.js";
import { order } from "../shared/orders.js";
import {
  _,
  capitalised,
  listed,
  longDate,
  meaning,
  moverOf,
  number,
  percent,
  plural,
  rulesName,
  shortened,
  titled,
} from "../shared/words.js";
import { chart, rangeOf } from "./chart.js";
import { fetcher, inPlay } from "./fetched.js";
import { drawSheet, gameName, printButton, sheetOf } from "./sheet.js";

/** @import { Face } from "../types.js" */
/** @typedef {Record<string, number>} Scores */
/** @typedef {{id: number, evening: string, rules: string, scores: Scores, left: Scores, winners: string[]}} PastGame */
/** @typedef {{round: number, player: string, dice: Face[], at_stake: number, words: string, better: string}} TurningPoint */
/** @typedef {{name: string, chances: (number | null)[]}} ReviewedPlayer */
/** @typedef {{players: ReviewedPlayer[], exact: boolean, choices: number, turning_points: TurningPoint[]}} Review */

const kindsOfFile = () => ({
  text: meaning("file", "Transcript"),
  csv: meaning("file", "Spreadsheet"),
  script: meaning("file", "Script"),
});

const fetchEntry = fetcher();
const fetchSheet = fetcher();
const fetchChart = fetcher();
const fetchReview = fetcher();

/** @param {PastGame} game */
export function resultOf({ id, winners }) {
  const names = listed(winners.map((name) => shortened(name)));
  if (winners.length) return plural("{names} won", "{names} won", winners.length, { names });
  return id === inPlay().game ? _("Being played") : _("Not finished");
}

/** @param {PastGame} game */
export const eveningOf = ({ evening }) => capitalised(longDate(evening));

/** Every final score, the winners' first, and then the highest. @param {PastGame} game */
export function scoresOf({ scores, left, winners }) {
  /** @type {(entry: [string, number]) => number} */
  const won = ([name]) => Number(winners.includes(name));
  const seated = Object.entries(scores).sort((a, b) => won(b) - won(a) || b[1] - a[1]);
  /** @type {(label: string, score: number) => Element} */
  const item = (label, score) =>
    make("span", {}, make("bdi", {}, label), " ", make("b", {}, number(score)), " ");
  return make(
    "span",
    { class: "final-scores" },
    seated.map(([name, score]) => item(shortened(name), score)),
    Object.entries(left).map(([name, score]) =>
      item(meaning("left the game", "{name} (left)", { name: shortened(name) }), score),
    ),
  );
}

/** @param {TurningPoint} point */
function turningPointOf({ round, player, dice, at_stake, words, better }) {
  const values = { round, name: shortened(player), points: at_stake };
  const heading = at_stake
    ? _("Round {round}: {name}, with {points:,} at stake", values)
    : _("Round {round}: {name}", values);
  return make(
    "li",
    {},
    make("h3", {}, heading),
    dice.length > 0 &&
      make(
        "div",
        { class: "small-dice" },
        dice.map((face) => drawDie(dieOf(face))),
      ),
    make("p", {}, words),
    better && help(_("Better: {choice}.", { choice: better })),
  );
}

/** @param {Review} review */
function reviewOf({ players, exact, choices, turning_points: points }) {
  const lines = players.map(({ name, chances }) => ({ name, values: chances }));
  const title = exact ? _("Chance of winning") : _("Chance of winning (an estimate)");
  return [
    points.length
      ? make("ol", { class: "turning-points" }, points.map(turningPointOf))
      : help(_("No one turn decided this game.")),
    !choices && help(_("No dice were counted, so there are no choices to judge.")),
    players.length > 1 && chart(title, lines, [0, 1], percent),
  ];
}

/** @param {{name: string, scores: (number | null)[]}[]} players */
function scoresChart(players) {
  const lines = players.map(({ name, scores }) => ({ name, values: scores }));
  return chart(_("Scores"), lines, rangeOf(lines), (value) => number(Math.round(value)));
}

/** @param {number} id */
async function goOnWith(id) {
  const { state } = box;
  const isUnderWay =
    state && moverOf(state.board) && (state.turn.dice.length > 0 || state.recent.length > 0);
  const question = _("Put the game in play aside? You can go on with it later, from History.");
  if (isUnderWay && !(await confirmed(question, _("Go on with game {number}", { number: id }))))
    return;
  if (await order({ do: "continue", game_id: id })) location.hash = "#play";
}

/**
 * @param {number} id
 * @param {number} loads Changes when everything should be fetched afresh.
 */
export function gameView(id, loads) {
  const isInPlay = id === inPlay().game;
  const version = [loads, isInPlay && inPlay().version];
  /** @type {(fetch: ReturnType<typeof fetcher>, route: string) => {reply?: any, problem?: string}} */
  const get = (fetch, route) => {
    const fetched = fetch(route, version);
    return fetched.route === route ? fetched : {};
  };
  const list = get(fetchEntry, `history?records=false&q=%23${id}`).reply;
  /** @type {PastGame | undefined} */
  const game = list && list.games[0];
  const about = game && `${eveningOf(game)} · ${rulesName(game.rules)}`;
  const latest = () => sheetOf(fetchSheet, id, [loads, id === inPlay().game && inPlay().version]);
  const lines = game && get(fetchChart, `games/${id}`).reply;
  const review = game && game.winners.length > 0 && get(fetchReview, `games/${id}/review`);
  const downloads = Object.entries(kindsOfFile()).map(([form, label]) =>
    make("a", { class: "button", href: `/api/games/${id}/${form}`, download: "" }, label),
  );
  const mayGoOn = game && !game.winners.length && !isInPlay && isTable();
  return make(
    "div",
    { id: "past-game", class: "history", "data-key": `game ${id}` },
    make("a", { class: "back", href: "#history" }, "‹ ", _("All games")),
    make(
      "section",
      { class: "card stack" },
      make("h2", {}, game ? titled(gameName(id), resultOf(game)) : gameName(id)),
      about && help(about),
      game && scoresOf(game),
      drawSheet(latest, about),
      game && help(_("Tap a turn to see its throws.")),
      mayGoOn &&
        button(_("Go on with this game"), () => goOnWith(id), {
          class: "primary",
          enabled: isOnline(),
        }),
    ),
    game &&
      make(
        "div",
        { class: "stack" },
        review &&
          card(
            _("Turning points"),
            review.reply
              ? reviewOf(review.reply)
              : help(review.problem || _("Looking back over the game…")),
          ),
        lines && make("section", { class: "card" }, scoresChart(lines)),
        card(_("Keep a copy"), row(printButton(), downloads)),
      ),
  );
}
