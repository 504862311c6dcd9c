// The History view: the games by evening and the records, or the one game that the address names.

import { box, redraw } from "../shared/box.js";
import { button, card, help, segments } from "../shared/controls.js";
import { fieldOf, make } from "../shared/dom.js";
import { _, listed, plural, rulesName } from "../shared/words.js";
import { fetcher, inPlay } from "./fetched.js";
import { eveningOf, gameView, resultOf, scoresOf } from "./game.js";
import { diceCard, recordsCard } from "./records.js";
import { gameName } from "./sheet.js";

/** @import { PastGame } from "./game.js" */
/** @import { Fairness, PlayerRecord } from "./records.js" */
/** @typedef {{games: PastGame[], total: number, unfinished: number, tonight: string, counting: number}} GameList */
/** @typedef {{players: PlayerRecord[], dice: Fairness, damaged: number[], exportable: boolean, counting: number}} Records */

const GAMES_A_PAGE = 20;
const TYPING_ENDS_AFTER = 250; // milliseconds

const fetchGames = fetcher();
const fetchRecords = fetcher();
const wanted = { q: "", unfinished: false, limit: GAMES_A_PAGE };
let typed = "";
let typingTimer = 0;
let loads = 0;
/** Where the list was scrolled to when a game was opened from it. */
let place = 0;
let showedAGame = false;

/** Fetch the history afresh. */
export function loadHistory() {
  loads += 1;
  redraw();
}

/** @param {Partial<typeof wanted>} change */
function want(change) {
  Object.assign(wanted, { limit: GAMES_A_PAGE }, change);
  redraw();
}

/** @param {Event} event */
function onSearch(event) {
  typed = fieldOf(event).value;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => want({ q: typed.trim() }), TYPING_ENDS_AFTER);
}

/** @param {PastGame} game */
function gameRow(game) {
  const onclick = () => void (place = window.scrollY);
  return make(
    "li",
    { "data-key": game.id },
    make(
      "a",
      { class: "button", href: `#history/${game.id}`, onclick },
      make("b", {}, resultOf(game)),
      make("small", {}, ` ${gameName(game.id)} · ${rulesName(game.rules)} `),
      scoresOf(game),
    ),
  );
}

/** @param {GameList} list */
function evenings({ games, tonight }) {
  /** @type {PastGame[][]} */
  const groups = [];
  games.forEach((game, index) => {
    if (index && games[index - 1].evening === game.evening) groups[groups.length - 1].push(game);
    else groups.push([game]);
  });
  return groups.map((group) =>
    make(
      "section",
      {},
      make("h3", {}, group[0].evening === tonight ? _("Today") : eveningOf(group[0])),
      make("ol", { class: "games" }, group.map(gameRow)),
    ),
  );
}

/** @param {GameList} list */
function countOf({ games, total }) {
  if (total > games.length)
    return _("Showing {shown:,} of {total:,}", { shown: games.length, total });
  if (total) return plural("{count:,} game", "{count:,} games", total);
  if (wanted.q) return _("No game fits that. Try a name, a date or a game's number.");
  return wanted.unfinished
    ? _("Every game was played to the end.")
    : _("No game has been played yet.");
}

/** @param {unknown} version */
function gamesCard(version) {
  const { q, unfinished, limit } = wanted;
  const query = `records=false&limit=${limit}&unfinished=${unfinished}&q=${encodeURIComponent(q)}`;
  const { reply, problem } = fetchGames(`history?${query}`, version);
  /** @type {GameList | null} */
  const list = reply;
  const field = make("input", { type: "search", value: typed, maxlength: 100, oninput: onSearch });
  const kinds = [
    _("All games"),
    list ? _("Unfinished ({count:,})", { count: list.unfinished }) : _("Unfinished"),
  ];
  return card(
    _("Games"),
    make("label", {}, _("Search for names, a date or a number"), field),
    segments(_("Which games"), kinds, Number(unfinished), (kind) => want({ unfinished: kind > 0 })),
    make("p", { class: "problem", role: "alert" }, problem),
    make("p", { class: "help", role: "status" }, list && countOf(list)),
    make("div", { id: "games", class: "stack" }, list && evenings(list)),
    list &&
      list.total > limit &&
      button(_("Show older games"), () => want({ limit: limit + GAMES_A_PAGE })),
  );
}

function bugReportCard() {
  const link = make(
    "a",
    { class: "button", href: "/api/export.zip", download: "" },
    _("Download the fixes and recordings"),
  );
  return card(_("For a bug report"), link);
}

/** @param {unknown} version */
function recordCards(version) {
  const { reply, problem } = fetchRecords("history?limit=1", version);
  /** @type {Records | null} */
  const records = reply;
  if (!records) return [!problem && card(_("Players"), help(_("Adding up every game…")))];
  const { players, dice, damaged, exportable, counting } = records;
  if (counting)
    return [
      card(_("Players"), help(_("Still counting. Games to go: {count:,}.", { count: counting }))),
    ];
  const mayExport = exportable && box.me && !box.me.watch_only;
  return [
    damaged.length > 0 &&
      make(
        "p",
        { class: "problem" },
        plural(
          "Damaged, and left out: game {numbers}.",
          "Damaged, and left out: games {numbers}.",
          damaged.length,
          { numbers: listed(damaged) },
        ),
      ),
    recordsCard(players, loadHistory),
    diceCard(dice),
    mayExport && bugReportCard(),
  ];
}

export function historyView() {
  const version = [loads, inPlay()];
  const opened = /^#history\/(\d+)$/.exec(location.hash);
  if (showedAGame && !opened) requestAnimationFrame(() => window.scrollTo(0, place));
  showedAGame = Boolean(opened);
  if (opened) return gameView(Number(opened[1]), loads);
  return make(
    "div",
    { id: "history", class: "history", "data-key": "history" },
    gamesCard(version),
    make("div", { class: "stack" }, recordCards(version)),
  );
}
