// "Find our rules": a few questions with pictured dice, and then the card to save under a name.

import { ruleField } from "../setup/rule_fields.js";
import { refreshSetup } from "../setup/settings.js";
import { box, call } from "../shared/box.js";
import { button, form, help } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { fieldOf, make } from "../shared/dom.js";
import { say, showError, showNotice } from "../shared/messages.js";
import { order } from "../shared/orders.js";
import { drawCard, fetchCard, picturedDice } from "./card.js";

/** @import { Rules, Setup } from "../types.js" */
/** @import { Card } from "./card.js" */
/** @typedef {{text: string, dice: number[], choices: string[]}} Question */

/**
 * @typedef {object} Step See web/rules.py.
 * @property {Question | null} question
 * @property {number} most_questions
 * @property {Rules} rules
 * @property {string[]} to_set The keys whose answer was "Something else".
 */

/** Whether nobody has scored or thrown yet, so that new rules take nothing away from anybody. */
function gameIsAboutToStart() {
  if (!box.state) return false;
  const { mover, seats, marks } = box.state.board;
  return mover !== null && !marks.length && seats.every(({ score }) => !score);
}

class Finder {
  /**
   * @param {Setup} setup
   * @param {(rules: Rules) => unknown} use Called with the rules, once they are saved.
   */
  constructor(setup, use) {
    this.setup = setup;
    this.use = use;
    /** @type {number[]} */
    this.answers = [];
    /** @type {Step | null} */
    this.step = null;
    /** @type {Card | null} The result, once there are no more questions. */
    this.card = null;
    this.name = "";
    this.dialog = openDialog({ title: "Find our rules", content: () => this.draw() });
  }

  /**
   * Go to where these answers lead.
   * @param {number[]} answers
   */
  async goTo(answers) {
    showError("");
    /** @type {Step | null} */
    const step = await call("rules/find", { answers });
    const card = step && !step.question ? await fetchCard(step.rules) : null;
    if (!step || !(step.question || card)) return;
    Object.assign(this, { answers, step, card });
    this.dialog.redraw();
    const heading = /** @type {HTMLElement | null} */ (document.querySelector(".finder h3"));
    if (heading) heading.focus();
    if (step.question) say(`${step.question.text} ${step.question.dice.join(", ")}`);
  }

  /** @type {(card: Card, key: string, value: unknown) => Promise<boolean>} */
  async change({ rules }, key, value) {
    const card = await fetchCard({ ...rules, [key]: value });
    if (card) this.card = card;
    this.dialog.redraw();
    return Boolean(card);
  }

  /** @param {Card} card */
  async save(card) {
    const name = this.name.trim() || card.rules.name;
    const rules = { ...card.rules, name };
    const values = Object.entries(rules);
    if (!(await order({ do: "save rules", name, values }))) return;
    this.dialog.close();
    await refreshSetup();
    this.use(rules);
    const inPlay = gameIsAboutToStart() && (await order({ do: "rules", values }));
    showNotice(
      inPlay
        ? "Saved. This game uses your rules."
        : "Saved. The game in play keeps its old rules until you start a new one.",
    );
  }

  draw() {
    const { step, card, answers } = this;
    if (!step) return [];
    const content = card ? this.drawResult(step, card) : this.drawQuestion(step);
    const back = () => this.goTo(answers.slice(0, -1));
    return [
      make(
        "div",
        { class: "stack finder", "data-key": answers.length },
        content,
        answers.length > 0 && button("Back", back, { class: "quiet" }),
      ),
    ];
  }

  /** @param {Step} step */
  drawQuestion({ question, most_questions: most }) {
    if (!question) return [];
    const { answers } = this;
    const choices = question.choices.map((label, index) =>
      button(label, () => this.goTo([...answers, index])),
    );
    return [
      help(`Question ${answers.length + 1} of ${most} at most`),
      make("h3", { tabindex: -1 }, question.text),
      make("div", { class: "asked" }, picturedDice(question.dice)),
      make("div", { class: "menu" }, choices),
    ];
  }

  /** @type {(step: Step, card: Card) => (HTMLElement | false)[]} */
  drawResult(step, card) {
    const fields = step.to_set.map((key) =>
      ruleField(this.setup.keys[key], card.rules[key], (value) => this.change(card, key, value)),
    );
    const oninput = (/** @type {Event} */ event) => void (this.name = fieldOf(event).value);
    const name = make("input", { value: this.name, placeholder: card.rules.name, oninput });
    return [
      make("h3", { tabindex: -1 }, "Is this how you play?"),
      fields.length > 0 && help("You said “Something else” for these. Choose yours:"),
      ...fields,
      ...drawCard(card),
      help("You can change any rule afterwards."),
      form(
        () => this.save(card),
        make("label", {}, "Your family's name", name),
        make("button", { class: "primary" }, "Save our rules"),
      ),
    ];
  }
}

/**
 * Ask the questions. The rules are saved on the box, and then given to `use`.
 * @type {(setup: Setup, use: (rules: Rules) => unknown) => void}
 */
export function findOurRules(setup, use) {
  new Finder(setup, use).goTo([]);
}
