// The score sheet: a column for each player and a row for each round, as on paper.

import { redraw } from "../shared/box.js";
import { button, help } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { heardAs, make, unseen } from "../shared/dom.js";
import { _, meaning, named, number, shortened, signed } from "../shared/words.js";
import { fetcher, inPlay } from "./fetched.js";
import { openTurn } from "./turn.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Face } from "../types.js" */
/** @typedef {{faces: Face[], keep: Face[], called: string, worth: number, farkle: boolean, picture: string | null}} SheetThrow */
/** @typedef {{seat: number, round: number, move: number, points: number, total: number}} Written */
/** @typedef {Written & {number: number, player: string, ending: string, was: number[], receiver: string, throws: SheetThrow[]}} SheetTurn */
/** @typedef {Written & {kind: string, giver: string}} Change */
/** @typedef {{seat: number, name: string, score: number, away: boolean, left: boolean, won: boolean, away_in: number[]}} Column */
/** @typedef {{game: number, rounds: number, over: boolean, players: Column[], turns: SheetTurn[], changes: Change[]}} Sheet */

const COLUMN_WIDTH = 4.1; // em, which holds a score of five figures in any font
const ROUND_WIDTH = 1.8;
const ROW_HEIGHT = 2.5;
const HEAD_AND_FOOT = 3;
const [SHORTEST_HEAD, LONGEST_HEAD] = [7, 18]; // letters of a name
const LETTERS_FITTED = 56; // of all the names together, where nothing scrolls

const fetchInPlay = fetcher();
/** The room that a sheet with `fit` has been given, in pixels, and how many rounds it holds. */
let room = { width: 0, height: 0, em: 0 };
let overflow = { of: "", rounds: 0 };

/**
 * The sheet of a game, or null until it has come, and why it has not.
 * @param {ReturnType<typeof fetcher>} fetch
 * @param {number} game
 * @param {unknown} version
 * @returns {{sheet: Sheet | null, problem: string}}
 */
export function sheetOf(fetch, game, version) {
  const wanted = `games/${game}/sheet`;
  const { reply, route, problem } = fetch(wanted, version);
  return route === wanted ? { sheet: reply, problem } : { sheet: null, problem: "" };
}

function sheetInPlay() {
  const { game, version } = inPlay();
  return sheetOf(fetchInPlay, game, version);
}

/** @param {SheetTurn} turn */
function figureOf({ points, ending, was, receiver, player }) {
  if (points && receiver !== player) return `${number(points)} → ${shortened(receiver)}`;
  if (points || was.length) return points < 0 ? signed(points) : number(points);
  /** @type {Record<string, string>} */
  const words = {
    farkle: _("Farkle"),
    // Translators: A cell of the score sheet holds about 8 letters on a line.
    "gave up": meaning("score sheet", "Gave up"),
    // Translators: The bank went over an exact target.
    "went over": meaning("score sheet", "Over"),
    // Translators: This throw won the game.
    won: meaning("score sheet", "Wins"),
  };
  return words[ending] || "0";
}

/** @param {number} points */
const totalOf = (points) =>
  make("b", {}, unseen(", "), heardAs(_("total {points:,}", { points }), number(points)));

/** @param {number} id */
export const gameName = (id) => _("Game {number}", { number: id });

/** @type {(turn: SheetTurn, open: ((turn: number) => void) | null) => Child} */
function turnOf(turn, open) {
  const content = [
    make(
      "span",
      { class: ["figure", !turn.points && "nothing"] },
      turn.was.map((points) =>
        make(
          "s",
          {},
          heardAs(_("was {points:,}", { points }), `\u00a0${number(points)}\u00a0`),
          unseen(" "),
        ),
      ),
      figureOf(turn),
    ),
    totalOf(turn.total),
  ];
  if (!open) return make("div", { class: "written" }, content);
  return button(content, () => open(turn.number), { class: "written", "data-turn": turn.number });
}

/** @param {Change} change */
function changeOf({ kind, points, total, giver }) {
  const change = signed(points);
  /** @type {Record<string, string>} */
  const words = {
    start: meaning("score sheet", "Start"),
    "roll-off": meaning("score sheet", "Roll-off {change}", { change }),
    given: meaning("score sheet", "{change} from {name}", { change, name: shortened(giver) }),
  };
  return make(
    "div",
    { class: "written change" },
    make(
      "span",
      { class: "figure" },
      words[kind] || meaning("score sheet", "Changed {change}", { change }),
    ),
    totalOf(total),
  );
}

/** What is written in each cell, in order of play, by round and seat. @param {Sheet} sheet */
function cellsOf({ turns, changes }) {
  /** @type {Map<string, (SheetTurn | Change)[]>} */
  const cells = new Map();
  for (const each of [...turns, ...changes].sort((a, b) => a.move - b.move)) {
    const key = `${each.round} ${each.seat}`;
    cells.set(key, [...(cells.get(key) || []), each]);
  }
  return cells;
}

