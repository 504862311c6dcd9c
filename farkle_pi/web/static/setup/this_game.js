// Changes the game in play. Unlike a new game's draft, these changes reach everybody at once.

import { openAdjustment } from "../play/entry.js";
import { redraw } from "../shared/box.js";
import { button, card, help, row } from "../shared/controls.js";
import { askForText, confirmed } from "../shared/dialog.js";
import { make } from "../shared/dom.js";
import { order } from "../shared/orders.js";
import { MOST_PLAYERS, newBot, playerList } from "./players.js";
import { RulesEditor, areSameRules } from "./rules_editor.js";

/** @import { Order, Rules, Setup, State } from "../types.js" */

/** @type {{editor: RulesEditor, rulesInPlay: Rules} | null} */
let editing = null;

/** @param {Order} what */
async function change(what) {
  const reply = await order(what);
  if (!reply) redraw(); // The form goes back to what is true.
  return reply;
}

/** @param {string} name */
async function remove(name) {
  if (await confirmed(`Take ${name} out of this game?`, "Yes, take them out")) {
    change({ do: "remove", name });
  }
}

function addPerson() {
  const words = { title: "Add a player to this game", label: "Name", ok: "Add" };
  askForText(words, (name) => order({ do: "add", name }));
}

/** @param {State} state */
function playersCard(state) {
  const { seats } = state.board;
  const enabled = seats.length < MOST_PLAYERS;
  return card(
    "Players in this game",
    playerList(seats, {
      renameOn: "onchange",
      rename: (place, name) => change({ do: "rename", name: seats[place].name, new_name: name }),
      recast: (place, kind) => change({ do: "make", name: seats[place].name, ...kind }),
      move: (place, to) => change({ do: "seat", name: seats[place].name, place: to + 1 }),
      remove: (place) => remove(seats[place].name),
    }),
    row(
      button("Add a player", addPerson, { enabled }),
      button("Add a bot", () => change({ do: "add", ...newBot(seats) }), { enabled }),
      button("Change a score", () => openAdjustment(state)),
    ),
  );
}

/** @type {(state: State, setup: Setup) => HTMLElement} */
function rulesCard({ board, conditions }, setup) {
  if (!editing || !areSameRules(editing.rulesInPlay, board.rules)) {
    editing = { editor: new RulesEditor(board.rules, conditions), rulesInPlay: board.rules };
  }
  const { editor } = editing;
  const enabled = !editor.problem && !areSameRules(editor.rules, board.rules);
  const apply = () => change({ do: "rules", values: editor.values });
  return card(
    "Rules of this game",
    editor.draw(setup),
    button("Use these rules in this game", apply, { class: "primary", enabled }),
  );
}

/** @type {(state: State, setup: Setup) => HTMLElement[]} */
export function thisGameTab(state, setup) {
  if (state.board.mover === null) {
    return [
      card(
        "This game is over",
        help("A finished game stays as it was. To change names or rules, set up a new game."),
      ),
    ];
  }
  const warning = "This changes the game that is being played, for everybody.";
  return [make("p", { class: "warning" }, warning), playersCard(state), rulesCard(state, setup)];
}
