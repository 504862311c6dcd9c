// The card that downloads a backup of everything, and restores one.

import { call } from "../shared/box.js";
import { button, card, help, row } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { make } from "../shared/dom.js";
import { chooseFile } from "../shared/files.js";
import { _, named } from "../shared/words.js";
import { refreshSetup } from "./settings.js";

/**
 * @typedef {object} Restored See web/backup.py.
 * @property {number} games
 * @property {number} unreadable_games
 * @property {string[]} rules
 * @property {string[]} settings
 * @property {string[]} to_set_again
 * @property {number} lessons
 * @property {number} pictures
 * @property {number} pictures_left_out
 */

const RESTORED_WITHIN = 6 * 3600 * 1000; // milliseconds. A backup can be 2 GB, over poor Wi-Fi.

/** @param {Restored} added */
function reportOf(added) {
  const { unreadable_games: unreadable, pictures_left_out: leftOut, to_set_again: toSet } = added;
  const lines = [
    _("Games added: {count:,}", { count: added.games }),
    unreadable > 0 && _("Games that could not be read: {count:,}", { count: unreadable }),
    added.rules.length > 0 &&
      _("Rules added: {names}", { names: added.rules.map(named).join(", ") }),
    added.settings.length > 0 &&
      _("Settings restored: {keys}", { keys: added.settings.join(", ") }),
    added.lessons > 0 && _("Faces of dice learnt: {count:,}", { count: added.lessons }),
    added.pictures > 0 && _("Pictures added: {count:,}", { count: added.pictures }),
    leftOut > 0 && _("Pictures left out: {count:,}", { count: leftOut }),
    toSet.length > 0 &&
      _("No backup holds these, so set them again: {keys}", { keys: toSet.join(", ") }),
  ];
  return make(
    "ul",
    { class: "bullets" },
    lines.map((line) => line && make("li", {}, line)),
  );
}

/** @param {File} file */
async function restore(file) {
  /** @type {() => HTMLElement | null} */
  let content = () => help(_("Restoring. Keep this page open…"));
  const dialog = openDialog({
    title: () => _("Restore a backup"), // The backup may have another language.
    content: () => [make("div", { role: "status" }, content())],
  });
  const added = await call("restore", file, RESTORED_WITHIN);
  content = () => added && reportOf(added);
  dialog.redraw();
  refreshSetup();
}

export function backupCard() {
  return card(
    _("Backup"),
    help(_("It has every game, your rules and your dice. Restoring one deletes no game.")),
    row(
      make("a", { class: "button", href: "/api/backup.zip", download: "" }, _("Download a backup")),
      button(_("Restore a backup"), () => chooseFile({ accept: ".zip" }, restore)),
    ),
  );
}
