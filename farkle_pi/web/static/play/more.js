// The dialog behind More: everything that a game needs only now and then.

import { openCard } from "../rules/card.js";
import { box, call, connect, isOnline, isTable } from "../shared/box.js";
import { recentTurns } from "../shared/board.js";
import { button, dropDown, labelled } from "../shared/controls.js";
import { confirmed, openDialog } from "../shared/dialog.js";
import { make } from "../shared/dom.js";
import { order, play } from "../shared/orders.js";
import { isRemote, moverOf } from "../shared/words.js";
import { openBoxMenu } from "./box_menu.js";
import { openAdjustment } from "./entry.js";
import { takePhoto } from "./photo.js";

/** @import { State } from "../types.js" */
/** @typedef {[label: string, act: () => unknown, offered: unknown]} Item */

/**
 * Ask, and then take this device's player out of the game, or else whoever is to play.
 * @param {State} state
 */
export async function leave({ board }) {
  const mover = moverOf(board);
  const name = (box.me && box.me.seat) || (mover && mover.name);
  if (name && (await confirmed(`Should ${name} leave the game?`, "Yes, leave"))) {
    order({ do: "remove", name });
  }
}

/** @param {State} state */
async function giveUp({ step }) {
  if (await confirmed("End this turn with no points?", "Yes, end it"))
    order({ do: "give up" }, step);
}

function openRecentTurns() {
  openDialog({
    title: "Recent turns",
    content: () => [box.state && recentTurns(box.state)],
  });
}

/** @type {(state: State) => Item[]} */
function items(state) {
  const { board, turn } = state;
  const atTable = isTable() && isOnline();
  const inPlay = atTable && board.mover !== null && !turn.question;
  const hasCamera = !turn.by_hand && !turn.entered;
  return [
    [
      `It was ${turn.hand_over_to}'s throw`,
      () => play({ do: "hand over" }),
      inPlay && turn.hand_over_to,
    ],
    ["Recent turns", openRecentTurns, true],
    ["The rules", () => openCard(board.rules), isOnline()],
    ["Change a score", () => openAdjustment(state), inPlay],
    ["Redo", () => play({ do: "redo" }), atTable && turn.can_redo],
    ["Give up the turn", () => giveUp(state), inPlay],
    ["Take a photo", takePhoto, inPlay && hasCamera && location.pathname !== "/camera"],
    ["Look at the tray again", () => order({ do: "read tray" }), inPlay && hasCamera],
    ["Pause", () => order({ do: "pause" }), inPlay && !turn.paused],
    ["The box's menu", openBoxMenu, atTable],
    ["Show on a TV", () => window.open("/tv"), true],
    ["Leave the game", () => leave(state), box.me && box.me.seat && board.mover !== null],
  ];
}

/** @param {State} state */
function seatChooser({ board }) {
  const { me } = box;
  const remote = board.seats.filter(isRemote).map(({ name }) => name);
  if (!me || me.watch_only || !(remote.length || me.seat)) return null;
  const seats = [null, ...remote];
  /** @param {number} index */
  const takeSeat = async (index) => {
    await call("seat", { name: seats[index] });
    await connect();
  };
  const list = dropDown(["The whole table", ...remote], seats.indexOf(me.seat), takeSeat);
  return labelled("This device plays for", list);
}

/** @param {Item[]} extra More items, for the end of the list. */
export function openMore(extra) {
  openDialog({
    title: "More",
    botsWait: isTable(),
    content(dialog) {
      if (!box.state) return [];
      const buttons = [...items(box.state), ...extra].map(([label, act, offered]) => {
        const choose = () => {
          dialog.close();
          act();
        };
        return offered ? button(label, choose) : null;
      });
      return [seatChooser(box.state), make("div", { class: "menu" }, buttons)];
    },
  });
}
