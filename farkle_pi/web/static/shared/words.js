// How numbers, players and turns are put into words.

/** @import { Board, Face, PastTurn, Player, Seat, State } from "../types.js" */

const LONGEST_NAME_SHOWN = 18;

/** @param {number} value */
export const number = (value) => value.toLocaleString("en");

/** @param {number} value */
export const signed = (value) => (value < 0 ? `−${number(-value)}` : `+${number(value)}`);

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {number} count */
export const countOfDice = (count) => (count === 1 ? "1 die" : `${count} dice`);

/** @param {Face} face */
export const faceName = (face) => (typeof face === "string" ? `red ${face[0]}` : String(face));

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A long name, cut so that the words after it still fit.
 * @param {string} name
 * @param {number} [most] How many letters there is room for.
 */
export function shortened(name, most = LONGEST_NAME_SHOWN) {
  const letters = Array.from(name);
  if (letters.length <= most) return name;
  const start = letters.slice(0, most - 1).join("");
  return `${start.trim()}…`;
}

/**
 * Words from the box, with each long name in them cut.
 * @type {(words: string, board: Board, most?: number) => string}
 */
export function withShortNames(words, { seats }, most) {
  return seats.reduce((text, { name }) => text.split(name).join(shortened(name, most)), words);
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
 * @param {string} last The word before the last item.
 */
export function listed(items, last) {
  if (items.length < 2) return items.join("");
  return `${items.slice(0, -1).join(", ")} ${last} ${items[items.length - 1]}`;
}

/**
 * Whose turn it is, or who has won.
 * @param {Board} board
 */
export function whoseTurn(board) {
  const mover = moverOf(board);
  if (mover) return `${shortened(mover.name)}'s turn`;
  const names = board.seats
    .filter(({ id }) => board.winners.includes(id))
    .map(({ name }) => shortened(name));
  return `${listed(names, "and")} ${names.length > 1 ? "win" : "wins"}!`;
}

/**
 * Such as "Ann banked 350."
 * @param {PastTurn} turn
 */
export function sentenceOf({ ending, points, ...turn }) {
  const [name, receiver] = [shortened(turn.name), shortened(turn.receiver)];
  const [sum, change] = [number(points), signed(points)];
  /** @type {Record<string, string>} */
  const sentences = {
    banked: receiver === name ? `${name} banked ${sum}.` : `${name} gave ${receiver} ${sum}.`,
    farkle: points ? `${name} farkled: ${change}.` : `${name} farkled.`,
    "gave up": `${name} gave up the turn.`,
    "went over": `${name} went over the target.`,
    won: `${name} won with one throw.`,
    "roll-off": `${name} starts with ${sum}.`,
  };
  return sentences[ending] || `${name}'s score was changed by ${change}.`;
}
