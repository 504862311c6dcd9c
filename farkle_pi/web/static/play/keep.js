// Chooses a keep by tapping dice. A tap always leads to a legal keep, so three 4s go together.

import { redraw } from "../shared/box.js";
import { faceOf } from "../shared/dice.js";
import { showNotice } from "../shared/messages.js";
import { play } from "../shared/orders.js";
import { _, faceName } from "../shared/words.js";

/** @import { Die, Face, Keep, State } from "../types.js" */

/**
 * The places of the dice that this device chose last. The box knows only their faces, so this says
 * which of two 5s is lit. It is also what is shown until the box has answered.
 * @type {{step: number, places: number[]}}
 */
let chosen = { step: -1, places: [] };
let unanswered = 0;

/** @type {(faces: Face[], face: Face) => number} */
const countOf = (faces, face) => faces.filter((each) => each === face).length;

/** @type {(whole: Face[], part: Face[]) => boolean} */
const contains = (whole, part) => part.every((face) => countOf(part, face) <= countOf(whole, face));

/**
 * The places of these faces among the dice, taking the `preferred` places first.
 * @type {(dice: Die[], faces: Face[], preferred: number[]) => number[]}
 */
function placesOf(dice, faces, preferred) {
  const candidates = [...preferred, ...dice.keys()].filter((place) => place < dice.length);
  /** @type {number[]} */
  const places = [];
  for (const face of faces) {
    const place = candidates.find((each) => faceOf(dice[each]) === face && !places.includes(each));
    if (place !== undefined) places.push(place);
  }
  return places;
}

/**
 * The dice on the table, with those of the chosen keep marked as kept.
 * @param {State} state
 * @returns {Die[]}
 */
export function diceWithKeep({ step, turn }) {
  const kept = turn.dice.filter((die) => die.kept).map(faceOf);
  const boxIsBehind = step < chosen.step && chosen.step - step < 10;
  const places =
    unanswered || boxIsBehind ? chosen.places : placesOf(turn.dice, kept, chosen.places);
  return turn.dice.map((die, place) => ({ ...die, kept: places.includes(place) }));
}

/** @type {(state: State, keep: Keep, preferred: number[]) => Promise<void>} */
export async function chooseKeep(state, keep, preferred = []) {
  chosen = { step: -1, places: placesOf(state.turn.dice, keep.dice, preferred) };
  unanswered += 1;
  redraw();
  const reply = await play({ do: "keep", faces: keep.dice });
  unanswered -= 1;
  chosen.step = reply ? reply.step : -1;
  redraw();
}

/**
 * Choose the keep after the present one in the list, as the box's NEXT button does.
 * @param {State} state
 */
export function chooseNextKeep(state) {
  const { keeps } = state.board;
  const next = keeps[(keeps.findIndex(({ highlighted }) => highlighted) + 1) % keeps.length];
  if (next) chooseKeep(state, next, []);
}

/**
 * Add the die at this place to the keep, or take it out.
 * @param {State} state
 * @param {number} place
 */
export function tapDie(state, place) {
  const dice = diceWithKeep(state);
  const face = faceOf(dice[place]);
  const others = [...dice.keys()].filter((each) => each !== place && dice[each].kept);
  const otherFaces = others.map((each) => faceOf(dice[each]));
  const smallestFirst = [...state.board.keeps].sort(
    (one, other) => one.dice.length - other.dice.length || other.points - one.points,
  );
  const withTheDie = smallestFirst.filter((keep) => keep.dice.includes(face));

  if (dice[place].kept) {
    const keep = smallestFirst.filter((each) => contains(otherFaces, each.dice)).pop();
    if (keep) chooseKeep(state, keep, others);
    else showNotice(_("You must keep something that scores."));
  } else if (withTheDie.length) {
    const keep = withTheDie.find((each) => contains(each.dice, [...otherFaces, face]));
    chooseKeep(state, keep || withTheDie[0], [place, ...others]);
  } else {
    showNotice(
      _("That {face} scores nothing. If it was misread, tap Fix.", { face: faceName(face) }),
    );
  }
}
