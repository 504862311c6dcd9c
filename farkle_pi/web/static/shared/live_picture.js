// What the camera sees now. It is fetched again and again, but only while it is on the screen.

import { isOnline, redraw } from "./box.js";
import { make } from "./dom.js";

/** The size of the camera's picture in pixels, which is 0 while it gives none. */
export const livePictureSize = { width: 0, height: 0 };

let address = "/api/live.jpg";
let timer = 0;

/** @param {number} milliseconds */
function lookAgainIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const image = /** @type {HTMLImageElement | null} */ (document.querySelector("img.live"));
    if (!image) return;
    const card = image.closest("section");
    const isOnScreen = !document.hidden && card && card.offsetWidth > 0;
    if (!isOnline() || !isOnScreen) return lookAgainIn(milliseconds);
    address = `/api/live.jpg?${Date.now()}`;
    image.src = address;
  }, milliseconds);
}

/**
 * An <img> of the camera's view.
 * @param {string} alt
 * @param {number} every The milliseconds between one picture and the next.
 */
export function livePicture(alt, every) {
  /** @param {Event} event */
  const onload = (event) => {
    const image = /** @type {HTMLImageElement} */ (event.currentTarget);
    if (!image.isConnected) return;
    const size = { width: image.naturalWidth, height: image.naturalHeight };
    lookAgainIn(every);
    if (size.width === livePictureSize.width && size.height === livePictureSize.height) return;
    Object.assign(livePictureSize, size);
    redraw();
  };
  return make("img", { class: "live", src: address, alt, onload, onerror: onload });
}
