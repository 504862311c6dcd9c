// The History view: every past game, a page at a time, and the records.

import { box, isOnline, redraw, request } from "../shared/box.js";
import { button, card, help } from "../shared/controls.js";
import { fieldOf, make } from "../shared/dom.js";
import { listed, number, shortened } from "../shared/words.js";
import { SLOW_REPLY_WITHIN, openGame, resultOf, whenAndHow } from "./game.js";
import { diceCard, recordsCard } from "./records.js";

/** @import { PastGame } from "./game.js" */
/** @import { Fairness, PlayerRecord } from "./records.js" */

const GAMES_A_PAGE = 20;
const TYPING_ENDS_AFTER = 250; // milliseconds
const LIST_WITHIN = 15000;

/** @type {{games: PastGame[], total: number, next_before: number | null} | null} */
let list = null;
/** @type {{players: PlayerRecord[], dice: Fairness, damaged: number[], exportable: boolean} | null} */
let records = null;
let search = "";
let problem = "";
let typingTimer = 0;
let latestRequest = 0;

/** @type {(query: string, timeout: number) => Promise<any>} */
function fetchHistory(query, timeout) {
  return request(`history?${query}`, undefined, timeout).catch((error) => {
    problem = error.message;
    return null;
  });
}

/** @param {number | null} before With null, the list starts again from the newest game. */
async function loadGames(before) {
  latestRequest += 1;
  const thisRequest = latestRequest;
  const player = encodeURIComponent(search);
  problem = "";
  const page = await fetchHistory(
    `records=false&limit=${GAMES_A_PAGE}&player=${player}&before=${before || ""}`,
    LIST_WITHIN,
  );
  if (page && thisRequest === latestRequest) {
    const earlier = before && list ? list.games : [];
    list = { ...page, games: [...earlier, ...page.games] };
  }
  redraw();
}

/** Fetch the games, and then the records, which take longer the first time. */
export async function loadHistory() {
  await loadGames(null);
  records = (await fetchHistory("limit=1", SLOW_REPLY_WITHIN)) || records;
  redraw();
}

/** @param {Event} event */
function onSearch(event) {
  search = fieldOf(event).value;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => loadGames(null), TYPING_ENDS_AFTER);
}

/** @param {PastGame} game */
function gameRow(game) {
  const scores = Object.entries(game.scores).map(
    ([name, score]) => `${shortened(name)} ${number(score)}`,
  );
  const label = [
    make("b", {}, resultOf(game)),
    make("small", {}, ` Game ${game.id} · ${whenAndHow(game)} `),
    make("span", {}, scores.join(", ")),
  ];
  return make(
    "li",
    {},
    button(label, () => openGame(game), { enabled: isOnline() }),
  );
}

function gamesCard() {
  const before = list && list.next_before;
  const none = search ? "Nobody with that name has played." : "No game has been played yet.";
  const field = make("input", { type: "search", value: search, maxlength: 40, oninput: onSearch });
  return card(
    "Games",
    make("label", {}, "Search for a player", field),
    make("p", { class: "problem", role: "alert" }, problem),
    list &&
      help(list.total ? `Showing ${number(list.games.length)} of ${number(list.total)}` : none),
    make("ol", { id: "games", class: "games" }, list && list.games.map(gameRow)),
    before !== null && button("Show older games", () => loadGames(before), { enabled: isOnline() }),
  );
}

function bugReportCard() {
  const link = make(
    "a",
    { class: "button", href: "/api/export.zip", download: "" },
    "Download the fixes and recordings",
  );
  return card("For a bug report", link);
}

function recordCards() {
  if (!records) return [!problem && card("Players", help("Adding up every game…"))];
  const { players, dice, damaged, exportable } = records;
  const mayExport = exportable && box.me && !box.me.watch_only;
  return [
    damaged.length > 0 &&
      make("p", { class: "problem" }, `Damaged, and left out: game ${listed(damaged, "and")}.`),
    recordsCard(players, loadHistory),
    diceCard(dice),
    mayExport && bugReportCard(),
  ];
}

export function historyView() {
  const columns = make(
    "div",
    { class: "columns" },
    gamesCard(),
    make("div", { class: "stack" }, recordCards()),
  );
  return make("div", { id: "history", class: "sheet", "data-key": "history" }, columns);
}
