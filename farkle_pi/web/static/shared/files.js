// Has the user choose a file, or take a photo with the phone's camera app.

import { isOnline, until } from "./box.js";
import { make } from "./dom.js";

/** @type {HTMLElement | null} It lies outside the view, which is drawn again meanwhile. */
let input = null;

/**
 * @param {{accept: string, capture?: string}} kind
 * @param {(file: File) => unknown} use
 */
export function chooseFile(kind, use) {
  /** @param {Event} event */
  const onchange = async (event) => {
    const { files } = /** @type {HTMLInputElement} */ (event.currentTarget);
    await until(isOnline); // The other app has just had the page hidden.
    if (files && files.length) use(files[0]);
  };
  if (input) input.remove();
  input = make("input", { type: "file", hidden: true, onchange, ...kind });
  document.body.append(input);
  input.click();
}
