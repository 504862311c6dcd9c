// The Play view: the scores, the turn, the buttons, and the score sheet where there is room.

import { scoreSheet } from "../history/sheet.js";
import { box, isTable } from "../shared/box.js";
import { card } from "../shared/controls.js";
import { make } from "../shared/dom.js";
import { throwPicture } from "../shared/picture.js";
import { scores } from "../shared/scores.js";
import { _ } from "../shared/words.js";
import { fixAction } from "./actions.js";
import { buttons } from "./buttons.js";
import { simulatedTray } from "./demo.js";
import { openFix } from "./fix.js";
import { stage } from "./stage.js";

/** @import { State } from "../types.js" */

// A tablet or a laptop. The em is the user's own size of text.
const ROOMY = "(min-width: 43em) and (min-height: 56em), (min-width: 56em) and (min-height: 35em)";

/** @param {State} state */
function side(state) {
  const canFix = Boolean(fixAction(state).act);
  const picture = throwPicture(state.board, canFix ? (index) => openFix(state, index) : undefined);
  const hasSimulatedTray = box.me && box.me.demo && isTable();
  return make(
    "div",
    { class: "side" },
    make("div", { class: "beside" }, make("div", {}, scoreSheet())),
    hasSimulatedTray ? simulatedTray() : picture && card(_("The last throw"), picture),
  );
}

/** @param {State} state */
export function playView(state) {
  const { board, turn } = state;
  const isRoomy = matchMedia(ROOMY).matches;
  const mood = turn.question ? "asking" : board.mover === null && "over";
  return make(
    "div",
    { id: "play", class: ["play", mood, isRoomy && "roomy"], "data-key": "play" },
    scores(state),
    stage(state),
    buttons(state),
    isRoomy && side(state),
  );
}
