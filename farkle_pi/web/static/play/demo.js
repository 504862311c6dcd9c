// The demo's simulated tray: throw its dice, or take them out by hand.

import { box, redraw, request } from "../shared/box.js";
import { button, card } from "../shared/controls.js";
import { make, placed, sleep } from "../shared/dom.js";
import { livePicture } from "../shared/live_picture.js";
import { showError } from "../shared/messages.js";
import { postOnce } from "../shared/orders.js";
import { _ } from "../shared/words.js";

/** @import { State } from "../types.js" */

const LOOK_EVERY = 300; // milliseconds
const HAND_TAKES = 1000;

/** @type {number | null} The step at which this device asked for a throw, until the box answers. */
let askedAt = null;
/** @type {[number, number, number][]} Each die's face, and its place in the picture. */
let diceInTray = [];
let diceListedFor = "";

/**
 * Whether a simulated throw is on its way.
 * @param {State} state
 */
export const isThrowing = ({ turn, step }) => turn.throwing || askedAt === step;

/**
 * Have the simulated hand take out the chosen keep, and throw the other dice.
 * @param {State} state
 */
export async function throwInDemo({ step }) {
  askedAt = step;
  redraw();
  await postOnce("tray", { step }).catch((error) => showError(error.message));
  askedAt = null;
  redraw();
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
    return button("", takeOut, { ...properties, "aria-label": _("Take out the {face}", { face }) });
  });
  return card(
    _("The pretend tray, as the box sees it"),
    make("div", { class: "picture" }, livePicture(_("The pretend tray"), LOOK_EVERY), dice),
  );
}
