// The settings, rule sets and rule keys that the box has, fetched again whenever they may change.

import { box, isOnline, redraw, request } from "../shared/box.js";

/** @import { Setup } from "../types.js" */

/** @type {Setup | null} */
let setup = null;
let fetchedAt = "";

/** Fetch them now. */
export async function refreshSetup() {
  try {
    setup = await request("setup");
  } catch (error) {
    console.warn(error);
    fetchedAt = "";
    return;
  }
  redraw();
}

/** The latest, or null until they have first arrived. */
export function currentSetup() {
  // Every change of a setting is announced, so the last event says when to look again.
  const lastEvent = JSON.stringify(box.state && box.state.events.slice(-1));
  if (isOnline() && lastEvent !== fetchedAt) {
    fetchedAt = lastEvent;
    refreshSetup();
  }
  return setup;
}
