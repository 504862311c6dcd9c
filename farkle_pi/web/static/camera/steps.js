// What the camera page shows before it can film.

import { button, card, help } from "../shared/controls.js";
import { make } from "../shared/dom.js";
import { _ } from "../shared/words.js";

/** @type {(title: string, ...children: import("../shared/dom.js").Child[]) => HTMLElement} */
const step = (title, ...children) =>
  make("div", { class: "pairing", "data-key": title }, card(title, ...children));

/** @param {string} words What is between stars is made bold. */
const withBold = (words) =>
  words.split("*").map((part, place) => (place % 2 ? make("b", {}, part) : part));

/**
 * Says how to pass the browser's warning, before the browser shows it.
 * @param {string} address The same page, encrypted.
 */
export function certificateSteps(address) {
  // Translators: Between the stars are Safari's own words, on its warning about a certificate.
  const onIphone = withBold(_("On an iPhone: *Show Details*, then *visit this website*"));
  // Translators: Between the stars are Chrome's own words, on its warning about a certificate.
  const onAndroid = withBold(_("On Android: *Advanced*, then *Proceed*"));
  return step(
    _("Make this phone the camera"),
    make(
      "p",
      {},
      _("The phone will now warn that the connection is not private. That is expected."),
    ),
    make("ul", { class: "bullets stack" }, make("li", {}, onIphone), make("li", {}, onAndroid)),
    make("p", {}, _("Then allow the camera. The phone may ask both again on another day.")),
    make("a", { class: "button continue", href: address }, _("Continue")),
    help(
      _(
        "Why? A browser lends its camera only to an encrypted page, and your own computer signed " +
          "this page’s certificate. The pictures go to that computer, and nowhere else.",
      ),
    ),
  );
}

/**
 * @param {string} reason
 * @param {() => unknown} tryAgain
 */
export function refusal(reason, tryAgain) {
  return step(
    _("This phone cannot be the camera now"),
    make("p", {}, reason),
    button(_("Use this phone"), tryAgain, { class: "primary" }),
    make("a", { class: "button", href: "/" }, _("Go to the game")),
  );
}
