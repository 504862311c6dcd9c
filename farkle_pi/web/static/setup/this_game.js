// Changes the game in play. Unlike a new game's draft, these changes reach everybody at once.

import { openAdjustment } from "../play/entry.js";
import { MOST_PLAYERS, awayButton, leave, openNewcomer } from "../play/people.js";
import { redraw } from "../shared/box.js";
import { button, card, help, row } from "../shared/controls.js";
import { make } from "../shared/dom.js";
import { order } from "../shared/orders.js";
import { _ } from "../shared/words.js";
import { allowBots, newBot, playerList } from "./players.js";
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

/** @param {State} state */
function playersCard(state) {
  const { seats } = state.board;
  const enabled = seats.length < MOST_PLAYERS;
  return card(
    _("Players in this game"),
    playerList(seats, {
      renameOn: "onchange",
      rename: (place, name) => change({ do: "rename", seat: seats[place].id, new_name: name }),
      recast: (place, kind) => change({ do: "make", seat: seats[place].id, ...kind }),
      move: (place, to) => change({ do: "seat", seat: seats[place].id, place: to + 1 }),
      remove: (place) => leave(seats[place]),
      extra: (place) => awayButton(seats[place]),
    }),
    row(
      button(_("Add a player"), openNewcomer, { enabled }),
      allowBots(state.board.rules) &&
        button(_("Add a bot"), () => change({ do: "add", ...newBot(seats) }), { enabled }),
      button(_("Change a score"), () => openAdjustment(state)),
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
    _("Rules of this game"),
    editor.draw(setup),
    button(_("Use these rules in this game"), apply, { class: "primary", enabled }),
  );
}

/** @type {(state: State, setup: Setup) => HTMLElement[]} */
export function thisGameTab(state, setup) {
  if (state.board.mover === null) {
    return [
      card(
        _("This game is over"),
        help(_("A finished game stays as it was. To change names or rules, set up a new game.")),
      ),
    ];
  }
  const warning = _("This changes the game that is being played, for everybody.");
  return [make("p", { class: "warning" }, warning), playersCard(state), rulesCard(state, setup)];
}
