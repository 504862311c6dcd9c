// Sends what changes the game, one thing at a time. Each has an id, so it happens exactly once.

import { RequestError, box, isOnline, noConnection, redraw, request } from "./box.js";
import { sleep } from "./dom.js";
import { showError } from "./messages.js";
import { _ } from "./words.js";

/** @import { Order } from "../types.js" */

const SEND_AGAIN_FOR = 10000; // milliseconds. After that, an order is too old to be done.
const TRY_AGAIN_IN = 400;
const TABLE_IS_SLOW = 503;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {{text: string, reply: Promise<any>} | null} The last order, until it has its reply. */
let waiting = null;
/** The steps before and after this device's last choice of a keep. */
let ownSteps = { from: -1, to: -1 };
let inDoubt = 0;

/** Text that no other device will make up. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join(
    "",
  );
}

/** What is wrong with the link to the box, or "". */
export function linkTrouble() {
  if (inDoubt) return _("No answer yet. Finding out whether that was done…");
  return box.link === "lost" ? _("No connection. Looking for the box…") : "";
}

/**
 * Gives null for a request that got no answer, and throws any other error again.
 * @param {unknown} error
 */
function unanswered(error) {
  if (error instanceof RequestError && [0, TABLE_IS_SLOW].includes(error.status)) return null;
  throw error;
}

/**
 * Ask what became of an order, for as long as it takes.
 * @param {string} id
 * @throws {RequestError} It was not done.
 */
async function outcomeOf(id) {
  inDoubt += 1;
  redraw();
  try {
    for (;;) {
      const reply = await request(`orders/${id}`).catch(unanswered);
      if (reply && reply.outcome === "done") return reply;
      if (reply && reply.outcome !== "waiting") {
        throw new RequestError(
          reply.error || _("That did not reach the box. Nothing changed."),
          409,
        );
      }
      await sleep(TRY_AGAIN_IN);
    }
  } finally {
    inDoubt -= 1;
    redraw();
  }
}

/**
 * Post `body` under an id, and again if there is no reply. It ends only when the outcome is known.
 * @param {string} route
 * @param {object | Blob} body
 * @param {number} [timeout] For each try, in milliseconds.
 * @returns {Promise<any>}
 * @throws {RequestError} It was not done.
 */
export async function postOnce(route, body, timeout) {
  if (!isOnline()) throw noConnection();
  const id = newId();
  const post = () =>
    body instanceof Blob
      ? request(`${route}?id=${id}`, body, timeout)
      : request(route, { ...body, id }, timeout);
  for (const stopAt = Date.now() + SEND_AGAIN_FOR; Date.now() < stopAt;) {
    const reply = await post().catch(unanswered);
    if (reply) return reply;
    await sleep(TRY_AGAIN_IN);
  }
  return outcomeOf(id);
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
  if (inDoubt) return Promise.resolve(null); // `linkTrouble` is on the screen, and says why.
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
