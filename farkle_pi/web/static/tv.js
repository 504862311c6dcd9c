// The page for a television. It only watches, and sends the box no orders.

import {
  diceOnTable,
  recentTurns,
  scores,
  standings,
  turnHeading,
  whatIsHappening,
} from "./shared/board.js";
import { box, onChange, stayConnected } from "./shared/box.js";
import { byId, make, render } from "./shared/dom.js";
import { markEvents } from "./shared/effects.js";
import { linkTrouble } from "./shared/orders.js";
import { pairFromAddress, pairingForm } from "./shared/pairing.js";
import { soundButton, startSoundAtFirstTap } from "./shared/sound.js";

/** @import { State } from "./types.js" */

const TURNS_SHOWN = 3;

/** @param {State} state */
function note(state) {
  const { board, turn } = state;
  let lines = [whatIsHappening(state), board.hint_text];
  if (board.assumption) lines = [board.assumption.text, board.hint_text];
  if (turn.question) lines = [turn.question.text, "Answer on the box or on a phone."];
  return make(
    "div",
    { class: "note" },
    make("p", {}, lines[0]),
    make("p", { class: "help" }, lines[1]),
  );
}

/** @param {State} state */
function tvView(state) {
  const { board, turn } = state;
  const isOver = board.mover === null;
  return make(
    "div",
    { class: ["tv", isOver && "over"], "data-key": "tv" },
    make(
      "section",
      { class: "stage", "aria-label": "This turn" },
      turnHeading(state),
      isOver ? standings(state) : diceOnTable(state, turn.dice),
      !isOver && note(state),
    ),
    scores(state),
    make("div", { class: "card" }, recentTurns(state, TURNS_SHOWN)),
  );
}

onChange(() => {
  document.body.className = box.link;
  render(byId("lost"), linkTrouble() || []);
  render(byId("sound"), box.state && soundButton());
  render(
    byId("view"),
    box.link === "unpaired" ? pairingForm("screen") : box.state && tvView(box.state),
  );
});
markEvents();
startSoundAtFirstTap();
pairFromAddress().then(stayConnected);
