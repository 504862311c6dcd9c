// The list of players, which a new game's draft and the game in play both use.

import { dropDown, iconButton } from "../shared/controls.js";
import { fieldOf, make } from "../shared/dom.js";

/** @import { Player } from "../types.js" */
/** @typedef {{bot: string | null, box_throws: boolean}} Kind */

export const MOST_PLAYERS = 12;
const LONGEST_NAME = 40;

/** @type {[string, Kind][]} */
const KINDS = [
  ["At the table", { bot: null, box_throws: false }],
  ["Remote: no dice", { bot: null, box_throws: true }],
  ["Bot: careful", { bot: "cautious", box_throws: true }],
  ["Bot: strong", { bot: "most points", box_throws: true }],
  ["Bot: the best", { bot: "best play", box_throws: true }],
  ["Bot: careful, real dice", { bot: "cautious", box_throws: false }],
  ["Bot: strong, real dice", { bot: "most points", box_throws: false }],
  ["Bot: the best, real dice", { bot: "best play", box_throws: false }],
];

/**
 * @typedef {object} PlayerEdits What to do when the user changes the player at a place.
 * @property {(place: number, name: string) => unknown} rename
 * @property {(place: number, kind: Kind) => unknown} recast
 * @property {(place: number, to: number) => unknown} move
 * @property {(place: number) => unknown} remove
 * @property {"oninput" | "onchange"} renameOn At each key, or once the name is finished.
 */

/**
 * Put the focus on a part of the row at this place, so that it follows a player who has moved.
 * @type {(place: number, selector: string) => void}
 */
export function focusPlayer(place, selector) {
  const element = document.querySelector(`.players li:nth-child(${place + 1}) ${selector}`);
  if (element instanceof HTMLElement) element.focus();
}

/**
 * @param {Player[]} players
 * @param {PlayerEdits} edits
 */
export function playerList(players, edits) {
  const rows = players.map((player, place) => {
    const name = player.name || `player ${place + 1}`;
    const kind = KINDS.findIndex(
      ([, { bot, box_throws }]) =>
        bot === (player.bot || null) && box_throws === Boolean(player.box_throws),
    );
    /** @type {(way: "up" | "down", to: number) => HTMLElement} */
    const moveButton = (way, to) => {
      const move = async () => {
        await edits.move(place, to);
        focusPlayer(to, `[data-way=${way}]`);
      };
      const enabled = to >= 0 && to < players.length;
      return iconButton(way, `Move ${name} ${way}`, move, { enabled, "data-way": way });
    };
    return make(
      "li",
      {},
      make("input", {
        value: player.name,
        maxlength: LONGEST_NAME,
        placeholder: "Name",
        autocomplete: "off",
        "aria-label": `Name of player ${place + 1}`,
        [edits.renameOn]: (/** @type {Event} */ event) =>
          void edits.rename(place, fieldOf(event).value),
      }),
      iconButton("close", `Remove ${name}`, () => edits.remove(place), {
        enabled: players.length > 1,
      }),
      dropDown(
        KINDS.map(([label]) => label),
        kind,
        (index) => edits.recast(place, KINDS[index][1]),
        { "aria-label": `How ${name} plays` },
      ),
      moveButton("up", place - 1),
      moveButton("down", place + 1),
    );
  });
  return make("ol", { class: "players" }, rows);
}

/**
 * A bot with a name that nobody at the table has.
 * @type {(players: Player[]) => Player}
 */
export function newBot(players) {
  const taken = players.map(({ name }) => name.toLowerCase());
  let name = "Robo";
  for (let count = 2; taken.includes(name.toLowerCase()); count++) name = `Robo ${count}`;
  return { name, bot: "most points", box_throws: true };
}
