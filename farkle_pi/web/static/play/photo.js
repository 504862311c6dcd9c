// Take a photo: one picture is one throw. It needs no stand and no certificate.

import { isOnline, until } from "../shared/box.js";
import { make } from "../shared/dom.js";
import { showError, showNotice } from "../shared/messages.js";
import { postOnce } from "../shared/orders.js";

const TOO_LARGE = 413;
const READ_WITHIN = 45000; // milliseconds

let isSending = false;
/** @type {() => Promise<Blob> | null} */
let shutter = () => null;
/** @type {(photo: Blob) => unknown} What the next file is for. */
let usePhoto = send;

/** @param {Blob} photo */
async function send(photo) {
  isSending = true;
  showError("");
  showNotice("Reading the dice…");
  await postOnce("photo", photo, READ_WITHIN).catch((error) =>
    showError(error.status === TOO_LARGE ? "That photo is too large." : error.message),
  );
  showNotice("");
  isSending = false;
}

// It lies outside the view, which is drawn again while the phone's camera is open.
const input = /** @type {HTMLInputElement} */ (
  make("input", { type: "file", accept: "image/*", capture: "environment", hidden: true })
);
input.onchange = async () => {
  await until(isOnline); // The phone's camera app has just had the page hidden.
  if (input.files && input.files.length) await usePhoto(input.files[0]);
  input.value = ""; // Or else the same file could not be chosen again.
};
document.body.append(input);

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
  usePhoto = use;
  if (photo) photo.then(use);
  else input.click();
}

/** Take a photo of a throw. */
export const takePhoto = () => isSending || withAPhoto(send);
