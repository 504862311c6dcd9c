// "Find our rules": questions with pictured dice, and then the card to check, change and save.

import { ruleField } from "../setup/rule_fields.js";
import { currentSetup } from "../setup/settings.js";
import { call } from "../shared/box.js";
import { button, form, help } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { fieldOf, make } from "../shared/dom.js";
import { say, showError, showNotice } from "../shared/messages.js";
import { _, named } from "../shared/words.js";
import { drawCard, fetchCard, picturedDice } from "./card.js";
import { saveRules } from "./saved.js";

/** @import { Rules, Setup } from "../types.js" */
/** @import { Card } from "./card.js" */
/** @typedef {{text: string, dice: number[], choices: string[]}} Question */

/**
 * @typedef {object} Step See web/rules.py.
 * @property {Question | null} question
 * @property {number} most_questions How many there are in all, as far as is known.
 * @property {Rules} rules
 * @property {string[]} to_set The keys whose answer was "Something else".
 */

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
    this.dialog = openDialog({ title: _("Find our rules"), content: () => this.draw() });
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

  /** @type {(key: string, value: unknown) => Promise<boolean>} */
  async change(key, value) {
    showError("");
    const card = this.card && (await fetchCard({ ...this.card.rules, [key]: value }));
    if (card) this.card = card;
    this.dialog.redraw();
    return Boolean(card);
  }

  /**
   * A field for each of these keys of the card's rules.
   * @param {string[]} keys
   * @param {() => void} [after] Called after each change, whether or not the box allowed it.
   */
  fields(keys, after = () => {}) {
    const { card } = this;
    if (!card) return [];
    return keys.map((key) =>
      ruleField(this.setup.keys[key], card.rules[key], (value) =>
        this.change(key, value).finally(after),
      ),
    );
  }

  /** @type {(title: string, keys: string[]) => void} */
  edit(title, keys) {
    openDialog({
      title,
      content: ({ close, redraw }) => [
        ...this.fields(keys, redraw),
        button(_("Done"), close, { class: "primary" }),
      ],
    });
  }

  /** @param {Card} card */
  async save(card) {
    const rules = { ...card.rules, name: this.name.trim() || card.rules.name };
    if (!(await saveRules(rules, { nextGame: true }))) return;
    this.dialog.close();
    this.use(rules);
    const setup = currentSetup();
    showNotice(
      setup && setup.next_rules
        ? _("Saved. Your rules apply from the next game.")
        : _("Saved. This game uses your rules."),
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
        answers.length > 0 && button(_("Back"), back, { class: "quiet" }),
      ),
    ];
  }

  /** @param {Step} step */
  drawQuestion({ question, most_questions: questions }) {
    if (!question) return [];
    const { answers } = this;
    const choices = question.choices.map((label, index) =>
      button(label, () => this.goTo([...answers, index])),
    );
    return [
      help(_("Question {number} of {all}", { number: answers.length + 1, all: questions })),
      make("h3", { tabindex: -1 }, question.text),
      make("div", { class: "asked" }, picturedDice(question.dice)),
      make("div", { class: "menu" }, choices),
    ];
  }

  /** @type {(step: Step, card: Card) => (HTMLElement | false)[]} */
  drawResult(step, card) {
    const fields = this.fields(step.to_set);
    const shown = card.rows.map(({ key }) => key).concat(...card.lines.map(({ keys }) => keys));
    const others = Object.keys(this.setup.keys).filter((key) => ![...shown, "name"].includes(key));
    const oninput = (/** @type {Event} */ event) => void (this.name = fieldOf(event).value);
    const name = make("input", { value: this.name, placeholder: named(card.rules.name), oninput });
    return [
      make("h3", { tabindex: -1 }, _("Is this how you play?")),
      fields.length > 0 && help(_("You said “Something else” for these. Choose yours:")),
      ...fields,
      help(_("Tap a line to change it. Nothing else scores, and no other rule applies.")),
      ...drawCard(card, (keys) => this.edit(_("Change this rule"), keys)),
      button(_("Add another rule"), () => this.edit(_("Add another rule"), others)),
      form(
        () => this.save(card),
        make("label", {}, _("Your family's name"), name),
        make("button", { class: "primary" }, _("Save our rules")),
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
