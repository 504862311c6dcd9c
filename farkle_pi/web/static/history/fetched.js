// Replies of the box that a view shows, fetched when they are first drawn or have gone stale.

import { box, isOnline, redraw, request } from "../shared/box.js";
import { language } from "../shared/language.js";

const REPLY_WITHIN = 60000; // milliseconds. A Pi needs a while to review a long game.
const TRY_AGAIN_IN = 3000;

/** @typedef {{reply: any, route: string, problem: string}} Fetched `route` is that of `reply`. */

/**
 * A function that a view calls each time that it is drawn, and that gives the latest reply.
 * It asks again, one request at a time, when the route, the version or the language changes.
 * @returns {(route: string, version: unknown) => Fetched}
 */
export function fetcher() {
  /** @type {Fetched} */
  let latest = { reply: null, route: "", problem: "" };
  let asked = "";
  let isWaiting = false;

  /** @param {string} route */
  async function ask(route) {
    isWaiting = true;
    try {
      latest = { reply: await request(route, undefined, REPLY_WITHIN), route, problem: "" };
      if (latest.reply.counting) asked = ""; // Each request takes the count further.
    } catch (error) {
      const { message, status } = /** @type {Error & {status: number}} */ (error);
      const reply = latest.route === route && !status ? latest.reply : null;
      latest = { reply, route, problem: message };
      if (!status) setTimeout(askAgain, TRY_AGAIN_IN);
    }
    isWaiting = false;
    redraw();
  }

  function askAgain() {
    asked = "";
    redraw();
  }

  return (route, version) => {
    const wanted = JSON.stringify([route, version, language.code]);
    if (!isOnline()) asked = "";
    else if (wanted !== asked && !isWaiting) {
      asked = wanted;
      ask(route);
    }
    return latest;
  };
}

/** The number of the game in play, and what changes when its sheet does. */
export function inPlay() {
  const state = /** @type {{game?: number | null, sheet_version?: unknown}} */ (box.state || {});
  return { game: state.game || 0, version: state.sheet_version };
}
