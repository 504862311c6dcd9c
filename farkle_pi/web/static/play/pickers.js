// The die picker and the keypad, which several dialogs use.

import { box } from "../shared/box.js";
import { button, icon } from "../shared/controls.js";
import { PLAIN_FACES, dieOf, drawDie, drawNoDie } from "../shared/dice.js";
import { make } from "../shared/dom.js";
import { say, showError } from "../shared/messages.js";
import { _, faceName, number } from "../shared/words.js";

/** @import { Face } from "../types.js" */

const MOST_POINTS = 1000000;

/**
 * A button for each face that a die can show.
 * @param {(face: Face) => unknown} pick
 * @param {{repeats?: boolean, enabled?: boolean}} [options] With `repeats`, two quick taps give two dice.
 */
export function facePicker(pick, { repeats = false, enabled = true } = {}) {
  const hasRed = box.state && box.state.board.rules.red_faces;
  /** @type {Face[]} */
  const faces = hasRed ? [...PLAIN_FACES, ...PLAIN_FACES.map((face) => `${face}r`)] : PLAIN_FACES;
  const buttons = faces.map((face) =>
    button(drawDie(dieOf(face)), () => pick(face), {
      "aria-label": faceName(face),
      "data-repeats": repeats,
      enabled,
    }),
  );
  const properties = { class: ["faces", hasRed && "with-red"], "aria-label": _("Faces") };
  return make("div", { role: "group", ...properties }, buttons);
}

/** Collects the dice of a throw, a tap or a key at a time. */
export class DicePicker {
  /** @param {number} most How many dice there can be. */
  constructor(most) {
    this.most = most;
    /** @type {Face[]} */
    this.faces = [];
  }

  /** @param {Face} face */
  add(face) {
    if (this.faces.length < this.most) this.set([...this.faces, face]);
    else showError(_("There are no more dice. Tap a die in the top row to take it out."));
  }

  /** @param {Face[]} faces */
  set(faces) {
    this.faces = faces;
    showError("");
    say(faces.map(faceName).join(", ") || _("No dice"));
  }

  /**
   * Take a key, and say whether it meant anything. R makes the last die red.
   * @param {string} key
   */
  type(key) {
    const last = this.faces[this.faces.length - 1];
    if (/^[1-6]$/.test(key)) this.add(Number(key));
    else if (key === "Backspace") this.set(this.faces.slice(0, -1));
    else if (/^r$/i.test(key) && last)
      this.set([...this.faces.slice(0, -1), `${dieOf(last).face}r`]);
    else return false;
    return true;
  }

  /** @param {() => void} changed */
  draw(changed) {
    const places = Array.from({ length: this.most }, (_nothing, place) => {
      const face = this.faces[place];
      if (!face) return make("span", {}, drawNoDie());
      const takeOut = () => {
        this.set(this.faces.filter((_face, each) => each !== place));
        changed();
      };
      return button(drawDie(dieOf(face)), takeOut, {
        "aria-label": _("Take out the {face}", { face: faceName(face) }),
      });
    });
    /** @param {Face} face */
    const pick = (face) => {
      this.add(face);
      changed();
    };
    const entered = make(
      "div",
      { class: "dice-row", role: "group", "aria-label": _("Dice so far") },
      places,
    );
    return [entered, facePicker(pick, { repeats: true })];
  }
}

/** Collects a number of points, a tap or a key at a time. */
export class Keypad {
  constructor() {
    this.points = 0;
  }

  /** @param {number} points */
  set(points) {
    if (points <= MOST_POINTS) this.points = points;
  }

  /**
   * Take a key, or "00", and say whether it meant anything.
   * @param {string} key
   */
  type(key) {
    if (/^\d+$/.test(key)) this.set(Number(`${this.points}${key}`));
    else if (key === "Backspace") this.set(Math.floor(this.points / 10));
    else return false;
    return true;
  }

  /**
   * @param {() => void} changed
   * @param {number[]} steps The usual amounts, each of which gets a key that adds it.
   */
  draw(changed, steps) {
    /** @type {(label: Node | string, act: () => unknown, more?: object) => HTMLElement} */
    const key = (label, act, more = {}) => {
      const press = () => {
        act();
        changed();
      };
      return button(label, press, { "data-repeats": true, ...more });
    };
    const digits = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "00", "0"];
    const erase = key(icon("erase"), () => this.type("Backspace"), { "aria-label": _("Erase") });
    const adding = steps
      .slice(0, 4)
      .map((step) => key(`+${step}`, () => this.set(this.points + step)));
    return [
      make("output", { class: "total", "aria-label": _("Points") }, number(this.points)),
      make(
        "div",
        { class: "keypad" },
        make(
          "div",
          { class: "digits" },
          digits.map((digit) => key(digit, () => this.type(digit))),
          erase,
        ),
        make("div", { class: "steps" }, adding),
      ),
    ];
  }
}
