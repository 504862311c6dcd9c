// The demo's simulated tray: throw its dice, or take them out by hand.

import { box, redraw, request } from "../shared/box.js";
import { button, card, help } from "../shared/controls.js";
import { make, placed, sleep } from "../shared/dom.js";
import { livePicture } from "../shared/live_picture.js";
import { showError } from "../shared/messages.js";
import { postOnce } from "../shared/orders.js";

/** @import { State } from "../types.js" */

const LOOK_EVERY = 300; // milliseconds
const HAND_TAKES = 1000;
const LANDS_WITHIN = 8000;

/** @type {{move: number} | null} The move at which a throw was asked for, until it lands. */
let inTheAir = null;
/** @type {[number, number, number][]} Each die's face, and its place in the picture. */
let diceInTray = [];
let diceListedFor = "";

/**
 * Whether a simulated throw is on its way.
 * @param {State} state
 */
export function isThrowing({ turn }) {
  if (inTheAir && (turn.move !== inTheAir.move || turn.question)) inTheAir = null;
  return Boolean(inTheAir);
}

/**
 * Have the simulated hand take out the chosen keep, and throw the other dice.
 * @param {State} state
 */
export async function throwInDemo(state) {
  const thisThrow = { move: state.turn.move };
  const stopWaiting = () => {
    if (inTheAir === thisThrow) inTheAir = null;
    redraw();
  };
  inTheAir = thisThrow;
  redraw();
  try {
    await postOnce("tray", {});
    setTimeout(stopWaiting, LANDS_WITHIN);
  } catch (error) {
    showError(/** @type {Error} */ (error).message);
    stopWaiting();
  }
}

/** List the tray's dice again, whenever the box has seen something new. */
function listDice() {
  const seen = box.state ? `${box.state.step} ${box.state.board.picture}` : "";
  if (seen === diceListedFor) return;
  diceListedFor = seen;
  request("tray").then((dice) => {
    diceInTray = dice;
    redraw();
  }, console.warn);
}

/** @type {(x: number, y: number) => Promise<void>} */
async function takeOutDie(x, y) {
  await postOnce("tray", { at: [x, y] }).catch((error) => showError(error.message));
  await sleep(HAND_TAKES);
  diceListedFor = "";
  redraw();
}

/** The card with the simulated camera's view. */
export function simulatedTray() {
  listDice();
  const dice = diceInTray.map(([face, x, y]) => {
    const takeOut = () => takeOutDie(x, y);
    const properties = { class: "mark unlit", style: placed(x, y) };
    return button("", takeOut, { ...properties, "aria-label": `Take out the ${face}` });
  });
  return card(
    "The pretend tray",
    make("div", { class: "picture" }, livePicture("The pretend tray", LOOK_EVERY), dice),
    help("The box reads this picture, just as it would read real dice."),
  );
}
