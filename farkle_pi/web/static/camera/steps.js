// What the camera page shows before it can film.

import { button, card, help } from "../shared/controls.js";
import { make } from "../shared/dom.js";

/** @type {(title: string, ...children: import("../shared/dom.js").Child[]) => HTMLElement} */
const step = (title, ...children) =>
  make("div", { class: "pairing", "data-key": title }, card(title, ...children));

/** @param {string} words */
const bold = (words) => make("b", {}, words);

/**
 * Says how to pass the browser's warning, before the browser shows it.
 * @param {string} address The same page, encrypted.
 */
export function certificateSteps(address) {
  const onIphone = ["On an iPhone: ", bold("Show Details"), ", then ", bold("visit this website")];
  const onAndroid = ["On Android: ", bold("Advanced"), ", then ", bold("Proceed")];
  return step(
    "Make this phone the camera",
    make("p", {}, "The phone will now warn that the connection is not private. That is expected."),
    make("ul", { class: "bullets stack" }, make("li", {}, onIphone), make("li", {}, onAndroid)),
    make("p", {}, "Then allow the camera. The phone may ask both again on another day."),
    make("a", { class: "button continue", href: address }, "Continue"),
    help(
      "Why? A browser lends its camera only to an encrypted page, and your own computer signed " +
        "this page’s certificate. The pictures go to that computer, and nowhere else.",
    ),
  );
}

/**
 * @param {string} reason
 * @param {() => unknown} tryAgain
 */
export function refusal(reason, tryAgain) {
  return step(
    "This phone cannot be the camera now",
    make("p", {}, reason),
    button("Use this phone", tryAgain, { class: "primary" }),
    make("a", { class: "button", href: "/" }, "Go to the game"),
  );
}
