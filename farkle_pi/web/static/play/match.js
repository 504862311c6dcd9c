// The choice between single games and the best of three or five.

import { segments } from "../shared/controls.js";
import { order } from "../shared/orders.js";
import { _, meaning } from "../shared/words.js";

const LENGTHS = [0, 3, 5];

/** @param {number} games 0 is no match. */
export const playMatchOf = (games) => order({ do: "prefer", key: "best_of", value: games });

/** @type {(games: number, change: (games: number) => unknown) => HTMLElement} */
export function matchChooser(games, change) {
  const labels = LENGTHS.map((each) =>
    each
      ? _("Best of {games}", { games: each })
      : meaning("single games, not the best of 3", "No match"),
  );
  return segments(_("Play a match"), labels, LENGTHS.indexOf(games), (at) => change(LENGTHS[at]));
}
