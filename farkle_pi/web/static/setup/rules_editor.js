// Edits a set of rules on this device alone. The box checks each change, and words the result.

import { openCard } from "../rules/card.js";
import { findOurRules } from "../rules/finder.js";
import { deleteRules, renameRules, saveRules, savedAs } from "../rules/saved.js";
import { RequestError, box, isOnline, redraw, request } from "../shared/box.js";
import { button, dropDown, labelled, row } from "../shared/controls.js";
import { askForText } from "../shared/dialog.js";
import { make } from "../shared/dom.js";
import { language } from "../shared/language.js";
import { showError } from "../shared/messages.js";
import { _, named, rulesName } from "../shared/words.js";
import { ruleField } from "./rule_fields.js";

/** @import { Rules, Setup, State } from "../types.js" */

// These come first, since most families change nothing else.
const MAIN_KEYS = ["target", "opening"];
const CHECK_AGAIN_IN = 500; // milliseconds

/** @param {Rules} rules */
const check = (rules) => request("setup/rules", { values: Object.entries(rules) });

/** @type {(one: Rules, other: Rules) => boolean} */
export const areSameRules = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @type {(state: State, setup: Setup) => {rules: Rules, conditions: string[]}} */
const ofNextGame = ({ board, conditions }, setup) =>
  setup.next_rules || { rules: board.rules, conditions };

/** The rules on the screen, which reach the box only when somebody starts a game with them. */
export class RulesEditor {
  /**
   * @param {Rules} rules
   * @param {string[]} conditions The rules in words.
   */
  constructor(rules, conditions) {
    this.rules = rules;
    this.conditions = conditions;
    this.wordedIn = language.code;
    /** Why the rules cannot be played as they are, such as two keys that do not go together. */
    this.problem = "";
    /** Whether the last check got no answer, so that it is to be made again. */
    this.isUnchecked = false;
    /** @type {Rules | null} In a new game's draft, the rules that the box would take by itself. */
    this.followed = null;
  }

  /**
   * An editor for a new game's draft.
   * @type {(state: State, setup: Setup) => RulesEditor}
   */
  static forNextGame(state, setup) {
    const { rules, conditions } = ofNextGame(state, setup);
    return Object.assign(new RulesEditor(rules, conditions), { followed: rules });
  }

  /**
   * Take the next game's rules when they change. Edits give way only to a set that was saved.
   * @param {Setup} setup
   */
  follow(setup) {
    if (!this.followed || !box.state) return;
    const { rules, conditions } = ofNextGame(box.state, setup);
    if (areSameRules(rules, this.followed)) return;
    const saved = savedAs(setup, rules.name);
    const wasSaved = saved && areSameRules(setup.rule_sets[saved], rules);
    if (wasSaved || areSameRules(this.rules, this.followed)) {
      Object.assign(this, { rules, conditions, problem: "" });
    }
    this.followed = rules;
  }

  /** The rules, as an order gives them. */
  get values() {
    return Object.entries(this.rules);
  }

  /**
   * Show these rules. They stay even if they cannot be played yet, since it may take two changes.
   * @param {Rules} rules
   */
  async load(rules) {
    this.rules = rules;
    this.isUnchecked = false;
    redraw();
    const checked = await check(rules).catch((error) => error);
    if (this.rules !== rules) return;
    // A lost link is no fault of the rules, and the page says so elsewhere.
    this.isUnchecked = checked instanceof RequestError && checked.status === 0;
    if (this.isUnchecked) return;
    this.problem = checked instanceof Error ? checked.message : "";
    if (!this.problem) {
      this.rules = checked.rules;
      this.conditions = checked.conditions;
    }
    redraw();
  }

  /**
   * Change one key, and say whether that was done. What was typed must make sense at once.
   * @type {(key: string, value: unknown, typed?: boolean) => Promise<boolean>}
   */
  async change(key, value, typed) {
    const rules = { ...this.rules, [key]: value };
    if (typed) {
      const checked = await check(rules).catch((error) => error);
      if (checked instanceof Error && checked.message !== this.problem) {
        showError(checked.message);
        return false;
      }
    }
    await this.load(rules);
    return true;
  }

  /** Ask for a name, and save the rules that are on the screen under it. */
  save() {
    askForText(
      { title: _("Save these rules"), label: _("A name for them"), ok: _("Save") },
      async (name) => {
        const rules = { ...this.rules, name: name.trim() };
        if (!(await saveRules(rules))) return false;
        await this.load(rules);
        return true;
      },
    );
  }

  /**
   * What can be done with the saved set that these rules come from.
   * @param {Setup} setup
   */
  drawSavedSet(setup) {
    const name = savedAs(setup, this.rules.name);
    if (!name) return [];
    if (!areSameRules(setup.rule_sets[name], { ...this.rules, name })) {
      const save = () => saveRules(this.rules, { replaces: true });
      return [
        button(_("Save the changes to “{name}”", { name: named(name) }), save, {
          enabled: !this.problem,
        }),
      ];
    }
    const rename = () => renameRules(name, (to) => this.load({ ...this.rules, name: to }));
    return [
      row(
        button(_("Rename these rules"), rename),
        button(_("Delete them"), () => deleteRules(name)),
      ),
    ];
  }

  /** @param {Setup} setup */
  drawRuleSets({ rule_sets: ruleSets }) {
    const sets = Object.values(ruleSets);
    const labels = Object.keys(ruleSets).map(rulesName);
    let chosen = sets.findIndex((rules) => areSameRules(rules, this.rules));
    if (chosen < 0) {
      chosen = sets.length;
      labels.push(_("{rules}, changed", { rules: rulesName(this.rules.name) }));
    }
    return labelled(
      _("Rule set"),
      dropDown(labels, chosen, (index) => this.load(sets[index] || this.rules)),
    );
  }

  /** @param {Setup} setup */
  draw(setup) {
    this.follow(setup);
    if ((this.isUnchecked || this.wordedIn !== language.code) && isOnline()) {
      this.isUnchecked = false;
      this.wordedIn = language.code;
      setTimeout(() => this.load(this.rules), CHECK_AGAIN_IN);
    }
    const keys = Object.values(setup.keys).filter(({ name }) => name !== "name");
    /** @param {boolean} main */
    const fields = (main) =>
      keys
        .filter(({ name }) => MAIN_KEYS.includes(name) === main)
        .map((key) =>
          ruleField(key, this.rules[key.name], (value, typed) =>
            this.change(key.name, value, typed),
          ),
        );
    return [
      button(_("Find our rules"), () => findOurRules(setup, (rules) => this.load(rules))),
      this.drawRuleSets(setup),
      ...this.drawSavedSet(setup),
      make(
        "ul",
        { class: "bullets help" },
        this.conditions.map((line) => make("li", {}, line)),
      ),
      ...fields(true),
      make(
        "details",
        {},
        make("summary", {}, _("All the house rules")),
        make("div", { class: "rule-keys" }, fields(false)),
      ),
      make("p", { class: "problem sticks", role: "alert" }, this.problem),
      row(
        button(_("Save these rules"), () => this.save(), { enabled: !this.problem }),
        button(_("Print a card"), () => openCard(this.rules), { enabled: !this.problem }),
      ),
    ];
  }
}
