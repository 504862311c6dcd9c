// Edits a set of rules on this device alone. The box checks each change, and words the result.

import { openCard } from "../rules/card.js";
import { findOurRules } from "../rules/finder.js";
import { redraw, request } from "../shared/box.js";
import { button, dropDown, labelled, row } from "../shared/controls.js";
import { askForText } from "../shared/dialog.js";
import { make } from "../shared/dom.js";
import { showError } from "../shared/messages.js";
import { order } from "../shared/orders.js";
import { capitalised } from "../shared/words.js";
import { ruleField } from "./rule_fields.js";
import { refreshSetup } from "./settings.js";

/** @import { Rules, Setup } from "../types.js" */

// These come first, since most families change nothing else.
const MAIN_KEYS = ["target", "opening"];

/** @param {Rules} rules */
const check = (rules) => request("setup/rules", { values: Object.entries(rules) });

/** @type {(one: Rules, other: Rules) => boolean} */
export const areSameRules = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** The rules on the screen, which reach the box only when somebody starts a game with them. */
export class RulesEditor {
  /**
   * @param {Rules} rules
   * @param {string[]} conditions The rules in words.
   */
  constructor(rules, conditions) {
    this.rules = rules;
    this.conditions = conditions;
    /** Why the rules cannot be played as they are, such as two keys that do not go together. */
    this.problem = "";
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
    redraw();
    const checked = await check(rules).catch((error) => error);
    if (this.rules !== rules) return;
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
      { title: "Save these rules", label: "A name for them", ok: "Save" },
      async (name) => {
        if (!(await order({ do: "save rules", name, values: this.values }))) return false;
        await refreshSetup();
        await this.load({ ...this.rules, name: name.trim() });
        return true;
      },
    );
  }

  /** @param {Setup} setup */
  drawRuleSets({ rule_sets: ruleSets }) {
    const sets = Object.values(ruleSets);
    const labels = Object.keys(ruleSets).map(capitalised);
    let chosen = sets.findIndex((rules) => areSameRules(rules, this.rules));
    if (chosen < 0) {
      chosen = sets.length;
      labels.push(`${capitalised(this.rules.name)}, changed`);
    }
    return labelled(
      "Rule set",
      dropDown(labels, chosen, (index) => this.load(sets[index] || this.rules)),
    );
  }

  /** @param {Setup} setup */
  draw(setup) {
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
      button("Find our rules", () => findOurRules(setup, (rules) => this.load(rules))),
      this.drawRuleSets(setup),
      make(
        "ul",
        { class: "bullets help" },
        this.conditions.map((line) => make("li", {}, line)),
      ),
      ...fields(true),
      make(
        "details",
        {},
        make("summary", {}, "All the house rules"),
        make("div", { class: "rule-keys" }, fields(false)),
      ),
      make("p", { class: "problem sticks", role: "alert" }, this.problem),
      row(
        button("Save these rules", () => this.save(), { enabled: !this.problem }),
        button("Print a card", () => openCard(this.rules), { enabled: !this.problem }),
      ),
    ];
  }
}
