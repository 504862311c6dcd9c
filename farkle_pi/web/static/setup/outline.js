// The editor for the tray's outline. A corner moves by dragging, by a tap, or by the arrow keys.

import { redraw } from "../shared/box.js";
import { button, card, help, row } from "../shared/controls.js";
import { make, placed } from "../shared/dom.js";
import { livePicture, livePictureSize } from "../shared/live_picture.js";
import { postOnce } from "../shared/orders.js";
import { _ } from "../shared/words.js";

/** @import { Point } from "../types.js" */

const LOOK_EVERY = 500; // milliseconds
const KEY_STEP = 0.01; // of the picture. With Shift it is five times as much.
/** @type {Point[]} */
const FIRST_CORNERS = [
  [0.1, 0.1],
  [0.9, 0.1],
  [0.9, 0.9],
  [0.1, 0.9],
];
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Point[] | null} As shares of the picture, from the first move until they are saved. */
let edited = null;
let problem = "";

/** @type {(corners: Point[], index: number, to: Point) => void} */
function moveCorner(corners, index, [x, y]) {
  /** @param {number} share */
  const inside = (share) => Math.min(1, Math.max(0, share));
  edited = [...corners];
  edited[index] = [inside(x), inside(y)];
  problem = "";
  redraw();
}

/** @type {(event: MouseEvent) => Point} */
function placeOf(event) {
  const picture = /** @type {Element} */ (
    /** @type {Element} */ (event.target).closest(".picture")
  );
  const { left, top, width, height } = picture.getBoundingClientRect();
  return [(event.clientX - left) / width, (event.clientY - top) / height];
}

/** @type {(corners: Point[], event: MouseEvent) => void} */
function moveNearestCorner(corners, event) {
  const place = placeOf(event);
  const distances = corners.map(([x, y]) => Math.hypot(x - place[0], y - place[1]));
  moveCorner(corners, distances.indexOf(Math.min(...distances)), place);
}

/** @type {(corners: Point[], index: number) => HTMLElement} */
function handle(corners, index) {
  const [x, y] = corners[index];
  /** @param {Event} event */
  const elementOf = (event) => /** @type {HTMLElement} */ (event.currentTarget);
  return make("button", {
    type: "button",
    class: "mark corner",
    "data-unguarded": true,
    style: placed(x, y),
    "aria-label": _("Corner {number}", { number: index + 1 }),
    /** @param {PointerEvent} event */
    onpointerdown: (event) => elementOf(event).setPointerCapture(event.pointerId),
    /** @param {PointerEvent} event */
    onpointermove(event) {
      const isDragged = elementOf(event).hasPointerCapture(event.pointerId);
      if (isDragged) moveCorner(corners, index, placeOf(event));
    },
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      const step = event.shiftKey ? 5 * KEY_STEP : KEY_STEP;
      moveCorner(corners, index, [x + step * arrow[0], y + step * arrow[1]]);
    },
  });
}

/** @param {Point[]} corners */
async function save(corners) {
  const { width, height } = livePictureSize;
  const pixels = corners.map(([x, y]) => [Math.round(x * width), Math.round(y * height)]);
  try {
    await postOnce("order", { do: "outline", corners: pixels });
    edited = null;
    problem = "";
  } catch (error) {
    problem = /** @type {Error} */ (error).message;
  }
  redraw();
}

/** @param {Point[]} saved The outline in use, in pixels. With no corners, the whole view is read. */
export function outlineCard(saved) {
  const { width, height } = livePictureSize;
  const hasPicture = width > 0;
  /** @type {Point[]} */
  const savedShares = hasPicture ? saved.map(([x, y]) => [x / width, y / height]) : [];
  const corners = edited || (savedShares.length ? savedShares : FIRST_CORNERS);
  const edges = make(
    "svg",
    {
      class: ["edges", problem && "refused"],
      viewBox: "0 0 1 1",
      preserveAspectRatio: "none",
      "aria-hidden": true,
      onclick: (/** @type {MouseEvent} */ event) => moveNearestCorner(corners, event),
    },
    make("polygon", { points: corners.join(" ") }),
  );
  const inUse = saved.length
    ? _("Only dice inside the outline are read.")
    : _("The whole picture is read now.");
  return card(
    _("The tray's outline"),
    help(
      hasPicture
        ? _("Drag each ring to a corner of the tray. The arrow keys work too.")
        : _("The camera gives no picture."),
    ),
    make(
      "div",
      { class: "picture outline", hidden: !hasPicture },
      livePicture(_("What the camera sees now"), LOOK_EVERY),
      edges,
      corners.map((_corner, index) => handle(corners, index)),
    ),
    make("p", { class: "problem", role: "alert" }, problem),
    help(edited ? _("This outline is not saved yet.") : inUse),
    row(
      button(_("Save the outline"), () => save(corners), { class: "primary", enabled: hasPicture }),
      button(_("Read the whole picture"), () => save([])),
    ),
  );
}
