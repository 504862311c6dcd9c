// Which camera the game uses, and whether it gives pictures.

import { box, call, isOnline, onChange, redraw, request } from "../shared/box.js";

/**
 * @typedef {object} Camera See web/owner.py.
 * @property {string} name It is empty for the demo's.
 * @property {string} fault Why it gives no pictures, if it gives none.
 * @property {boolean} needs_a_phone
 * @property {boolean} had_a_phone
 * @property {boolean} is_phone
 * @property {{phone: string, none: string}} names Those of two of the choices.
 * @property {boolean} is_owner Whether this is the computer that runs the game.
 * @property {string[]} choices
 * @property {string[]} other_links The same, at that computer's other addresses.
 * @property {string | null} link What the QR code holds. It is only for that computer.
 */

const ASK_EVERY = 2000; // Milliseconds, while a fault lasts or a code is to be kept valid.

/** @type {Camera | null} */
let camera = null;
let askedAfter = "";
let timer = 0;

/** The latest that the box has said, or null until it has. */
export const whichCamera = () => camera;

async function refresh() {
  camera = await request("camera").catch(() => camera);
  clearTimeout(timer);
  if (camera && (camera.link || camera.fault)) timer = setTimeout(refresh, ASK_EVERY);
  redraw();
}

/** @param {string} name One of the choices. */
export const chooseCamera = (name) => call("camera", { name }).then(refresh);

/**
 * Have the game use a phone as its camera, or none. It gives whether that was done.
 * @param {"phone" | "none"} kind
 */
export async function switchTo(kind) {
  /** @type {Camera | null} */
  const now = await call("camera");
  const isDone = Boolean(now && (await call("camera", { name: now.names[kind] })));
  await refresh();
  return isDone;
}

export const playWithoutCamera = () => switchTo("none");

/** Keep up with the camera from now on. */
export function followCamera() {
  onChange(() => {
    // The camera's faults and changes are all announced, so the last event says when to ask.
    const lastEvent = JSON.stringify(box.state && box.state.events.slice(-1));
    if (isOnline() && lastEvent !== askedAfter) refresh();
    askedAfter = isOnline() ? lastEvent : "";
  });
}
