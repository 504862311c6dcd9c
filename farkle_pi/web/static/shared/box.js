// The connection to the box. It notices when the box falls silent, and catches up by itself.

import { language, setLanguage } from "./language.js";
import { showError } from "./messages.js";
import { _ } from "./words.js";

/** @import { Me, State } from "../types.js" */

const SILENT_AFTER = 3500; // milliseconds. The box pings every second.
const REPLY_WITHIN = 4000;
const TRY_AGAIN_IN = 1000;

export const box = {
  /** @type {State | null} The latest state, which stays while the connection is lost. */
  state: null,
  /** @type {Me | null} What this device may do. */
  me: null,
  /** @type {"connecting" | "unpaired" | "online" | "lost"} */
  link: "connecting",
};

export const isOnline = () => box.link === "online";

/** Whether this device speaks for the whole table: it does not just watch, or have one seat. */
export const isTable = () => Boolean(box.me && !box.me.watch_only && !box.me.seat);

/** The seat that this device plays for, if it has one and that is still in the game. */
export function mySeat() {
  const { me, state } = box;
  return me && me.seat && state ? state.board.seats.find(({ id }) => id === me.seat_id) : undefined;
}

/** A request failed. The status is 0 if the box gave no answer at all. */
export class RequestError extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export const noConnection = () => new RequestError(_("No connection"), 0);

/** @type {Set<() => void>} */
const listeners = new Set();

/**
 * Call `listener` after each change, until the function that is returned is called.
 * @param {() => void} listener
 */
export function onChange(listener) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Draw everything again. Call it after changing something that only this device knows. */
export function redraw() {
  listeners.forEach((listener) => listener());
}

/**
 * Get JSON from a route under /api/, or post `body` to it.
 * @param {string} route
 * @param {object | Blob} [body]
 * @param {number} [timeout] In milliseconds.
 * @returns {Promise<any>}
 * @throws {RequestError}
 */
export async function request(route, body, timeout = REPLY_WITHIN) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeout);
  const json = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const options = body ? { method: "POST", ...(body instanceof Blob ? { body } : json) } : {};
  let response, text;
  try {
    response = await fetch(`/api/${route}`, {
      ...options,
      credentials: "same-origin",
      signal: abort.signal,
    });
    text = await response.text();
  } catch (error) {
    console.warn(route, error);
    throw noConnection();
  } finally {
    clearTimeout(timer);
  }
  const isJson = response.headers.get("Content-Type") === "application/json";
  const reply = isJson ? JSON.parse(text) : { error: text };
  if (!response.ok) throw new RequestError(reply.error, response.status);
  return reply;
}

/**
 * Like `request`, but a failure is shown to the user, and gives null.
 * @param {string} route
 * @param {object} [body]
 * @param {number} [timeout]
 * @returns {Promise<any>}
 */
export function call(route, body, timeout) {
  return request(route, body, timeout).catch((error) => {
    showError(error.message);
    return null;
  });
}

/** Speak the table's language, or with no table the browser's. It is for a page with no state. */
export const learnLanguage = () => request("words").then(setLanguage, console.warn);

/** @type {EventSource | null} */
let stream = null;
let timer = 0;
let attempt = 0;
let statesReceived = 0;

function hangUp() {
  attempt += 1;
  clearTimeout(timer);
  if (stream) stream.close();
}

function lose() {
  hangUp();
  timer = setTimeout(connect, TRY_AGAIN_IN);
  box.link = "lost";
  redraw();
}

function expectToHearAgain() {
  clearTimeout(timer);
  timer = setTimeout(lose, SILENT_AFTER);
}

/** @param {MessageEvent} event */
async function receive(event) {
  /** @type {State} */
  const state = JSON.parse(event.data);
  const [thisState, thisAttempt] = [++statesReceived, attempt];
  expectToHearAgain();
  if (state.language !== language.code) {
    const words = await request(`words?language=${state.language}`).catch(() => null);
    if (thisState !== statesReceived || thisAttempt !== attempt) return;
    if (!words) return lose();
    setLanguage(words);
  }
  const seatsHaveChanged = box.state && seatsOf(box.state) !== seatsOf(state);
  box.state = state;
  box.link = "online";
  redraw();
  if (seatsHaveChanged && box.me && box.me.seat) learnMySeat();
}

/** @param {State} state */
const seatsOf = ({ game, board }) =>
  JSON.stringify([game, board.seats.map(({ id, name }) => [id, name])]);

function learnMySeat() {
  request("me").then((me) => {
    box.me = me;
    redraw();
  }, console.warn);
}

/** Connect, or connect afresh, as after pairing. */
export async function connect() {
  hangUp();
  const thisAttempt = attempt;
  const me = await request("me", undefined, SILENT_AFTER).catch((error) => error);
  if (thisAttempt !== attempt) return;
  if (me instanceof RequestError && me.status === 401) {
    await learnLanguage();
    if (thisAttempt !== attempt) return;
    Object.assign(box, { state: null, me: null, link: "unpaired" });
    redraw();
  } else if (me instanceof Error) {
    lose();
  } else {
    box.me = me;
    stream = new EventSource("/api/events");
    stream.onerror = lose;
    stream.onmessage = receive;
    stream.addEventListener("ping", expectToHearAgain);
    expectToHearAgain();
  }
}

/** A browser keeps only six connections to the box, so a page that is hidden gives its own up. */
function followVisibility() {
  if (!document.hidden) return connect();
  hangUp();
  if (isOnline()) box.link = "connecting";
  redraw();
}

/** Stay connected while the page is in view, and connect again when the network comes back. */
export function stayConnected() {
  document.addEventListener("visibilitychange", followVisibility);
  window.addEventListener("online", followVisibility);
  return followVisibility();
}

/**
 * Wait until something is true of the connection or the state.
 * @param {() => unknown} isTrue
 * @returns {Promise<void>}
 */
export function until(isTrue) {
  return new Promise((resolve) => {
    if (isTrue()) return resolve();
    const stop = onChange(() => {
      if (!isTrue()) return;
      stop();
      resolve();
    });
  });
}
