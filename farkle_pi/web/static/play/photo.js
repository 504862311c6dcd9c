// Take a photo: one picture is one throw. It needs no stand and no certificate.

import { NO_CONNECTION } from "../shared/box.js";
import { make } from "../shared/dom.js";
import { showError, showNotice } from "../shared/messages.js";

const TOO_LARGE = 413;

let isSending = false;

/** @param {File} file */
async function send(file) {
  showNotice("Reading the dice…");
  try {
    const response = await fetch("/api/photo", { method: "POST", body: file });
    if (response.status === TOO_LARGE) showError("That photo is too large.");
    else if (!response.ok) showError((await response.json()).error);
  } catch (error) {
    console.warn(error);
    showError(NO_CONNECTION);
  }
  showNotice("");
}

// It lies outside the view, which is drawn again while the phone's camera is open.
const input = /** @type {HTMLInputElement} */ (
  make("input", { type: "file", accept: "image/*", capture: "environment", hidden: true })
);
input.onchange = async () => {
  if (!input.files || !input.files.length) return;
  isSending = true;
  await send(input.files[0]);
  isSending = false;
  input.value = ""; // Or else the same file could not be chosen again.
};
document.body.append(input);

/** Open the phone's camera, or on a laptop a list of files. */
export function takePhoto() {
  if (!isSending) input.click();
}
