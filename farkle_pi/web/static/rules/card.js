// The rules card: the scoring as pictured dice, on the screen and as a sheet to print.

import { call } from "../shared/box.js";
import { button, icon } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { drawDie } from "../shared/dice.js";
import { make } from "../shared/dom.js";
import { _, meaning, rulesName } from "../shared/words.js";

/** @import { Rules } from "../types.js" */
/** @typedef {{key: string, name: string, worth: string, dice: number[], points: number}} Row */
/** @typedef {{text: string, keys: string[]}} Line */
/** @typedef {{rules: Rules, rows: Row[], lines: Line[]}} Card See web/rules.py. */
/** @typedef {(keys: string[]) => unknown} Edit Opens the keys of a line, to be changed. */

// Past these numbers of lines, the sheet uses smaller type, so that it stays one sheet.
const LINES_FOR_SMALL_TYPE = 17;
const LINES_FOR_TWO_COLUMNS = 23;
const LINES_A_CONDITION = 0.65; // A line with dice is taller than one of text.

const withDice = () => [
  [
    "ROLL",
    _("Keep the lit dice. Or just throw: the box sees what you kept."),
    _("See the scores."),
  ],
  ["BANK", _("End your turn, and score its points."), ""],
  ["NEXT", _("Light other dice to keep."), _("Fix a die that was read wrongly.")],
  ["UNDO", _("Take back the last step."), _("Open the menu.")],
];
const withCards = () => [
  ["ROLL", _("Enter your turn's points."), _("See the scores.")],
  ["BANK", _("In a list, go up."), ""],
  ["NEXT", _("In a list, go down."), ""],
  ["UNDO", _("Take back the last step."), _("Open the menu.")],
];

/**
 * Have the box word these rules. It shows the reason and gives null if they cannot be played.
 * @param {Rules} rules
 * @returns {Promise<Card | null>}
 */
export const fetchCard = (rules) => call("rules/card", { values: Object.entries(rules) });

/** @param {number[]} faces */
export function picturedDice(faces) {
  const dice = faces.map((face) => drawDie({ face }));
  return make("span", { class: "pictured" }, dice);
}

/** @type {(keys: string[], edit: Edit | undefined, ...content: HTMLElement[]) => HTMLElement} */
function lineOf(keys, edit, ...content) {
  const line = edit
    ? button([...content, icon("fix")], () => edit(keys), { class: "line quiet" })
    : make("div", { class: "line" }, content);
  return make("li", {}, line);
}

/** @type {(card: Card, edit?: Edit) => HTMLElement} */
function scoring({ rows }, edit) {
  const lines = rows.map(({ key, name, worth, dice, points }) => {
    // Translators: What the dice in the picture are worth.
    const example = points > 0 && make("small", {}, _("These: {points:,}", { points }));
    const score = make("b", {}, worth, example);
    return lineOf([key], edit, picturedDice(dice), make("span", {}, name), score);
  });
  return make("ul", { class: "scoring", "aria-label": _("What scores") }, lines);
}

/** @type {(card: Card, edit?: Edit) => HTMLElement} */
function howWePlay({ lines }, edit) {
  const items = lines.map(({ text, keys }) => lineOf(keys, edit, make("span", {}, text)));
  return make("ul", { class: edit ? "playing" : "bullets", "aria-label": _("How we play") }, items);
}

/** @param {Card} card */
function fourButtons({ rules }) {
  const buttons = (rules.card_bonus.length ? withCards() : withDice()).map(([name, press, hold]) =>
    make(
      "li",
      {},
      make("b", {}, name),
      make("p", {}, press),
      hold && make("p", {}, make("i", {}, meaning("a button", "Hold it:")), " ", hold),
    ),
  );
  return make("ul", { class: "four-buttons" }, buttons);
}

/**
 * The card, as the screen shows it. With `edit`, each line can be tapped.
 * @type {(card: Card, edit?: Edit) => HTMLElement[]}
 */
export const drawCard = (card, edit) => [scoring(card, edit), howWePlay(card, edit)];

/** @param {Card} card */
function sheetOf(card) {
  const lines = card.rows.length + LINES_A_CONDITION * card.lines.length;
  const size = [lines > LINES_FOR_SMALL_TYPE && "small", lines > LINES_FOR_TWO_COLUMNS && "dense"];
  return make(
    "article",
    { id: "printed", class: size },
    make("h1", {}, _("Farkle: {rules}", { rules: rulesName(card.rules.name) })),
    make("h2", {}, _("What scores")),
    scoring(card),
    make("h2", {}, _("How we play")),
    howWePlay(card),
    make("h2", {}, _("The four buttons")),
    fourButtons(card),
    make(
      "p",
      {},
      _("In a list, NEXT goes down and BANK goes up. ROLL chooses, and UNDO goes back."),
    ),
  );
}

/**
 * Show the card of these rules. While it is open, printing the page prints its sheet.
 * @param {Rules} rules
 */
export async function openCard(rules) {
  const card = await fetchCard(rules);
  if (!card || document.getElementById("printed")) return;
  const sheet = sheetOf(card);
  document.body.append(sheet);
  document.documentElement.classList.add("prints-card");
  openDialog({
    title: _("Rules: {rules}", { rules: rulesName(card.rules.name) }),
    content: () => [button(_("Print this card"), () => window.print()), ...drawCard(card)],
    onClose() {
      sheet.remove();
      document.documentElement.classList.remove("prints-card");
    },
  });
}
