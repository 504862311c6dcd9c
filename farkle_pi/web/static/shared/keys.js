// The keys of one view, and the dialog that lists them.

import { openDialog } from "./dialog.js";
import { make } from "./dom.js";
import { _ } from "./words.js";

/** @import { State } from "../types.js" */

const LIST_KEYS = ["?", "Ctrl+H"];

/** @typedef {Record<string, [does: string, act: (state: State) => unknown]>} Keys By capital letter. */

/** @param {() => Keys} keys */
export function keyHandler(keys) {
  /** @type {(key: string, does: string) => HTMLElement} */
  const row = (key, does) => make("div", {}, make("dt", {}, key), make("dd", {}, does));

  function openList() {
    const rows = () => [
      ...Object.entries(keys()).map(([key, [does]]) => row(key, does)),
      ...["?", _("Ctrl+H")].map((key) => row(key, _("Show this list"))),
    ];
    openDialog({
      title: _("Keyboard keys"),
      content: () => [make("dl", { class: "keys" }, rows())],
    });
  }

  /** @type {(key: string, state: State) => boolean} Says whether the key meant anything. */
  function onKey(key, state) {
    if (LIST_KEYS.includes(key)) openList();
    else if (keys()[key]) keys()[key][1](state);
    else return false;
    return true;
  }

  return { onKey, openList };
}
