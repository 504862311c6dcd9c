// Asks who is playing, before a first game.

import { redraw } from "../shared/box.js";
import { button, card, form, row } from "../shared/controls.js";
import { fieldOf, make } from "../shared/dom.js";
import { order } from "../shared/orders.js";
import { _, listed, meaning } from "../shared/words.js";

/** @import { Board, State } from "../types.js" */

const PUNCTUATION = /[,;&，、､،；؛]/;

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
  const and = listed(["", ""]).trim();
  const text = typed
    .split(/\s+/)
    .map((word) => (["and", and].includes(word.toLowerCase()) ? "," : word))
    .join(" ");
  const names = text.split(PUNCTUATION.test(text) ? PUNCTUATION : " ").map((name) => name.trim());
  const players = names.filter(Boolean).map((name) => ({ name }));
  if (await order({ do: "new game", players, roll_off: turn.roll_off })) putAway();
}

/** @param {State} state */
export function namesForm(state) {
  const input = make("input", {
    value: typed,
    // Translators: Two first names that are usual in your language.
    placeholder: _("Ann, Bob"),
    required: true,
    autocapitalize: "words",
    autocomplete: "off",
    oninput: (/** @type {Event} */ event) => void (typed = fieldOf(event).value),
  });
  const buttons = row(
    make("button", { class: "primary" }, meaning("button", "Start")),
    button(_("Skip"), putAway),
  );
  const question = form(() => start(state), make("label", {}, _("Names"), input), buttons);
  return make(
    "div",
    { class: "pairing", "data-key": "names" },
    card(_("Who is playing?"), question),
  );
}
