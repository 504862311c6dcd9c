// A field for each kind of rule key. The box declares the keys, so a new one needs nothing here.

import { button, dropDown, help, iconButton, labelled, toggle } from "../shared/controls.js";
import { askForText } from "../shared/dialog.js";
import { make } from "../shared/dom.js";
import { showError } from "../shared/messages.js";
import { _, capitalised, number, ungrouped } from "../shared/words.js";

/** @import { RuleKey } from "../types.js" */
/** @typedef {(value: unknown, typed?: boolean) => Promise<boolean>} Change */
/** @typedef {(key: RuleKey, value: any, change: Change) => HTMLElement} Field */

/** @param {unknown} value */
function inWords(value) {
  if (value === "win") return _("Wins the game");
  return typeof value === "number" ? number(value) : capitalised(String(value));
}

/** @type {(key: RuleKey, value: string, change: (text: string) => unknown) => void} */
function askForValue(key, value, change) {
  askForText(
    { title: key.label, label: key.meaning, value, advice: _("It takes {allowed}.", key) },
    change,
  );
}

/** @type {Field} */
function switchField(key, value, change) {
  return labelled(key.label, toggle(value, change), key.meaning);
}

/**
 * The usual values, and unless those are all that there is, a way to type another.
 * @type {Field}
 */
function choiceField(key, value, change) {
  const values = [...key.offered];
  const labels = values.map((each, index) =>
    typeof each === "number" ? number(each) : key.offered_labels[index],
  );
  if (!values.includes(value)) {
    values.push(value);
    labels.push(inWords(value));
  }
  if (key.kind !== "choice") labels.push(_("Something else…"));
  /** @param {number} index */
  const choose = (index) => {
    if (index < values.length) return change(values[index]);
    change(value);
    return askForValue(key, String(value), (text) => change(ungrouped(text), true));
  };
  return labelled(key.label, dropDown(labels, values.indexOf(value), choose), key.meaning);
}

/** @type {Field} */
function listField(key, value, change) {
  /** @param {string} text */
  const changeTo = (text) => change(text.split(",").map(ungrouped).filter(Boolean), true);
  const edit = () => askForValue(key, value.join(", "), changeTo);
  const label = value.length ? _("{count} in the list", { count: value.length }) : _("None");
  return labelled(key.label, button(label, edit), key.meaning);
}

/**
 * A table from dice to their worth.
 * @type {Field}
 */
function tableField(key, value, change) {
  /** @param {string} text */
  const add = (text) => {
    const [dice, worth, ...more] = text.split("=").map((part) => part.trim());
    if (dice && worth && !more.length) return change({ ...value, [dice]: ungrouped(worth) }, true);
    return showError(_("Type the dice, then =, then the points."));
  };
  const askForRow = () => {
    // Translators: The box reads the word "win", so leave it in English.
    const advice = _(
      "Like this: 1 1 1 1 = 1500. A letter is any face: a a b b = 500. Or: 1 1 1 1 1 = win.",
    );
    askForText({ title: key.label, label: _("Dice = points"), advice, ok: _("Add") }, add);
  };
  const rows = Object.entries(value).map(([dice, worth]) => {
    const others = { ...value };
    delete others[dice];
    const remove = iconButton("close", _("Remove {dice}", { dice }), () => change(others));
    return make(
      "li",
      { class: "setting" },
      make("span", {}, `${dice} = ${inWords(worth)}`),
      remove,
    );
  });
  return make(
    "div",
    { class: "stack rule-table", role: "group", "aria-label": key.label },
    make("div", {}, key.label, help(key.meaning)),
    make("ul", {}, rows),
    button(_("Add a combination"), askForRow),
  );
}

/** @type {Record<string, Field>} */
const FIELDS = { switch: switchField, list: listField, table: tableField };

/**
 * The field for a key. `change` is told whether the value was typed, and says whether it was taken.
 * @type {Field}
 */
export const ruleField = (key, value, change) =>
  (FIELDS[key.kind] || choiceField)(key, value, change);
