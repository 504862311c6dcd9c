// The Set up view, with its three tabs.

import { isOnline } from "../shared/box.js";
import { make } from "../shared/dom.js";
import { boxTab } from "./box_settings.js";
import { newGameTab } from "./new_game.js";
import { currentSetup } from "./settings.js";
import { thisGameTab } from "./this_game.js";

/** @import { State } from "../types.js" */

// A draft can be edited with no connection. The other tabs act on the box at once.
const TABS = [
  { hash: "#setup", label: "New game", draw: newGameTab, needsBox: false },
  { hash: "#setup/game", label: "This game", draw: thisGameTab, needsBox: true },
  { hash: "#setup/box", label: "The box", draw: boxTab, needsBox: true },
];

/** @param {State} state */
export function setupView(state) {
  const setup = currentSetup();
  const tab = TABS.find(({ hash }) => hash === location.hash) || TABS[0];
  const links = TABS.map((each) =>
    make("a", { href: each.hash, "aria-current": each === tab && "page" }, each.label),
  );
  return make(
    "div",
    { id: "setup", class: "sheet", "data-key": "setup" },
    make("nav", { class: "segments", "aria-label": "Set up" }, links),
    make(
      "fieldset",
      { disabled: tab.needsBox && !isOnline(), "data-key": tab.hash },
      make("div", { class: "columns" }, setup && tab.draw(state, setup)),
    ),
  );
}
