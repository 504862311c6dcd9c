// The dialog that fixes a throw which was read or entered wrongly.

import { redraw } from "../shared/box.js";
import { button, help } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { describe, dieOf, drawDie } from "../shared/dice.js";
import { make } from "../shared/dom.js";
import { throwPicture } from "../shared/picture.js";
import { _, plural } from "../shared/words.js";
import { finishButton, playAndClose } from "./entry.js";
import { DicePicker, facePicker } from "./pickers.js";

/** @import { Face, State } from "../types.js" */

/**
 * Fix the last throw.
 * @param {State} state
 * @param {number} [tapped] The index of the die to fix, if the user has already tapped it.
 */
export function openFix({ board, turn }, tapped) {
  const { marks } = board;
  const newDie = marks.length;
  let chosen = tapped === undefined ? marks.findIndex(({ sure }) => !sure) : tapped;
  /** @type {DicePicker | null} It is there once the user asks to enter all the dice again. */
  let picker = null;

  /** @param {number} index */
  function chooseDie(index) {
    chosen = index;
    redraw();
  }

  /** @param {Face[]} faces Those to begin with. */
  function pickAll(faces) {
    picker = new DicePicker(board.rules.dice);
    picker.faces = faces;
    redraw();
  }

  /** A fix must leave a whole throw, so where one more die is too few, all are added together. */
  function addDice() {
    const oneWillDo = !turn.wrong_count || turn.throw_sizes.includes(marks.length + 1);
    if (oneWillDo) chooseDie(newDie);
    else pickAll(marks.map(({ face }) => face));
  }

  /** @param {Face | null} face */
  const fixDie = (face) => playAndClose(dialog, { do: "fix die", die: chosen, face });

  /** @param {DicePicker} all */
  const fixAll = (all) => playAndClose(dialog, { do: "fix", faces: all.faces });

  function diceAsRead() {
    const buttons = marks.map((mark, index) => {
      const die = { ...dieOf(mark.face), unsure: !mark.sure };
      return button(drawDie(die), () => chooseDie(index), {
        "aria-label": _("Die {number}: {face}", { number: index + 1, face: describe(die) }),
        "aria-pressed": String(index === chosen),
      });
    });
    return make(
      "div",
      { class: "dice-row", role: "group", "aria-label": _("The dice as read") },
      buttons,
    );
  }

  function oneDie() {
    const isAdding = chosen === newDie;
    return [
      help(_("Tap the die that is wrong.")),
      diceAsRead(),
      help(isAdding ? _("What does the missing die show?") : _("Then tap what it really shows.")),
      facePicker(fixDie, { enabled: chosen >= 0 }),
      make(
        "div",
        { class: "three" },
        button(_("It is not a die"), () => fixDie(null), { enabled: chosen >= 0 && !isAdding }),
        button(_("A die is missing"), addDice, {
          enabled: marks.length < board.rules.dice,
        }),
        button(_("Enter all again"), () => pickAll([])),
      ),
    ];
  }

  /** @param {DicePicker} all */
  function allDice(all) {
    const count = all.faces.length;
    return [
      help(_("Tap the faces until the top row shows the whole throw.")),
      ...all.draw(redraw),
      finishButton(plural("Use {count} die", "Use {count} dice", count), () => fixAll(all), count),
    ];
  }

  const dialog = openDialog({
    title: _("Fix the last throw"),
    about: (state) => [
      state.turn.move,
      state.turn.can_fix,
      state.board.marks.map(({ face }) => face),
    ],
    botsWait: true,
    onKey(key) {
      if (picker && key === "Enter") fixAll(picker);
      else if (picker) return picker.type(key);
      else if (chosen >= 0 && /^[1-6]$/.test(key)) fixDie(Number(key));
      else return false;
      return true;
    },
    content() {
      const picture = throwPicture(board, picker ? undefined : chooseDie, picker ? -1 : chosen);
      const part = picker ? allDice(picker) : oneDie();
      const controls = make("div", { class: "stack", "data-key": String(Boolean(picker)) }, part);
      return [make("div", { class: ["stack", picture && "with-picture"] }, picture, controls)];
    },
  });
}
