// The Set up view, with its three tabs.

import { isOnline, redraw } from "../shared/box.js";
import { make } from "../shared/dom.js";
import { keyHandler } from "../shared/keys.js";
import { say } from "../shared/messages.js";
import { order } from "../shared/orders.js";
import { _, meaning, named } from "../shared/words.js";
import { boxTab } from "./box_settings.js";
import { currentDraft } from "./draft.js";
import { addToDraft, newGameTab } from "./new_game.js";
import { lastBot, newBot } from "./players.js";
import { currentSetup } from "./settings.js";
import { thisGameTab } from "./this_game.js";

/** @import { State } from "../types.js" */

// A draft can be edited with no connection. The other tabs act on the box at once.
const TABS = [
  { hash: "#setup", label: () => _("New game"), draw: newGameTab, needsBox: false },
  { hash: "#setup/game", label: () => _("This game"), draw: thisGameTab, needsBox: true },
  { hash: "#setup/box", label: () => _("The box"), draw: boxTab, needsBox: true },
];

const currentTab = () => TABS.find(({ hash }) => hash === location.hash) || TABS[0];

/** @param {State} state */
export function setupView(state) {
  const [setup, tab] = [currentSetup(), currentTab()];
  const links = TABS.map((each) =>
    make("a", { href: each.hash, "aria-current": each === tab && "page" }, each.label()),
  );
  return make(
    "div",
    { id: "setup", "data-key": "setup" },
    make("nav", { class: "segments", "aria-label": meaning("top bar", "Set up") }, links),
    make(
      "fieldset",
      { disabled: tab.needsBox && !isOnline(), "data-key": tab.hash },
      make("div", { class: "columns" }, setup && tab.draw(state, setup)),
    ),
  );
}

/** @param {State} state */
function draftOnScreen(state) {
  const setup = currentSetup();
  return setup && currentTab().draw === newGameTab && currentDraft(state, setup);
}

/** @param {{name: string}[]} players */
const sayPlayers = (players) =>
  say(_("Playing: {names}.", { names: players.map(({ name }) => named(name)).join(", ") }));

/** @param {State} state */
function addBot(state) {
  const draft = draftOnScreen(state);
  if (currentTab().draw === thisGameTab) order({ do: "add", ...newBot(state.board.seats) });
  if (!draft) return;
  addToDraft(draft, newBot(draft.players));
  sayPlayers(draft.players);
}

/** @param {State} state */
function removeBot(state) {
  const draft = draftOnScreen(state);
  const players = draft ? draft.players : state.board.seats;
  const place = lastBot(players);
  if (place < 0 || players.length === 1) return say(_("There is no bot to remove."));
  if (currentTab().draw === thisGameTab) order({ do: "remove", seat: players[place].id });
  if (!draft) return;
  players.splice(place, 1);
  redraw();
  sayPlayers(players);
}

export const onSetupKey = keyHandler(() => ({
  B: [_("Add a bot"), addBot],
  R: [_("Remove the last bot"), removeBot],
})).onKey;
