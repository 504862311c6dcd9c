// Sends orders, one at a time. Each has an id, so it can be sent again when its reply is lost.

import { NO_CONNECTION, RequestError, box, isOnline, request } from "./box.js";
import { sleep } from "./dom.js";
import { showError } from "./messages.js";

/** @import { Order } from "../types.js" */

const KEEP_TRYING_FOR = 10000; // milliseconds
const TRY_AGAIN_IN = 400;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {{text: string, reply: Promise<any>} | null} The last order, until it has its reply. */
let waiting = null;
/** The steps before and after this device's last choice of a keep. */
let ownSteps = { from: -1, to: -1 };

/** Text that no other device will make up. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join(
    "",
  );
}

/**
 * Post `body` under an id, and again if there is no reply. The box does it only once.
 * @param {string} route
 * @param {object} body
 * @throws {RequestError}
 */
export async function postOnce(route, body) {
  if (!isOnline()) throw new RequestError(NO_CONNECTION, 0);
  const withId = { ...body, id: newId() };
  const giveUpAt = Date.now() + KEEP_TRYING_FOR;
  for (;;) {
    try {
      return await request(route, withId);
    } catch (error) {
      const unanswered = error instanceof RequestError && error.status === 0;
      if (!unanswered || Date.now() > giveUpAt) throw error;
    }
    await sleep(TRY_AGAIN_IN);
  }
}

/**
 * @param {Order} what
 * @param {number} [seen] The step that the user was looking at.
 */
async function send(what, seen) {
  // A tap may come before this device has seen the result of its own last choice of a keep.
  const followsOwn = seen !== undefined && seen >= ownSteps.from && seen < ownSteps.to;
  const reply = await postOnce("order", { ...what, step: followsOwn ? ownSteps.to : seen });
  if (what.do === "keep" && seen !== undefined) {
    ownSteps = { from: followsOwn ? ownSteps.from : seen, to: reply.step };
  }
  return reply;
}

/**
 * Send an order. It gives the reply, or else shows the reason and gives null.
 * @param {Order} what
 * @param {number} [step] With a step, the box refuses the order if the game has moved on.
 * @returns {Promise<any>}
 */
export function order(what, step) {
  const text = JSON.stringify(what);
  if (waiting && waiting.text === text) return waiting.reply;
  showError("");
  const reply = queue
    .then(() => send(what, step))
    .catch((error) => {
      showError(error.message);
      return null;
    })
    .finally(() => {
      if (waiting && waiting.reply === reply) waiting = null;
    });
  waiting = { text, reply };
  queue = reply;
  return reply;
}

/**
 * Send an order that is meant for the game as it is on the screen now.
 * @param {Order} what
 */
export const play = (what) => order(what, box.state ? box.state.step : 0);
