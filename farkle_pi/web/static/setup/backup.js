// The card that downloads a backup of everything, and restores one.

import { call } from "../shared/box.js";
import { button, card, help, row } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { make } from "../shared/dom.js";
import { chooseFile } from "../shared/files.js";
import { number } from "../shared/words.js";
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
    `Games added: ${number(added.games)}`,
    unreadable > 0 && `Games that could not be read: ${number(unreadable)}`,
    added.rules.length > 0 && `Rules added: ${added.rules.join(", ")}`,
    added.settings.length > 0 && `Settings restored: ${added.settings.join(", ")}`,
    added.lessons > 0 && `Faces of dice learnt: ${number(added.lessons)}`,
    added.pictures > 0 && `Pictures added: ${number(added.pictures)}`,
    leftOut > 0 && `Pictures left out: ${number(leftOut)}`,
    toSet.length > 0 && `No backup holds these, so set them again: ${toSet.join(", ")}`,
  ];
  return make(
    "ul",
    { class: "bullets" },
    lines.map((line) => line && make("li", {}, line)),
  );
}

/** @param {File} file */
async function restore(file) {
  /** @type {HTMLElement | null} */
  let content = help("Restoring. Keep this page open…");
  const dialog = openDialog({
    title: "Restore a backup",
    content: () => [make("div", { role: "status" }, content)],
  });
  const added = await call("restore", file, RESTORED_WITHIN);
  content = added && reportOf(added);
  dialog.redraw();
  refreshSetup();
}

export function backupCard() {
  return card(
    "Backup",
    help("It has every game, your rules and your dice. Restoring one deletes no game."),
    row(
      make("a", { class: "button", href: "/api/backup.zip", download: "" }, "Download a backup"),
      button("Restore a backup", () => chooseFile({ accept: ".zip" }, restore)),
    ),
  );
}
