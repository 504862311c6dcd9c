// Take a photo: one picture is one throw. It needs no stand and no certificate.

import { chooseFile } from "../shared/files.js";
import { showError, showNotice } from "../shared/messages.js";
import { postOnce } from "../shared/orders.js";
import { _ } from "../shared/words.js";

const TOO_LARGE = 413;
const READ_WITHIN = 45000; // milliseconds

let isSending = false;
/** @type {() => Promise<Blob> | null} */
let shutter = () => null;

/** @param {Blob} photo */
async function send(photo) {
  isSending = true;
  showError("");
  showNotice(_("Reading the dice…"));
  await postOnce("photo", photo, READ_WITHIN).catch((error) =>
    showError(error.status === TOO_LARGE ? _("That photo is too large.") : error.message),
  );
  showNotice("");
  isSending = false;
}

/**
 * Take photos from a camera that this page has open, which the phone's camera app would stop.
 * @param {() => Promise<Blob> | null} picture Gives null while that camera is not running.
 */
export function takePhotosWith(picture) {
  shutter = picture;
}

/**
 * Use what the page's camera sees. With none, open the camera app, or a list of files.
 * @param {(photo: Blob) => unknown} use
 */
export function withAPhoto(use) {
  const photo = shutter();
  if (photo) photo.then(use);
  else chooseFile({ accept: "image/*", capture: "environment" }, use);
}

/** Take a photo of a throw. */
export const takePhoto = () => isSending || withAPhoto(send);
