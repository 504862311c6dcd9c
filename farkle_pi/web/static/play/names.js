// Asks who is playing, before a first game.

import { redraw } from "../shared/box.js";
import { button, card, form, row } from "../shared/controls.js";
import { fieldOf, make } from "../shared/dom.js";
import { order } from "../shared/orders.js";

/** @import { Board, State } from "../types.js" */

const BETWEEN_NAMES = /[,;&，、､،；؛]|\sand\s/i;

let isAnswered = false;
let typed = "";

/** @param {Board} board */
export const areNameless = ({ seats }) => seats.every(({ name }) => /^P\d+$/.test(name));

/**
 * Whether nobody has a name yet. A throw puts the question away, unless an answer is being typed.
 * @param {State} state
 */
export function needsNames({ board, turn }) {
  return areNameless(board) && !isAnswered && (turn.move === 0 || typed !== "");
}

function putAway() {
  isAnswered = true;
  redraw();
}

/** @param {State} state */
async function start({ turn }) {
  // With no comma and no "and", each word is a name.
  const names = typed
    .split(BETWEEN_NAMES.test(typed) ? BETWEEN_NAMES : /\s+/)
    .map((name) => name.trim());
  const players = names.filter(Boolean).map((name) => ({ name }));
  if (await order({ do: "new game", players, roll_off: turn.roll_off })) putAway();
}

/** @param {State} state */
export function namesForm(state) {
  const input = make("input", {
    value: typed,
    placeholder: "Ann, Bob",
    required: true,
    autocapitalize: "words",
    autocomplete: "off",
    oninput: (/** @type {Event} */ event) => void (typed = fieldOf(event).value),
  });
  const buttons = row(make("button", { class: "primary" }, "Start"), button("Skip", putAway));
  const question = form(() => start(state), make("label", {}, "Names", input), buttons);
  return make("div", { class: "pairing", "data-key": "names" }, card("Who is playing?", question));
}
