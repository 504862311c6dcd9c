// The dialog behind More: everything that a game needs only now and then.

import { mayInvite, openInvitation } from "../camera/codes.js";
import { openCard } from "../rules/card.js";
import { teachMyDice } from "../setup/teach.js";
import { box, call, connect, isOnline, isTable, mySeat } from "../shared/box.js";
import { button, dropDown, labelled } from "../shared/controls.js";
import { confirmed, openDialog } from "../shared/dialog.js";
import { make } from "../shared/dom.js";
import { order, play } from "../shared/orders.js";
import { repeatThrow } from "../shared/sound.js";
import { _, isRemote, meaning, moverOf, shortened } from "../shared/words.js";
import { photoAction } from "./actions.js";
import { openBoxMenu } from "./box_menu.js";
import { openAdjustment } from "./entry.js";
import { leave, openPeople } from "./people.js";

/** @import { State } from "../types.js" */
/** @typedef {[label: string, act: () => unknown, offered: unknown]} Item */

/** @type {(name: string, step: number) => Promise<void>} */
async function giveUp(name, step) {
  if (await confirmed(_("End {name}'s turn with no points?", { name }), _("Yes, end it"))) {
    order({ do: "give up" }, step);
  }
}

async function callLastRound() {
  const question = _("Make this the last round? Everybody gets the same number of turns.");
  if (await confirmed(question, _("Yes, last round"))) order({ do: "last round" });
}

/** @type {(state: State) => Item[]} */
function itemsOfTheTable(state) {
  const { board, turn, step } = state;
  const mover = moverOf(board);
  const name = mover ? shortened(mover.name) : "";
  const inPlay = mover && !turn.question;
  const hasCamera = !turn.by_hand && !turn.entered;
  const photo = photoAction(state);
  const next = turn.hand_over_to && shortened(turn.hand_over_to);
  return [
    [_("It was {name}'s throw", { name: next }), () => play({ do: "hand over" }), inPlay && next],
    [_("Away, back or new player"), openPeople, inPlay],
    [_("Change a score"), () => openAdjustment(state), inPlay],
    [_("Redo"), () => play({ do: "redo" }), turn.can_redo],
    [
      _("Give up {name}'s turn", { name }),
      () => giveUp(name, step),
      inPlay && !turn.bots_turn && !turn.paused,
    ],
    [_("Last round now"), callLastRound, inPlay && !turn.last_round && !turn.roll_off],
    [photo.label, () => photo.act && photo.act(), photo.act && hasCamera],
    [_("Look at the tray again"), () => order({ do: "read tray" }), inPlay && hasCamera],
    [_("Pause"), () => order({ do: "pause" }), inPlay && !turn.paused],
    [_("Teach my dice"), teachMyDice, !turn.question && !turn.entered],
    [_("Pair a phone"), openInvitation, mayInvite()],
    [_("The box's menu"), openBoxMenu, true],
  ];
}

/** @type {(state: State) => Item[]} */
function itemsOfASeat({ board }) {
  const seat = mySeat();
  if (!seat || board.mover === null) return [];
  return [
    [_("I am away"), () => order({ do: "away", seat: seat.id }), !seat.away],
    [_("Leave the game"), () => leave(seat), true],
  ];
}

/** @type {(state: State) => Item[]} */
function items(state) {
  const ofThisDevice = isTable() ? itemsOfTheTable : itemsOfASeat;
  return [
    ...(isOnline() ? ofThisDevice(state) : []),
    [_("The rules"), () => openCard(state.board.rules), isOnline()],
    [_("Repeat the last throw"), () => repeatThrow(state), state.said.throw],
    [_("Show on a TV"), () => window.open("/tv"), location.pathname !== "/camera"],
  ];
}

/** @param {State} state */
function seatChooser({ board }) {
  const { me } = box;
  const remote = board.seats.filter(isRemote);
  if (!me || me.watch_only || !(remote.length || me.seat)) return null;
  const labels = [_("The whole table"), ...remote.map(({ name }) => shortened(name))];
  const chosen = me.seat ? remote.findIndex(({ id }) => id === me.seat_id) + 1 || -1 : 0;
  /** @param {number} index */
  const takeSeat = async (index) => {
    await call("seat", index ? { seat: remote[index - 1].id } : { name: null });
    await connect();
  };
  return labelled(_("This device plays for"), dropDown(labels, chosen, takeSeat));
}

/** @param {Item[]} extra More items, for the end of the list. */
export function openMore(extra) {
  openDialog({
    title: () => meaning("tool", "More"),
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
