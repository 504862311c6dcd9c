// The rules card: the scoring as pictured dice, on the screen and as a sheet to print.

import { call } from "../shared/box.js";
import { button } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { drawDie } from "../shared/dice.js";
import { make } from "../shared/dom.js";
import { capitalised, number } from "../shared/words.js";

/** @import { Rules } from "../types.js" */
/** @typedef {{name: string, worth: string, dice: number[], points: number}} Row */
/** @typedef {{rules: Rules, rows: Row[], conditions: string[]}} Card See web/rules.py. */

// Past these numbers of lines, the sheet uses smaller type, so that it stays one sheet.
const LINES_FOR_SMALL_TYPE = 17;
const LINES_FOR_TWO_COLUMNS = 23;
const LINES_A_CONDITION = 0.65; // A line with dice is taller than one of text.

const WITH_DICE = [
  ["ROLL", "Keep the lit dice. Or just throw: the box sees what you kept.", "See the scores."],
  ["BANK", "End your turn, and score its points.", ""],
  ["NEXT", "Light other dice to keep.", "Fix a die that was read wrongly."],
  ["UNDO", "Take back the last step.", "Open the menu."],
];
const WITH_CARDS = [
  ["ROLL", "Enter your turn's points.", "See the scores."],
  ["BANK", "In a list, go up.", ""],
  ["NEXT", "In a list, go down.", ""],
  ["UNDO", "Take back the last step.", "Open the menu."],
];
const IN_A_LIST = "In a list, NEXT goes down and BANK goes up. ROLL chooses, and UNDO goes back.";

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

/** @param {Card} card */
function scoring({ rows }) {
  const lines = rows.map(({ name, worth, dice, points }) => {
    const example = points > 0 && make("small", {}, `These: ${number(points)}`);
    const score = make("b", {}, capitalised(worth), example);
    return make("li", {}, picturedDice(dice), make("span", {}, name), score);
  });
  return make("ul", { class: "scoring", "aria-label": "What scores" }, lines);
}

/** @param {Card} card */
function howWePlay({ conditions }) {
  const lines = conditions.map((line) => make("li", {}, line));
  return make("ul", { class: "bullets", "aria-label": "How we play" }, lines);
}

/** @param {Card} card */
function fourButtons({ rules }) {
  const buttons = (rules.card_bonus.length ? WITH_CARDS : WITH_DICE).map(([name, press, hold]) =>
    make(
      "li",
      {},
      make("b", {}, name),
      make("p", {}, press),
      hold && make("p", {}, make("i", {}, "Hold it: "), hold),
    ),
  );
  return make("ul", { class: "four-buttons" }, buttons);
}

/**
 * The card, as the screen shows it.
 * @param {Card} card
 */
export const drawCard = (card) => [scoring(card), howWePlay(card)];

/** @param {Card} card */
function sheetOf(card) {
  const lines = card.rows.length + LINES_A_CONDITION * card.conditions.length;
  const size = [lines > LINES_FOR_SMALL_TYPE && "small", lines > LINES_FOR_TWO_COLUMNS && "dense"];
  return make(
    "article",
    { id: "printed", class: size },
    make("h1", {}, `Farkle: ${capitalised(card.rules.name)}`),
    make("h2", {}, "What scores"),
    scoring(card),
    make("h2", {}, "How we play"),
    howWePlay(card),
    make("h2", {}, "The four buttons"),
    fourButtons(card),
    make("p", {}, IN_A_LIST),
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
    title: `Rules: ${capitalised(card.rules.name)}`,
    content: () => [button("Print this card", () => window.print()), ...drawCard(card)],
    onClose() {
      sheet.remove();
      document.documentElement.classList.remove("prints-card");
    },
  });
}
