// A line chart, with one line for each player.

import { make } from "../shared/dom.js";
import { _, named } from "../shared/words.js";

/** @typedef {{name: string, values: (number | null)[]}} Line A value is null while a player is out. */

const WIDTH = 360;
const HEIGHT = 170;
const LEFT = 46; // The room for the labels.
const MARGIN = 12;

/** @param {Line} line */
const known = ({ values }) => /** @type {number[]} */ (values.filter((value) => value !== null));

/**
 * The lowest and the highest value in these lines.
 * @type {(lines: Line[]) => [number, number]}
 */
export function rangeOf(lines) {
  const values = [0].concat(...lines.map(known));
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/**
 * @param {string} title
 * @param {Line[]} lines
 * @param {[number, number]} range
 * @param {(value: number) => string} label
 */
export function chart(title, lines, [least, most], label) {
  /** @param {number} value */
  const y = (value) =>
    HEIGHT - MARGIN - ((value - least) / (most - least || 1)) * (HEIGHT - 2 * MARGIN);
  /** @type {(turn: number, turns: number) => number} */
  const x = (turn, turns) => LEFT + (turn / (turns - 1 || 1)) * (WIDTH - LEFT - MARGIN);
  const levels = [least, (least + most) / 2, most];
  const drawn = lines.map(({ values }, player) => {
    const points = values.map((value, turn) =>
      value === null ? "" : `${x(turn, values.length)},${y(value)}`,
    );
    return make("polyline", { class: `colour-${player % 12}`, points: points.join(" ") });
  });
  const ends = lines.map((line) => `${named(line.name)} ${label(known(line).pop() || 0)}`);
  const words = _("{title}, turn by turn. It ends: {figures}", { title, figures: ends.join(", ") });
  return make(
    "figure",
    { class: "stack" },
    make("figcaption", {}, title),
    make(
      "svg",
      { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": words },
      levels.map((value) =>
        make("line", { x1: LEFT, x2: WIDTH - MARGIN, y1: y(value), y2: y(value) }),
      ),
      levels.map((value) =>
        make("text", { x: LEFT - 4, y: y(value) + 4, "text-anchor": "end" }, label(value)),
      ),
      drawn,
    ),
    make(
      "ul",
      { class: "legend" },
      lines.map(({ name }, player) => make("li", { class: `colour-${player % 12}` }, named(name))),
    ),
  );
}
