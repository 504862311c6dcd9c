// Draws dice.

import { make } from "./dom.js";
import { _, faceName } from "./words.js";

/** @import { Die, Face } from "../types.js" */

// For each face, the places of its pips in a grid of three by three.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export const PLAIN_FACES = [1, 2, 3, 4, 5, 6];

/** @type {(die: Die) => Face} */
export const faceOf = (die) => (die.red ? `${die.face}r` : die.face);

/** @type {(face: Face) => Die} */
export const dieOf = (face) => ({ face: parseInt(String(face)), red: typeof face === "string" });

/** @param {Die} die */
export function describe(die) {
  const face = faceName(faceOf(die));
  return die.unsure ? _("perhaps {face}", { face }) : face;
}

const body = () => make("rect", { x: 5, y: 4, width: 90, height: 88, rx: 19 });

/** @param {number} place */
const pip = (place) =>
  make("circle", { cx: 27 + 23 * (place % 3), cy: 25 + 23 * Math.floor(place / 3), r: 8.5 });

/**
 * A picture of a die.
 * @param {Die} die
 * @param {string} [key] When this changes, the die tumbles in again.
 */
export function drawDie(die, key) {
  const { face, red, kept, unsure } = die;
  return make(
    "svg",
    {
      viewBox: "0 0 100 100",
      class: ["die", red && "red", kept && "kept", unsure && "unsure"],
      role: "img",
      "aria-label": kept ? _("{face}, kept", { face: describe(die) }) : describe(die),
      "data-key": key,
    },
    make("rect", { class: "edge", x: 5, y: 10, width: 90, height: 88, rx: 19 }),
    body(),
    PIPS[face].map(pip),
    kept && make("circle", { class: "badge", cx: 90, cy: 9, r: 11 }),
    kept && make("path", { d: "m84.5 9 4 4L95.5 5" }),
    unsure && make("circle", { class: "doubt", cx: 9, cy: 9, r: 13 }),
    unsure && make("text", { x: 9, y: 17, "text-anchor": "middle" }, "?"),
  );
}

/** The outline of a die that has not been thrown. */
export function drawNoDie() {
  return make("svg", { viewBox: "0 0 100 100", class: "no-die", "aria-hidden": true }, body());
}
