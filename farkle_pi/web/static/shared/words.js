// Text that players see, and how numbers, players and turns are put into words.
//
// `_`, `plural` and `meaning` mark text for the catalogues, as in support/words.py. Here they give
// it in the language of the moment, so call them while drawing, and keep no result.

import { filled, formatted, language, translation } from "./language.js";

/** @import { Board, Face, PastTurn, Player, Seat, State } from "../types.js" */

const LONGEST_NAME_SHOWN = 18;

/** @typedef {Record<string, unknown>} Values */

/**
 * A whole sentence or label. `{points:,}` and `{risk:.0%}` are in the language's form of numbers.
 * @type {(template: string, values?: Values) => string}
 */
export const _ = (template, values = {}) => filled(translation(template) || template, values);

/**
 * A sentence whose form depends on `{count}`.
 * @type {(one: string, many: string, count: number, values?: Values) => string}
 */
export const plural = (one, many, count, values = {}) =>
  filled(translation(one, { count }) || (count === 1 ? one : many), { ...values, count });

/**
 * Like `_`, for English that has several meanings, or that must fit a small place.
 * @type {(context: string, template: string, values?: Values) => string}
 */
export const meaning = (context, template, values = {}) =>
  filled(translation(template, { context }) || template, values);

/**
 * A name as it is shown. Those that the box gives, such as Red, are translated. Never send it back.
 * @param {string} name
 */
export const named = (name) => translation(name, { context: "player" }) || name;

/** @param {number} value */
export const number = (value) => formatted(value, ",").replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value < 0 ? number(value) : `+${number(value)}`);

/** @param {string} typed Such as "2,000", "2.000" or "2 000", which all give "2000". */
export const ungrouped = (typed) => typed.trim().replace(/(\d)[\s,.](?=\d{3}\b)/g, "$1");

/** @param {string} words No line then ends in the middle of a throw such as "1 2 4 4 4 6". */
export const withWholeThrows = (words) => words.replace(/\b([1-6]) (?=[1-6]\b)/g, "$1\u00a0");

/** @param {number} share */
export const percent = (share) => formatted(share, ".0%");

/** @param {string} day Such as "2027-01-02". */
export const longDate = (day) =>
  new Date(`${day}T12:00`).toLocaleDateString(language.code === "en" ? "en-GB" : language.code, {
    weekday: "long",
    day: "numeric",
    month: "long",
    year: "numeric",
  });

/** @param {Face} face */
export const faceName = (face) =>
  typeof face === "string" ? _("red {face}", { face: face[0] }) : String(face);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name That of a set of rules. */
export const rulesName = (name) => capitalised(named(name));

/** @type {(title: string, text: string) => string} Such as "Straight: 1,500". */
export const titled = (title, text) => _("{title}: {text}", { title, text });

/**
 * A name as it is shown, cut so that the words after it still fit.
 * @param {string} name
 * @param {number} [most] How many letters there is room for.
 */
export function shortened(name, most = LONGEST_NAME_SHOWN) {
  const letters = Array.from(named(name));
  if (letters.length <= most) return named(name);
  const start = letters.slice(0, most - 1).join("");
  return `${start.trim()}…`;
}

/**
 * Words from the box, with each long name in them cut.
 * @type {(words: string, board: Board, most?: number) => string}
 */
export function withShortNames(words, { seats }, most) {
  return seats.reduce(
    (text, { name }) => text.split(named(name)).join(shortened(name, most)),
    words,
  );
}

/** @param {Seat} seat */
export const scoreOf = (seat) => seat.score || 0;

/** @param {Player} player */
export const isRemote = (player) => Boolean(player.box_throws && !player.bot);

/** @param {Board} board */
export const moverOf = (board) => board.seats.find((seat) => seat.id === board.mover);

/**
 * What Bank would give now. Between two throws it is what has been kept.
 * @param {State} state
 */
export const turnPoints = ({ board, turn }) =>
  board.keeps.length ? board.worth : turn.kept_points;

/**
 * Such as "3, 4 or 5".
 * @param {(string | number)[]} items
 * @param {"standard" | "or"} [style]
 */
export function listed(items, style = "standard") {
  if (items.length < 2) return items.join("");
  const { 2: both, start, middle, end } = language.lists[style];
  const last = items.length - 1;
  return String(
    items.reduce((before, item, place) => {
      const pattern = last === 1 ? both : place === last ? end : place === 1 ? start : middle;
      return filled(pattern, { 0: before, 1: item });
    }),
  );
}

/**
 * Whose turn it is, or who has won.
 * @param {Board} board
 */
export function whoseTurn(board) {
  const mover = moverOf(board);
  if (mover) return _("{name}'s turn", { name: shortened(mover.name) });
  const names = board.seats
    .filter(({ id }) => board.winners.includes(id))
    .map(({ name }) => shortened(name));
  return plural("{names} wins!", "{names} win!", names.length, { names: listed(names) });
}

/**
 * Such as "Ann banked 350."
 * @param {PastTurn} turn
 */
export function sentenceOf({ ending, points, ...turn }) {
  const [name, receiver] = [shortened(turn.name), shortened(turn.receiver)];
  const values = { name, receiver, points, change: signed(points) };
  /** @type {Record<string, string>} */
  const sentences = {
    banked:
      receiver === name
        ? _("{name} banked {points:,}.", values)
        : _("{name} gave {receiver} {points:,}.", values),
    farkle: points ? _("{name} farkled: {change}.", values) : _("{name} farkled.", values),
    "gave up": _("{name} gave up the turn.", values),
    "went over": _("{name} went over the target.", values),
    won: _("{name} won with one throw.", values),
  };
  if (["start", "roll-off"].includes(ending)) return _("{name} starts with {points:,}.", values);
  return sentences[ending] || _("{name}'s score was changed by {change}.", values);
}