/** @type {(player: Column, letters: number, count: number) => Element} */
function headOf({ name, away, left, won }, letters, count) {
  const note =
    (won && meaning("tag", "won")) ||
    // Translators: The player has left the game.
    (left && meaning("tag", "left")) ||
    (away && meaning("tag", "away"));
  return make(
    "th",
    { scope: "col", title: named(name), style: { width: `${100 / count}%` } },
    shortened(name, letters),
    note && make("small", {}, ` ${note}`),
  );
}

/** @type {(sheet: Sheet, first: number, open: ((turn: number) => void) | null, about?: string) => Element} */
function tableOf(sheet, first, open, about) {
  const { players } = sheet;
  const cells = cellsOf(sheet);
  /** @type {(round: number, player: Column) => Child[]} */
  const cell = (round, { seat, away_in }) => [
    ...(cells.get(`${round} ${seat}`) || []).map((each) =>
      "kind" in each ? changeOf(each) : turnOf(each, open),
    ),
    away_in.includes(round) && make("span", { class: "figure nothing" }, meaning("tag", "away")),
  ];
  const letters = Math.min(
    LONGEST_HEAD,
    Math.max(SHORTEST_HEAD, open ? Infinity : Math.floor(LETTERS_FITTED / players.length)),
  );
  const heads = players.map((player) => headOf(player, letters, players.length));
  const rows = [];
  for (let round = first; round <= sheet.rounds; round += 1) {
    const written = players.map((player) => make("td", {}, cell(round, player)));
    rows.push(make("tr", {}, make("th", { scope: "row" }, round), written));
  }
  const totals = players.map(({ score, won }) =>
    make("td", { class: won && "won" }, number(score)),
  );
  return make(
    "table",
    {},
    make("caption", {}, about ? `${gameName(sheet.game)} · ${about}` : gameName(sheet.game)),
    make("thead", {}, make("tr", {}, make("th", {}, unseen(_("Round"))), heads)),
    make("tbody", {}, rows),
    make("tfoot", {}, make("tr", {}, make("th", { scope: "row" }, unseen(_("Total"))), totals)),
  );
}

/**
 * A whole sheet, which scrolls, and whose turns open when they are tapped.
 * @param {() => {sheet: Sheet | null, problem: string}} latest
 * @param {string} [about] For the heading on paper.
 */
export function drawSheet(latest, about) {
  const { sheet, problem } = latest();
  if (!sheet)
    return make("div", { class: "score-sheet" }, help(problem || _("Fetching the sheet…")));
  const isGoingOn = sheet.game === inPlay().game && !sheet.over;
  return make(
    "div",
    {
      class: ["score-sheet", isGoingOn && "going-on"],
      role: "group",
      "aria-label": _("Score sheet"),
      tabindex: 0,
    },
    tableOf(sheet, 1, (turn) => openTurn(() => latest().sheet, turn), about),
  );
}

/** Once the fitted sheet is on the screen: learn its room, and drop a round if it is too tall. */
function measure() {
  const element = document.querySelector(".score-sheet.fitted");
  if (!element || !element.clientHeight) return;
  const em = parseFloat(getComputedStyle(element).fontSize);
  const now = { width: element.clientWidth, height: element.clientHeight, em };
  const isTooTall = element.scrollHeight > now.height + 1;
  if (JSON.stringify(now) !== JSON.stringify(room)) room = now;
  else if (isTooTall && element.querySelector("tbody tr")) overflow.rounds += 1;
  else return;
  redraw();
}

/** @param {Sheet} sheet */
function fitted(sheet) {
  const needed = (ROUND_WIDTH + COLUMN_WIDTH * sheet.players.length) * room.em;
  const scale = room.width ? Math.min(1, room.width / needed) : 1;
  const fitting = Math.floor((room.height / (scale * room.em || 1) - HEAD_AND_FOOT) / ROW_HEIGHT);
  const of = JSON.stringify([room, sheet.game, inPlay().version, sheet.turns.length]);
  if (overflow.of !== of) overflow = { of, rounds: 0 };
  const shown = Math.min(sheet.rounds, fitting) - overflow.rounds;
  const table = /** @type {HTMLElement} */ (tableOf(sheet, sheet.rounds - shown + 1, null));
  table.style.fontSize = `${scale}em`;
  requestAnimationFrame(measure);
  return make("div", { class: "score-sheet fitted" }, table);
}

/**
 * The sheet of the game in play. It fetches what it needs, so just draw it with every state.
 * @param {{fit?: boolean}} [options] With `fit`, for a television, nothing scrolls or can be
 *   tapped: every player shows, with as many of the last rounds as the parent's height holds.
 */
export function scoreSheet({ fit } = {}) {
  if (!fit) return drawSheet(sheetInPlay);
  const { sheet } = sheetInPlay();
  return sheet ? fitted(sheet) : make("div", { class: "score-sheet" });
}

export const printButton = () => button(_("Print"), () => window.print());

/** Open the sheet of the game in play in a dialog. */
export function openScoreSheet() {
  return openDialog({
    title: () => _("Score sheet"),
    content: () => [scoreSheet(), help(_("Tap a turn to see its throws.")), printButton()],
  });
}
