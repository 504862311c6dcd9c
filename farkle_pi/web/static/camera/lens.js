// Opens one of the phone's cameras. Some phones offer their ultra-wide lens first.

import { recall, remember } from "../shared/storage.js";

/** @param {string} id */
export const chooseLens = (id) => remember("localStorage", "lens", id);

/** The phone's cameras. They have names only once one of them has been allowed. */
export async function lenses() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter(({ kind, deviceId }) => kind === "videoinput" && deviceId);
}

/**
 * Whether to wait for a tap before asking for the camera. Safari keeps the answer for ten idle
 * minutes if the question came from a tap, and otherwise for one.
 */
export async function mustAskFromATap() {
  if (!navigator.vendor.startsWith("Apple")) return false;
  try {
    return (await navigator.permissions.query({ name: "camera" })).state !== "granted";
  } catch (error) {
    console.warn(error);
    return true;
  }
}

/**
 * Open the lens that was chosen last, or else one on the back of the phone.
 * @param {number} width The width to ask for, in pixels.
 * @returns {Promise<MediaStream>}
 */
export async function openLens(width) {
  const chosen = recall("localStorage", "lens");
  const which = chosen ? { deviceId: { exact: chosen } } : { facingMode: { ideal: "environment" } };
  try {
    return await navigator.mediaDevices.getUserMedia({
      video: { ...which, width: { ideal: width } },
    });
  } catch (error) {
    const isGone = ["OverconstrainedError", "NotFoundError"].includes(Object(error).name);
    if (!chosen || !isGone) throw error;
    chooseLens("");
    return openLens(width);
  }
}
