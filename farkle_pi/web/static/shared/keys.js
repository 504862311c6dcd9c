// The keys of one view, and the dialog that lists them.

import { openDialog } from "./dialog.js";
import { make } from "./dom.js";

/** @import { State } from "../types.js" */

const LIST_KEYS = ["?", "Ctrl+H"];

/** @param {Record<string, [does: string, act: (state: State) => unknown]>} keys By capital letter. */
export function keyHandler(keys) {
  /** @type {(key: string, does: string) => HTMLElement} */
  const row = (key, does) => make("div", {}, make("dt", {}, key), make("dd", {}, does));

  function openList() {
    const rows = () => [
      ...Object.entries(keys).map(([key, [does]]) => row(key, does)),
      ...LIST_KEYS.map((key) => row(key, "Show this list")),
    ];
    openDialog({ title: "Keys", content: () => [make("dl", { class: "keys" }, rows())] });
  }

  /** @type {(key: string, state: State) => boolean} Says whether the key meant anything. */
  function onKey(key, state) {
    if (LIST_KEYS.includes(key)) openList();
    else if (keys[key]) keys[key][1](state);
    else return false;
    return true;
  }

  return { onKey, openList };
}
