// The Play view: the scores, the turn, and the buttons. It fills the screen, and never scrolls.

import {
  diceOnTable,
  recentTurns,
  scores,
  standings,
  turnHeading,
  whatIsHappening,
} from "../shared/board.js";
import { box, isOnline, isTable } from "../shared/box.js";
import { button, card, icon } from "../shared/controls.js";
import { describe } from "../shared/dice.js";
import { make, unseen } from "../shared/dom.js";
import { play } from "../shared/orders.js";
import { throwPicture } from "../shared/picture.js";
import { faceName, moverOf, number } from "../shared/words.js";
import {
  answer,
  bankAction,
  enterAction,
  fixAction,
  mainAction,
  mayChooseKeep,
  mayPlay,
  undoAction,
} from "./actions.js";
import { isMenu, openBoxMenu } from "./box_menu.js";
import { simulatedTray } from "./demo.js";
import { openFix } from "./fix.js";
import { chooseKeep, diceWithKeep, tapDie } from "./keep.js";
import { openMoreWithKeys } from "./keys.js";
import { takePhoto } from "./photo.js";

/** @import { Action } from "./actions.js" */
/** @import { IconName } from "../shared/controls.js" */
/** @import { State } from "../types.js" */

/** @param {State} state */
function tappableDice(state) {
  const dice = diceWithKeep(state);
  const canChoose = mayChooseKeep(state);
  return diceOnTable(state, dice, (picture, place) => {
    const die = dice[place];
    // Every place is a button, also with no die in it, so that the focus has somewhere to stay.
    return button(picture, () => tapDie(state, place), {
      enabled: canChoose && Boolean(die),
      "aria-label": die ? `Keep the ${describe(die)}` : "No die",
      "aria-pressed": String(Boolean(die && die.kept)),
      tabindex: die ? 0 : -1,
    });
  });
}

/**
 * A button for each legal keep, where the screen has room for them.
 * @param {State} state
 */
function keepButtons(state) {
  const { keeps, hint } = state.board;
  const buttons = keeps.map((keep) => {
    const isAdvised = hint && String(hint.keep) === String(keep.dice);
    const label = [
      unseen("Keep "),
      keep.dice.map(faceName).join(" ") || "Nothing",
      " = ",
      make("b", {}, number(keep.points)),
      isAdvised && make("span", { role: "img", "aria-label": "advised" }, " ★"),
    ];
    const properties = { enabled: mayChooseKeep(state), "aria-pressed": String(keep.highlighted) };
    return button(label, () => chooseKeep(state, keep, []), properties);
  });
  return make("div", { class: "keeps", role: "group", "aria-label": "What you can keep" }, buttons);
}

/**
 * What to do next, for somebody who has never played.
 * @param {State} state
 */
function advice(state) {
  const { board, turn } = state;
  const mover = moverOf(board);
  if (!mover || turn.paused || !box.me || box.me.watch_only) return "";
  if (turn.unsure) return "Are these dice right? If not, tap Fix.";
  if (turn.wrong_count && !turn.roll_off) return "Tap Fix to add a die, or to remove one.";
  if (turn.bots_turn) return mover.box_throws ? "" : "Throw for the bot. It picks its own dice.";
  if (box.me.seat && box.me.seat !== mover.name)
    return `You are ${box.me.seat}. Wait for your turn.`;
  if (turn.farkle_waits) return "Throw on, or take the farkle.";
  if (board.hint_text) return board.hint_text;
  if (board.keeps.length > 1) return "Tap dice to keep more or fewer.";
  if (board.keeps.length) return turn.why_not_bank ? "Throw again." : "Throw again, or bank.";
  if (turn.roll_off) return box.me.demo || mover.box_throws ? "Tap Throw." : "";
  if (turn.entered) return "Enter the points when the turn is over.";
  if (box.me.demo || mover.box_throws) return "Tap Throw.";
  return turn.by_hand ? "Throw your dice, and enter them." : "Throw the dice in the tray.";
}

