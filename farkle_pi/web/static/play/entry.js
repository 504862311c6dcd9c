// The dialogs that enter a throw or a turn's points by hand, and that change a score.

import { box, isOnline, redraw } from "../shared/box.js";
import { button, dropDown, help, segments } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { make } from "../shared/dom.js";
import { play } from "../shared/orders.js";
import {
  _,
  listed,
  meaning,
  moverOf,
  number,
  plural,
  scoreOf,
  shortened,
  titled,
} from "../shared/words.js";
import { DicePicker, Keypad } from "./pickers.js";

/** @import { Dialog } from "../shared/dialog.js" */
/** @import { Order, State } from "../types.js" */

/**
 * Send an order, and close the dialog unless the box refuses it.
 * @param {Dialog} dialog
 * @param {Order} what
 */
export async function playAndClose(dialog, what) {
  if (await play(what)) dialog.close();
}

/**
 * The button that finishes a dialog.
 * @type {(label: string, act: () => unknown, ready: unknown) => HTMLElement}
 */
export const finishButton = (label, act, ready) =>
  button(label, act, {
    class: "primary",
    enabled: isOnline() && Boolean(ready),
    "data-means": "finish",
  });

/**
 * Enter the next throw, or the points of the whole turn.
 * @param {State} state
 * @param {"throw" | "points"} first Which of the two is offered first.
 */
export function openEntry({ board, turn }, first) {
  const mover = moverOf(board);
  if (!mover) return;
  const canEnterDice = !turn.entered && !mover.box_throws;
  const canEnterPoints = !turn.bots_turn && !turn.roll_off;
  const picker = new DicePicker(turn.roll_off ? 1 : board.rules.dice);
  const keypad = new Keypad();
  let showsDice = canEnterDice && (first === "throw" || !canEnterPoints);

  function finish() {
    if (showsDice && picker.faces.length) playAndClose(dialog, { do: "dice", faces: picker.faces });
    if (!showsDice && keypad.points) playAndClose(dialog, { do: "points", points: keypad.points });
  }

  function dicePart() {
    const count = picker.faces.length;
    const sizes = turn.leftovers ? turn.throw_sizes : [turn.to_throw];
    return [
      help(
        plural(
          "Throw {sizes} die, and tap what it shows.",
          "Throw {sizes} dice, and tap what each one shows.",
          Math.max(...sizes),
          { sizes: listed(sizes, "or") },
        ),
      ),
      ...picker.draw(redraw),
      finishButton(
        count ? plural("Enter {count} die", "Enter {count} dice", count) : _("Enter the dice"),
        finish,
        count,
      ),
    ];
  }

  function pointsPart() {
    const farkle = () => playAndClose(dialog, { do: "points", points: 0 });
    return [
      ...keypad.draw(redraw, turn.point_steps),
      make(
        "div",
        { class: "pair" },
        button(turn.entered ? _("Farkle card") : _("Farkle"), farkle, { enabled: isOnline() }),
        finishButton(_("Bank {points:,}", { points: keypad.points }), finish, keypad.points),
      ),
    ];
  }

  /** @param {number} index */
  function switchTo(index) {
    showsDice = index === 0;
    redraw();
  }

  const dialog = openDialog({
    title: () => _("Enter for {name}", { name: shortened(mover.name) }),
    about: (state) => [state.board.mover, state.turn.move],
    botsWait: true,
    onKey(key) {
      if (key !== "Enter") return showsDice ? picker.type(key) : keypad.type(key);
      finish();
      return true;
    },
    content: () => [
      canEnterDice &&
        canEnterPoints &&
        segments(
          _("What to enter"),
          [_("A throw"), _("The turn's points")],
          showsDice ? 0 : 1,
          switchTo,
        ),
      make(
        "div",
        { class: "stack entry", "data-key": String(showsDice) },
        showsDice ? dicePart() : pointsPart(),
      ),
    ],
  });
}

/**
 * Add points to a player's score, or take some away.
 * @param {State} state
 */
export function openAdjustment({ board, turn }) {
  const keypad = new Keypad();
  let place = Math.max(
    0,
    board.seats.findIndex(({ id }) => id === board.mover),
  );
  let sign = 1;

  function finish() {
    const [seat, points] = [board.seats[place].id, sign * keypad.points];
    if (points) playAndClose(dialog, { do: "adjust", seat, points });
  }

  /** @param {number} index */
  function choosePlayer(index) {
    place = index;
    redraw();
  }

  /** @param {number} index */
  function chooseSign(index) {
    sign = index === 0 ? 1 : -1;
    redraw();
  }

  const dialog = openDialog({
    title: _("Change a score"),
    about: (state) => [state.game, state.board.seats.map(({ id }) => id)],
    botsWait: true,
    onKey(key) {
      if (key !== "Enter") return keypad.type(key);
      finish();
      return true;
    },
    content() {
      const { seats } = box.state ? box.state.board : board;
      const names = seats.map((seat) => titled(shortened(seat.name), number(scoreOf(seat))));
      const newScore = scoreOf(seats[place]) + sign * keypad.points;
      return [
        make(
          "div",
          { class: "pair" },
          dropDown(names, place, choosePlayer, { "aria-label": _("Whose score?") }),
          segments(
            _("Which way"),
            [meaning("points to a score", "Add"), meaning("points from a score", "Take")],
            sign > 0 ? 0 : 1,
            chooseSign,
          ),
        ),
        make(
          "div",
          { class: "stack entry" },
          keypad.draw(redraw, turn.point_steps),
          finishButton(_("Make it {points:,}", { points: newScore }), finish, keypad.points),
        ),
      ];
    },
  });
}
