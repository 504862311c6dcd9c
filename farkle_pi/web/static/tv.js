// The page for a television. It only watches, and sends the box no orders.

import { scoreSheet } from "./history/sheet.js";
import { box, onChange, redraw, stayConnected } from "./shared/box.js";
import { byId, make, render } from "./shared/dom.js";
import { markEvents } from "./shared/effects.js";
import { fit } from "./shared/fit.js";
import { linkTrouble } from "./shared/orders.js";
import { pairFromAddress, pairingForm } from "./shared/pairing.js";
import { closeUp } from "./shared/picture.js";
import { scores, standings } from "./shared/scores.js";
import { soundButton, startSoundAtFirstTap } from "./shared/sound.js";
import { guardTaps } from "./shared/taps.js";
import { diceOnTable, keptDice, lastFarkle, turnHeading, whatIsHappening } from "./shared/turn.js";
import { _ } from "./shared/words.js";

/** @import { State } from "./types.js" */

/** @param {State} state */
function note(state) {
  const { board, turn } = state;
  const lines = turn.question
    ? [make("p", {}, turn.question.text), make("p", { class: "help" }, _("Waiting for an answer."))]
    : [
        ...whatIsHappening(state),
        board.assumption && make("p", {}, board.assumption.text),
        board.hint_text && make("p", { class: "help" }, board.hint_text),
      ];
  return make("div", { id: "note", class: "note" }, lines);
}

/** @param {State} state */
function tvView(state) {
  const isOver = state.board.mover === null;
  const { question, dice } = state.turn;
  const parts = isOver
    ? [lastFarkle(state), standings(state)]
    : [keptDice(state), (question && closeUp(question)) || diceOnTable(state, dice), note(state)];
  return make(
    "div",
    { class: ["tv", isOver && "over", state.board.seats.length > 4 && "many"], "data-key": "tv" },
    scores(state),
    make("section", { class: "stage", "aria-label": _("This turn") }, turnHeading(state), parts),
    make("div", { class: "beside" }, make("div", {}, scoreSheet({ fit: true }))),
  );
}

onChange(() => {
  document.body.className = box.link;
  render(byId("lost"), linkTrouble() || []);
  render(byId("sound"), box.state && soundButton());
  render(byId("view"), box.link === "unpaired" ? pairingForm() : box.state && tvView(box.state));
  fit(document.documentElement);
});
window.addEventListener("resize", redraw);
markEvents();
guardTaps();
startSoundAtFirstTap();
pairFromAddress().then(stayConnected);
