// The camera's picture of the last throw, with a ring round each die that was found in it.

import { redraw } from "./box.js";
import { button } from "./controls.js";
import { make, placed } from "./dom.js";
import { _, faceName } from "./words.js";

/** @import { Board, Question } from "../types.js" */

const CLOSE_UP = 1.9; // times the size of a die
const CLOSE_UP_TAKES = 0.25; // of the screen's shorter side

/** The last picture that has loaded, or failed to. The marks are in its pixels. */
let loaded = { address: "", width: 0, height: 0 };

/**
 * The picture, or null if the last throw has none.
 * @param {Board} board
 * @param {(index: number) => void} [onTap] Called with the index of the mark that is tapped.
 * @param {number} [chosen] The index of a mark to pick out.
 */
export function throwPicture({ picture, marks }, onTap, chosen) {
  if (!picture) return null;
  const address = `/api/pictures/${picture}`;
  /** @param {Event} event */
  const onload = (event) => {
    const image = /** @type {HTMLImageElement} */ (event.currentTarget);
    loaded = { address, width: image.naturalWidth, height: image.naturalHeight };
    redraw();
  };
  const { width, height } = loaded;
  const rings = marks.map((mark, index) => {
    if (!mark.in_picture || loaded.address !== address || !width) return null;
    const properties = {
      class: ["mark", !mark.sure && "unsure", index === chosen && "chosen"],
      style: placed(mark.x / width, mark.y / height),
    };
    const label = make("b", {}, mark.sure ? mark.face : `${mark.face}?`);
    if (!onTap) return make("span", properties, label);
    const words = _("Fix the {face} in the picture", { face: faceName(mark.face) });
    return button(label, () => onTap(index), { ...properties, "aria-label": words });
  });
  const alt = _("The last throw, as the camera saw it");
  return make("div", { class: "picture" }, make("img", { src: address, alt, onload }), rings);
}

/**
 * The die that a question is about, cut from its picture, or null if it is about none.
 * @param {Question} question
 */
export function closeUp({ picture, die }) {
  if (!picture || !die) return null;
  const side = CLOSE_UP * die.size;
  const shown = CLOSE_UP_TAKES * Math.min(innerWidth, innerHeight);
  const transform = `scale(${shown / side}) translate(${side / 2 - die.x}px, ${side / 2 - die.y}px)`;
  return make(
    "div",
    { class: "close-up", style: { width: `${shown}px`, height: `${shown}px` } },
    make("img", { src: `/api/pictures/${picture}`, alt: _("The die"), style: { transform } }),
  );
}
