// The rule sets that a family has saved on the box: saving, renaming and deleting one.

import { currentSetup, refreshSetup } from "../setup/settings.js";
import { askForText, confirmed } from "../shared/dialog.js";
import { order } from "../shared/orders.js";
import { _, named } from "../shared/words.js";

/** @import { Rules, Setup } from "../types.js" */

/** @param {string} name */
const comparable = (name) =>
  name.normalize().trim().replace(/\s+/g, " ").replace(/’/g, "'").toLowerCase();

/**
 * The name under which the box has the family's own set of this name, if it has one.
 * @type {(setup: Setup, name: string) => string | undefined}
 */
export const savedAs = ({ rule_sets: sets, presets }, name) =>
  Object.keys(sets).find((own) => !presets.includes(own) && comparable(own) === comparable(name));

/**
 * Save rules under their name, and say whether that was done. It asks before it replaces a set.
 * @param {Rules} rules
 * @param {{nextGame?: boolean, replaces?: boolean}} [how] `replaces` is for one who has said so.
 */
export async function saveRules(rules, { nextGame = false, replaces = false } = {}) {
  await refreshSetup();
  const setup = currentSetup();
  const taken = setup && !replaces && savedAs(setup, rules.name);
  if (
    taken &&
    !(await confirmed(
      _("Replace the saved rules “{name}”?", { name: named(taken) }),
      _("Yes, replace them"),
    ))
  ) {
    return false;
  }
  const values = Object.entries(rules);
  const reply = await order({ do: "save rules", name: rules.name, values, next_game: nextGame });
  if (reply) await refreshSetup();
  return Boolean(reply);
}

/** @type {(name: string, renamed: (name: string) => unknown) => void} */
export function renameRules(name, renamed) {
  const words = { title: _("Rename these rules"), label: _("A name for them"), value: named(name) };
  askForText({ ...words, ok: _("Rename") }, async (newName) => {
    if (newName === named(name)) return true;
    if (!(await order({ do: "rename rules", name, new_name: newName }))) return false;
    await refreshSetup();
    renamed(newName.trim());
    return true;
  });
}

/** @param {string} name */
export async function deleteRules(name) {
  if (
    !(await confirmed(
      _("Delete the saved rules “{name}”?", { name: named(name) }),
      _("Yes, delete them"),
    ))
  )
    return;
  if (await order({ do: "delete rules", name })) await refreshSetup();
}
