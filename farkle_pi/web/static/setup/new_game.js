// The draft of a new game. It is on this device alone, and changes nothing until Start.

import { isOnline, redraw } from "../shared/box.js";
import { button, card, help, labelled, row, toggle } from "../shared/controls.js";
import { make } from "../shared/dom.js";
import { showError } from "../shared/messages.js";
import { order } from "../shared/orders.js";
import { MOST_PLAYERS, focusPlayer, newBot, playerList } from "./players.js";
import { RulesEditor } from "./rules_editor.js";

/** @import { Player, Setup, State } from "../types.js" */

/**
 * @typedef {object} Draft
 * @property {(Player & {was?: string})[]} players `was` is the name in the game in play.
 * @property {RulesEditor} editor
 * @property {boolean} rollOff
 */

const MOST_NAMES_OFFERED = 8;

/** @type {Draft | null} */
let draft = null;
let asItBegan = "";

/** @param {Draft} of */
const contentOf = ({ players, editor, rollOff }) =>
  JSON.stringify([players, editor.rules, rollOff]);

/**
 * The draft starts as a copy of the game in play, and follows that until the user changes it.
 * @type {(state: State, setup: Setup) => Draft}
 */
function currentDraft({ board, conditions }, setup) {
  const players = board.seats.map(({ name, bot, box_throws }) => ({
    name,
    bot,
    box_throws,
    was: name,
  }));
  const copy = {
    players,
    editor: new RulesEditor(board.rules, conditions),
    rollOff: setup.settings.roll_off,
  };
  const isUntouched = draft && contentOf(draft) === asItBegan;
  if (!draft || (isUntouched && contentOf(copy) !== asItBegan)) {
    draft = copy;
    asItBegan = contentOf(copy);
  }
  return draft;
}

/** @param {Draft} of */
async function start({ players, editor, rollOff }) {
  const nameless = players.findIndex(({ name }) => !name.trim());
  if (nameless >= 0) {
    focusPlayer(nameless, "input");
    showError(`Player ${nameless + 1} needs a name.`);
  } else if (await order({ do: "new game", players, rules: editor.values, roll_off: rollOff })) {
    draft = null;
    location.hash = "#play";
  }
}

/** @type {(players: Draft["players"], known: string[]) => HTMLElement} */
function playersCard(players, known) {
  /** @type {(place: number, remove: number, ...insert: Player[]) => void} */
  const splice = (place, remove, ...insert) => {
    players.splice(place, remove, ...insert);
    redraw();
  };
  /** @param {Player} player */
  const add = (player) => splice(players.length, 0, player);
  const addPerson = () => {
    add({ name: "" });
    focusPlayer(players.length - 1, "input");
  };
  const enabled = players.length < MOST_PLAYERS;
  const seated = players.map(({ name }) => name.toLowerCase());
  const offered = known.filter((name) => !seated.includes(name.toLowerCase()));
  return card(
    "Who is playing?",
    playerList(players, {
      renameOn: "oninput",
      rename: (place, name) => splice(place, 1, { ...players[place], name }),
      recast: (place, kind) => splice(place, 1, { ...players[place], ...kind }),
      move: (place, to) => splice(to, 0, ...players.splice(place, 1)),
      remove: (place) => splice(place, 1),
    }),
    row(
      button("Add a player", addPerson, { enabled }),
      button("Add a bot", () => add(newBot(players)), { enabled }),
      offered.slice(0, MOST_NAMES_OFFERED).map((name) =>
        button(`+ ${name}`, () => add({ name }), {
          class: "quiet",
          enabled,
          "aria-label": `Add ${name}`,
        }),
      ),
    ),
  );
}

/** @type {(state: State, setup: Setup) => HTMLElement[]} */
export function newGameTab(state, setup) {
  const current = currentDraft(state, setup);
  const isInPlay = state.board.mover !== null && state.turn.move > 0;
  const rollOff = toggle(current.rollOff, (on) => (current.rollOff = on));
  return [
    playersCard(current.players, setup.settings.names),
    card(
      "Rules",
      current.editor.draw(setup),
      labelled("Throw to see who starts", rollOff, "Everybody throws one die first"),
    ),
    make(
      "div",
      { class: "start" },
      help(
        isInPlay ? "The game in play is kept in History." : "Nothing changes until you tap Start.",
      ),
      button("Start", () => start(current), { class: "primary", enabled: isOnline() }),
    ),
  ];
}
