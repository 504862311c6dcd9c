// The buttons under the dice: a row of tools, and the two large ones.

import { box, isTable } from "../shared/box.js";
import { button, icon } from "../shared/controls.js";
import { make } from "../shared/dom.js";
import { _, meaning } from "../shared/words.js";
import {
  bankAction,
  enterAction,
  fixAction,
  mainAction,
  photoAction,
  undoAction,
} from "./actions.js";
import { openMoreWithKeys } from "./keys.js";

/** @import { Action } from "./actions.js" */
/** @import { IconName } from "../shared/controls.js" */
/** @import { State } from "../types.js" */

/** @type {(name: IconName, action: Action, properties: object) => HTMLElement} */
function tool(name, { label, act }, properties) {
  const content = [icon(name), make("span", {}, label)];
  return button(content, () => act && act(), { id: name, enabled: Boolean(act), ...properties });
}

/** @type {(state: State, id: string, action: Action, key: string) => HTMLElement} */
function largeButton({ board, turn }, id, { label, act, faint, counts }, key) {
  return button(label, () => act && act(), {
    id,
    class: faint && "faint",
    enabled: Boolean(act),
    "aria-keyshortcuts": key,
    // Choosing a keep changes the number in the label, and the button is still the same one.
    "data-means": `${counts ? id : label} ${turn.move}`,
    "data-waits": board.mover === null,
  });
}

/** @param {string} key */
const onKey = (key) => ({ "aria-keyshortcuts": key });

/** @param {State} state */
export function buttons(state) {
  const { turn } = state;
  const undo = undoAction(state);
  const ofTheTable = [
    tool("undo", undo, { ...onKey("U"), "data-means": `${undo.label} ${turn.move}` }),
    tool("fix", fixAction(state), onKey("F")),
    tool("enter", enterAction(state), onKey("E")),
    turn.by_hand &&
      !turn.entered &&
      tool(
        "camera",
        { ...photoAction(state), label: meaning("tool", "Photo") },
        { "aria-label": _("Take a photo") },
      ),
  ];
  return make(
    "div",
    { class: "actions" },
    make(
      "div",
      { class: "tools" },
      isTable() && ofTheTable,
      tool("more", { label: meaning("tool", "More"), act: openMoreWithKeys }, onKey("M")),
    ),
    box.me &&
      !box.me.watch_only &&
      make(
        "div",
        { class: "large" },
        largeButton(state, "main", mainAction(state), "R"),
        largeButton(state, "bank", bankAction(state), "K"),
      ),
  );
}
