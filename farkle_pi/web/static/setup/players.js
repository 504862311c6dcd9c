// The list of players, which a new game's draft and the game in play both use.

import { LONGEST_NAME, startLabel } from "../play/people.js";
import { dropDown, iconButton, row } from "../shared/controls.js";
import { fieldOf, make } from "../shared/dom.js";
import { _, named } from "../shared/words.js";

/** @import { Player, Rules } from "../types.js" */
/** @typedef {{bot: string | null, box_throws: boolean}} Kind */

/** @type {() => [string, Kind][]} */
const kindsOfPlayer = () => [
  [_("At the table"), { bot: null, box_throws: false }],
  [_("Remote: no dice"), { bot: null, box_throws: true }],
  [_("Bot: careful"), { bot: "cautious", box_throws: true }],
  [_("Bot: strong"), { bot: "most points", box_throws: true }],
  [_("Bot: the best"), { bot: "best play", box_throws: true }],
  [_("Bot: careful, real dice"), { bot: "cautious", box_throws: false }],
  [_("Bot: strong, real dice"), { bot: "most points", box_throws: false }],
  [_("Bot: the best, real dice"), { bot: "best play", box_throws: false }],
];

/**
 * @typedef {object} PlayerEdits What to do when the user changes the player at a place.
 * @property {(place: number, name: string) => unknown} rename
 * @property {(place: number, kind: Kind) => unknown} recast
 * @property {(place: number, to: number) => unknown} move
 * @property {(place: number) => unknown} remove
 * @property {(place: number) => HTMLElement} extra One more control for that player.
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
 * @param {(Player & {id: number | string})[]} players
 * @param {PlayerEdits} edits
 */
export function playerList(players, edits) {
  const rows = players.map((player, place) => {
    const name = named(player.name) || _("player {number}", { number: place + 1 });
    const kind = kindsOfPlayer().findIndex(
      ([, { bot, box_throws }]) =>
        bot === (player.bot || null) && box_throws === Boolean(player.box_throws),
    );
    // A control is for its player, whatever they are called by the time that the tap ends.
    const ofPlayer = { "data-means": `player ${player.id}` };
    /** @type {(way: "up" | "down", to: number) => HTMLElement} */
    const moveButton = (way, to) => {
      const move = async () => {
        await edits.move(place, to);
        focusPlayer(to, `[data-way=${way}]`);
      };
      const enabled = to >= 0 && to < players.length;
      const words = way === "up" ? _("Move {name} up", { name }) : _("Move {name} down", { name });
      return iconButton(way, words, move, {
        ...ofPlayer,
        enabled,
        "data-way": way,
      });
    };
    const field = make("input", {
      value: named(player.name),
      maxlength: LONGEST_NAME,
      placeholder: _("Name"),
      autocomplete: "off",
      "aria-label": _("Name of player {number}", { number: place + 1 }),
      [edits.renameOn]: (/** @type {Event} */ event) =>
        void edits.rename(place, fieldOf(event).value),
    });
    const remove = iconButton("close", _("Remove {name}", { name }), () => edits.remove(place), {
      ...ofPlayer,
      enabled: players.length > 1,
    });
    const kinds = dropDown(
      kindsOfPlayer().map(([label]) => label),
      kind,
      (index) => edits.recast(place, kindsOfPlayer()[index][1]),
      { ...ofPlayer, "aria-label": _("How {name} plays", { name }) },
    );
    const moves = [moveButton("up", place - 1), moveButton("down", place + 1)];
    return make("li", {}, field, moves, remove, row(kinds, edits.extra(place)));
  });
  return make("ol", { class: "players" }, rows);
}

/** @type {(player: Player, starts: number[], change: (start: number) => unknown) => HTMLElement} */
export function headStartList({ name, start = 0 }, starts, change) {
  const all = starts.includes(start) ? starts : [...starts, start];
  return dropDown(all.map(startLabel), all.indexOf(start), (index) => change(all[index]), {
    "aria-label": _("Head start for {name}", { name: named(name) }),
    "data-means": "head start",
  });
}

/** @param {Rules} rules A bot cannot play a game of cards. */
export const allowBots = (rules) => !rules.card_bonus.length;

/** @type {(players: Player[]) => number} The place of the last bot, or -1. */
export const lastBot = (players) => players.map(({ bot }) => Boolean(bot)).lastIndexOf(true);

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
