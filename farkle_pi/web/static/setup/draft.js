// The draft of a new game. It is on this device alone, and outlasts a reload.

import { recall, remember } from "../shared/storage.js";
import { RulesEditor } from "./rules_editor.js";

/** @import { Player, Setup, State } from "../types.js" */

/**
 * @typedef {object} Draft
 * @property {(Player & {id: number | string})[]} players A number is a seat of the game in play.
 * @property {RulesEditor} editor
 * @property {boolean} rollOff
 * @property {number} bestOf
 * @property {number} game The game that it was copied from.
 */

/** @type {Draft | null} */
let draft = null;
let asItBegan = "";

/** @param {Draft} of */
const contentOf = ({ editor, ...others }) => JSON.stringify({ ...others, rules: editor.rules });

/** @type {(state: State, setup: Setup) => Draft} */
function copyOf(state, setup) {
  const { board, game, tally } = state;
  return {
    players: board.seats.map(({ id, name, bot, box_throws }) => ({ id, name, bot, box_throws })),
    editor: RulesEditor.forNextGame(state, setup),
    rollOff: setup.settings.roll_off,
    bestOf: tally.best_of,
    game,
  };
}

/** @type {(copy: Draft) => Draft | null} The draft from before a reload, if it had been changed. */
function stored({ editor }) {
  const text = recall("sessionStorage", "draft");
  if (!text) return null;
  const { rules, ...others } = JSON.parse(text);
  editor.rules = rules;
  setTimeout(() => editor.load(rules)); // It draws the page, which is being drawn now.
  return { ...others, editor };
}

/**
 * The draft starts as a copy of the game in play, and follows that until the user changes it.
 * @type {(state: State, setup: Setup) => Draft}
 */
export function currentDraft(state, setup) {
  const copy = copyOf(state, setup);
  draft = draft || stored(copy);
  if (!draft || (contentOf(draft) === asItBegan && contentOf(copy) !== asItBegan)) {
    draft = copy;
    asItBegan = contentOf(copy);
  }
  remember("sessionStorage", "draft", contentOf(draft) === asItBegan ? "" : contentOf(draft));
  return draft;
}

export function dropDraft() {
  draft = null;
  remember("sessionStorage", "draft", "");
}

/**
 * The players, as the order gives them. Each says which seat it was, so that phones keep theirs.
 * A name that has moved to another row is still that person. Any other new name is a renaming.
 * @param {Draft} of
 * @param {State} state
 */
export function playersOf({ players, game }, state) {
  /** @param {Player} player */
  const plain = ({ name }) => name.trim().toLowerCase();
  const { seats } = state.board;
  const unclaimed = seats.filter((seat) => !players.some((each) => plain(each) === plain(seat)));
  return players.map(({ id, ...player }) => {
    const seat =
      seats.find((each) => plain(each) === plain(player)) ||
      unclaimed.find((each) => game === state.game && each.id === id);
    return { ...player, was: seat ? seat.id : null };
  });
}
