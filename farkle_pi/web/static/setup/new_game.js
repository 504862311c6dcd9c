// The tab that sets up a new game. It changes nothing until Start.

import { matchChooser, playMatchOf } from "../play/match.js";
import { MOST_PLAYERS, headStarts } from "../play/people.js";
import { isOnline, redraw } from "../shared/box.js";
import { button, card, help, labelled, row, toggle } from "../shared/controls.js";
import { make } from "../shared/dom.js";
import { showError } from "../shared/messages.js";
import { newId, order } from "../shared/orders.js";
import { _, meaning, named, shortened } from "../shared/words.js";
import { currentDraft, dropDraft, playersOf } from "./draft.js";
import { allowBots, focusPlayer, headStartList, newBot, playerList } from "./players.js";

/** @import { Player, Setup, State } from "../types.js" */
/** @import { Draft } from "./draft.js" */

const MOST_NAMES_OFFERED = 8;

/** @type {(state: State, draft: Draft) => Promise<void>} */
async function start(state, draft) {
  const { editor, rollOff, bestOf } = draft;
  const players = playersOf(draft, state);
  const nameless = players.findIndex(({ name }) => !name.trim());
  if (nameless >= 0) {
    focusPlayer(nameless, "input");
    return showError(_("Player {number} needs a name.", { number: nameless + 1 }));
  }
  if (!(await order({ do: "new game", players, rules: editor.values, roll_off: rollOff }))) return;
  if (bestOf !== state.tally.best_of) await playMatchOf(bestOf);
  dropDraft();
  location.hash = "#play";
}

/** @type {(draft: Draft, player: Player) => void} */
export function addToDraft({ players }, player) {
  if (players.length < MOST_PLAYERS) players.push({ ...player, id: newId() });
  redraw();
}

/** @type {(draft: Draft, known: string[]) => HTMLElement} */
function playersCard(draft, known) {
  const { players } = draft;
  /** @type {(place: number, remove: number, ...insert: Draft["players"]) => void} */
  const splice = (place, remove, ...insert) => {
    players.splice(place, remove, ...insert);
    redraw();
  };
  /** @type {(place: number, changes: object) => void} */
  const change = (place, changes) => splice(place, 1, { ...players[place], ...changes });
  const addPerson = () => {
    addToDraft(draft, { name: "" });
    focusPlayer(players.length - 1, "input");
  };
  const enabled = players.length < MOST_PLAYERS;
  const starts = headStarts(draft.editor.rules.target);
  const seated = players.map(({ name }) => name.toLowerCase());
  const offered = known.filter((name) => !seated.includes(name.toLowerCase()));
  return card(
    _("Who is playing?"),
    playerList(players, {
      renameOn: "oninput",
      rename: (place, name) => change(place, { name }),
      recast: change,
      move: (place, to) => splice(to, 0, ...players.splice(place, 1)),
      remove: (place) => splice(place, 1),
      extra: (place) => headStartList(players[place], starts, (start) => change(place, { start })),
    }),
    row(
      button(_("Add a player"), addPerson, { enabled }),
      allowBots(draft.editor.rules) &&
        button(_("Add a bot"), () => addToDraft(draft, newBot(players)), { enabled }),
      offered.slice(0, MOST_NAMES_OFFERED).map((name) =>
        button(`+ ${shortened(name)}`, () => addToDraft(draft, { name }), {
          class: "quiet",
          enabled,
          "aria-label": _("Add {name}", { name: named(name) }),
        }),
      ),
    ),
  );
}

/** @type {(state: State, setup: Setup) => HTMLElement[]} */
export function newGameTab(state, setup) {
  const draft = currentDraft(state, setup);
  const isInPlay = state.board.mover !== null && state.turn.move > 0;
  /** @param {Partial<Draft>} changes */
  const change = (changes) => {
    Object.assign(draft, changes);
    redraw();
  };
  const rollOff = toggle(draft.rollOff, (on) => change({ rollOff: on }));
  return [
    playersCard(draft, setup.settings.names),
    card(
      _("Rules"),
      draft.editor.draw(setup),
      labelled(_("Throw to see who starts"), rollOff, _("Everybody throws one die first")),
      matchChooser(draft.bestOf, (bestOf) => change({ bestOf })),
    ),
    make(
      "div",
      { class: "start" },
      help(
        isInPlay
          ? _("The game in play is kept in History.")
          : _("Nothing changes until you tap Start."),
      ),
      button(meaning("button", "Start"), () => start(state, draft), {
        class: "primary",
        enabled: isOnline() && !draft.editor.problem,
      }),
    ),
  ];
}
