// The dialog about one past game: its charts, its review and its downloads.

import { call, isOnline, isTable } from "../shared/box.js";
import { button, help, row } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { dieOf, drawDie } from "../shared/dice.js";
import { make } from "../shared/dom.js";
import { order } from "../shared/orders.js";
import { capitalised, listed, number, percent, shortened } from "../shared/words.js";
import { chart, rangeOf } from "./chart.js";

/** @import { Line } from "./chart.js" */
/** @import { Face } from "../types.js" */
/** @typedef {{id: number, day: string, rules: string, scores: Record<string, number>, winners: string[]}} PastGame */
/** @typedef {{turn: number, dice: Face[], better: string, words: string}} Slip */
/** @typedef {{name: string, chances: (number | null)[], slips: Slip[]}} ReviewedPlayer */
/** @typedef {{players: ReviewedPlayer[], exact: boolean}} Review */

export const SLOW_REPLY_WITHIN = 300000; // milliseconds. A Pi needs a while to review a game.
const DOWNLOADS = { text: "Transcript", csv: "Spreadsheet", script: "Script" };

/** @param {PastGame} game */
export const resultOf = ({ winners }) =>
  winners.length ? `${listed(winners.map(shortened), "and")} won` : "Not finished";

/** @param {PastGame} game */
export function whenAndHow({ day, rules }) {
  const date = new Date(`${day}T12:00`);
  const when = date.toLocaleDateString("en-GB", {
    day: "numeric",
    month: "short",
    year: "numeric",
  });
  return `${when} · ${capitalised(rules)}`;
}

/** @param {ReviewedPlayer} player */
function lessonsOf({ name, slips }) {
  const items = slips.map((slip) =>
    make(
      "li",
      {},
      make(
        "div",
        { class: "small-dice" },
        `Turn ${slip.turn} `,
        slip.dice.map((face) => drawDie(dieOf(face))),
      ),
      make("p", {}, slip.words),
      help(`Better: ${slip.better}.`),
    ),
  );
  return make(
    "div",
    { class: "stack" },
    make("h3", {}, `What ${name} could have done better`),
    items.length ? make("ol", { class: "slips" }, items) : help("Nothing. Well played!"),
  );
}

/** @param {Review} review */
function reviewOf({ players, exact }) {
  const lines = players.map(({ name, chances }) => ({ name, values: chances }));
  const title = exact ? "Chance of winning" : "Chance of winning (an estimate)";
  return [players.length > 1 && chart(title, lines, [0, 1], percent), ...players.map(lessonsOf)];
}

/** @param {PastGame} game */
export async function openGame(game) {
  /** @type {Line[] | null} */
  let lines = null;
  /** @type {Review | null} */
  let review = null;
  let isReviewing = game.winners.length > 0;

  async function carryOn() {
    if (!(await order({ do: "continue", game_id: game.id }))) return;
    dialog.close();
    location.hash = "#play";
  }

  const downloads = () =>
    Object.entries(DOWNLOADS).map(([sheet, label]) =>
      make("a", { class: "button", href: `/api/games/${game.id}/${sheet}`, download: "" }, label),
    );
  const dialog = openDialog({
    title: `Game ${game.id}: ${resultOf(game)}`,
    content: () => [
      help(whenAndHow(game)),
      !game.winners.length &&
        isTable() &&
        button("Go on with this game", carryOn, { class: "primary", enabled: isOnline() }),
      lines && chart("Scores", lines, rangeOf(lines), (value) => number(Math.round(value))),
      make(
        "div",
        { class: "stack" },
        review ? reviewOf(review) : isReviewing && help("Looking back over the game…"),
      ),
      make("h3", {}, "Download"),
      row(downloads()),
    ],
  });

  /** @type {{name: string, scores: (number | null)[]}[] | null} */
  const players = await call(`games/${game.id}`, undefined, SLOW_REPLY_WITHIN);
  lines = players && players.map(({ name, scores }) => ({ name, values: scores }));
  dialog.redraw();
  if (isReviewing && players)
    review = await call(`games/${game.id}/review`, undefined, SLOW_REPLY_WITHIN);
  isReviewing = false;
  dialog.redraw();
}