/** @param {State} state */
function note(state) {
  const { assumption } = state.board;
  const enabled = isOnline() && isTable();
  /** @type {(text: string, offer: HTMLElement, kind?: string) => HTMLElement} */
  const withOffer = (text, offer, kind) =>
    make(
      "div",
      { id: "note", class: ["note", "offer", kind] },
      make("p", {}, text),
      isTable() && offer,
    );
  if (assumption) {
    const takeOther = () => play({ do: "other reading" });
    return withOffer(
      assumption.text,
      button(assumption.other, takeOther, { enabled }),
      "assumption",
    );
  }
  if (isMenu(state.screen) && state.turn.bots_turn) {
    return withOffer(
      "The bot waits: the box's menu is open.",
      button("Show it", openBoxMenu, { enabled }),
    );
  }
  if (
    isTable() &&
    state.turn.move === 0 &&
    state.board.seats.every(({ name }) => /^P\d+$/.test(name))
  ) {
    const addNames = button("Add names", () => (location.hash = "#setup"));
    return withOffer(`${whatIsHappening(state)} ${advice(state)}`, addNames);
  }
  const lines = [
    make("p", {}, whatIsHappening(state)),
    make("p", { class: "help" }, advice(state)),
  ];
  return make("div", { id: "note", class: "note" }, lines);
}

/** @param {State} state */
function question(state) {
  if (!state.turn.question) return null;
  const { text, answers } = state.turn.question;
  const buttons = answers.map(({ label }, index) =>
    button(label, () => answer(state, index), { enabled: mayPlay(state) }),
  );
  const properties = { class: "question", role: "group", "aria-label": text };
  return make("div", properties, make("h3", {}, text), make("div", { class: "menu" }, buttons));
}

/** @param {State} state */
function stage(state) {
  const isOver = state.board.mover === null;
  return make(
    "section",
    { class: ["stage", state.turn.question && "asking"], "aria-label": "This turn" },
    turnHeading(state),
    isOver ? standings(state) : tappableDice(state),
    !isOver && !state.turn.question && keepButtons(state),
    !isOver && (question(state) || note(state)),
  );
}

/** @type {(name: IconName, action: Action, key: string) => HTMLElement} */
function tool(name, { label, act }, key) {
  const properties = { enabled: Boolean(act), "aria-keyshortcuts": key };
  return button([icon(name), label], () => act && act(), properties);
}

function photoTool() {
  return button([icon("camera"), "Take a photo"], takePhoto, {
    class: "photo",
    enabled: isOnline(),
  });
}

/** @type {(id: string, action: Action, key: string) => HTMLElement} */
function largeButton(id, { label, act, faint }, key) {
  const properties = {
    id,
    class: faint && "faint",
    enabled: Boolean(act),
    "aria-keyshortcuts": key,
  };
  return button(label, () => act && act(), properties);
}

/** @param {State} state */
function buttons(state) {
  const plays = box.me && !box.me.watch_only;
  return make(
    "div",
    { class: "actions" },
    make(
      "div",
      { class: "tools" },
      isTable() && tool("undo", undoAction(state), "U"),
      isTable() && tool("fix", fixAction(state), "F"),
      isTable() && tool("enter", enterAction(state), "E"),
      isTable() && state.turn.by_hand && !state.turn.entered && photoTool(),
      tool("more", { label: "More", act: openMoreWithKeys }, "M"),
    ),
    plays &&
      make(
        "div",
        { class: "large" },
        largeButton("main", mainAction(state), "R"),
        largeButton("bank", bankAction(state), "K"),
      ),
  );
}

/**
 * The tray and the recent turns, where the screen has room for them.
 * @param {State} state
 */
function side(state) {
  const canFix = Boolean(fixAction(state).act);
  const picture = throwPicture(state.board, canFix ? (index) => openFix(state, index) : undefined);
  const hasSimulatedTray = box.me && box.me.demo && isTable();
  return make(
    "div",
    { class: "side" },
    card("Recent turns", recentTurns(state)),
    hasSimulatedTray ? simulatedTray() : picture && card("The last throw", picture),
  );
}

/** @param {State} state */
export function playView(state) {
  const properties = {
    id: "play",
    class: ["play", state.board.mover === null && "over"],
    "data-key": "play",
  };
  return make("div", properties, scores(state), stage(state), buttons(state), side(state));
}
