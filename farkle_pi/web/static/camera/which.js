// Which camera the game uses, and whether it gives pictures.

import { box, call, isOnline, onChange, redraw, request } from "../shared/box.js";

/**
 * @typedef {object} Camera See web/owner.py.
 * @property {string} name It is empty for the demo's.
 * @property {string} fault Why it gives no pictures, if it gives none.
 * @property {boolean} needs_a_phone
 * @property {boolean} had_a_phone
 * @property {boolean} is_owner Whether this is the computer that runs the game.
 * @property {string[]} choices Only that computer is given any.
 * @property {string | null} link What the QR code holds. It too is only for that computer.
 */

const ASK_EVERY = 2000; // Milliseconds, while a code is on offer. Asking keeps it valid.

/** @type {Camera | null} */
let camera = null;
let askedAfter = "";
let timer = 0;

/** The latest that the box has said, or null until it has. */
export const whichCamera = () => camera;

async function refresh() {
  camera = await request("camera").catch(() => camera);
  clearTimeout(timer);
  if (camera && camera.link) timer = setTimeout(refresh, ASK_EVERY);
  redraw();
}

/** @param {string} name One of the choices. */
export const chooseCamera = (name) => call("camera", { name }).then(refresh);

/** Have the game use no camera. It gives whether that was done. */
export async function playWithoutCamera() {
  const reply = await call("camera/off", {});
  await refresh();
  return Boolean(reply);
}

/** Keep up with the camera from now on. */
export function followCamera() {
  onChange(() => {
    // The camera's faults and changes are all announced, so the last event says when to ask.
    const lastEvent = JSON.stringify(box.state && box.state.events.slice(-1));
    if (isOnline() && lastEvent !== askedAfter) refresh();
    askedAfter = isOnline() ? lastEvent : "";
  });
}
