// One game in History: its score sheet, its chart, its turning points and its downloads.

import { box, isOnline, isTable } from "../shared/box.js";
import { button, card, help, row } from "../shared/controls.js";
import { confirmed } from "../shared/dialog.js";
import { dieOf, drawDie } from "../shared/dice.js";
import { make } from "../shared/dom.js";
import { order } from "../shared/orders.js";
import { capitalised, listed, moverOf, number, percent, shortened } from "../shared/words.js";
import { chart, rangeOf } from "./chart.js";
import { fetcher, inPlay } from "./fetched.js";
import { drawSheet, printButton, sheetOf } from "./sheet.js";

/** @import { Face } from "../types.js" */
/** @typedef {Record<string, number>} Scores */
/** @typedef {{id: number, evening: string, rules: string, scores: Scores, left: Scores, winners: string[]}} PastGame */
/** @typedef {{round: number, player: string, dice: Face[], at_stake: number, words: string, better: string}} TurningPoint */
/** @typedef {{name: string, chances: (number | null)[]}} ReviewedPlayer */
/** @typedef {{players: ReviewedPlayer[], exact: boolean, choices: number, turning_points: TurningPoint[]}} Review */

const DOWNLOADS = { text: "Transcript", csv: "Spreadsheet", script: "Script" };

const fetchEntry = fetcher();
const fetchSheet = fetcher();
const fetchChart = fetcher();
const fetchReview = fetcher();

/** @param {PastGame} game */
export function resultOf({ id, winners }) {
  if (winners.length)
    return `${listed(
      winners.map((name) => shortened(name)),
      "and",
    )} won`;
  return id === inPlay().game ? "Being played" : "Not finished";
}

/** @param {PastGame} game */
export const eveningOf = ({ evening }) =>
  new Date(`${evening}T12:00`).toLocaleDateString("en-GB", {
    weekday: "long",
    day: "numeric",
    month: "long",
    year: "numeric",
  });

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
    Object.entries(left).map(([name, score]) => item(`${shortened(name)} (left)`, score)),
  );
}

/** @param {TurningPoint} point */
function turningPointOf({ round, player, dice, at_stake, words, better }) {
  const heading = `Round ${round}: ${shortened(player)}`;
  return make(
    "li",
    {},
    make("h3", {}, at_stake ? `${heading}, with ${number(at_stake)} at stake` : heading),
    dice.length > 0 &&
      make(
        "div",
        { class: "small-dice" },
        dice.map((face) => drawDie(dieOf(face))),
      ),
    make("p", {}, words),
    better && help(`Better: ${better}.`),
  );
}

/** @param {Review} review */
function reviewOf({ players, exact, choices, turning_points: points }) {
  const lines = players.map(({ name, chances }) => ({ name, values: chances }));
  const title = exact ? "Chance of winning" : "Chance of winning (an estimate)";
  return [
    points.length
      ? make("ol", { class: "turning-points" }, points.map(turningPointOf))
      : help("No one turn decided this game."),
    !choices && help("No dice were counted, so there are no choices to judge."),
    players.length > 1 && chart(title, lines, [0, 1], percent),
  ];
}

/** @param {{name: string, scores: (number | null)[]}[]} players */
function scoresChart(players) {
  const lines = players.map(({ name, scores }) => ({ name, values: scores }));
  return chart("Scores", lines, rangeOf(lines), (value) => number(Math.round(value)));
}

/** @param {number} id */
async function goOnWith(id) {
  const { state } = box;
  const isUnderWay =
    state && moverOf(state.board) && (state.turn.dice.length > 0 || state.recent.length > 0);
  const question = "Put the game in play aside? You can go on with it later, from History.";
  if (isUnderWay && !(await confirmed(question, `Go on with game ${id}`))) return;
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
  const about = game && `${eveningOf(game)} · ${capitalised(game.rules)}`;
  const latest = () => sheetOf(fetchSheet, id, [loads, id === inPlay().game && inPlay().version]);
  const lines = game && get(fetchChart, `games/${id}`).reply;
  const review = game && game.winners.length > 0 && get(fetchReview, `games/${id}/review`);
  const downloads = Object.entries(DOWNLOADS).map(([form, label]) =>
    make("a", { class: "button", href: `/api/games/${id}/${form}`, download: "" }, label),
  );
  const mayGoOn = game && !game.winners.length && !isInPlay && isTable();
  return make(
    "div",
    { id: "past-game", class: "history", "data-key": `game ${id}` },
    make("a", { class: "back", href: "#history" }, "‹ All games"),
    make(
      "section",
      { class: "card stack" },
      make("h2", {}, game ? `Game ${id}: ${resultOf(game)}` : `Game ${id}`),
      about && help(about),
      game && scoresOf(game),
      drawSheet(latest, about),
      game && help("Tap a turn to see its throws."),
      mayGoOn &&
        button("Go on with this game", () => goOnWith(id), {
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
            "Turning points",
            review.reply
              ? reviewOf(review.reply)
              : help(review.problem || "Looking back over the game…"),
          ),
        lines && make("section", { class: "card" }, scoresChart(lines)),
        card("Keep a copy", row(printButton(), downloads)),
      ),
  );
}
