// Pairs this device with the box, by a PIN that is typed or that comes in the address.

import { call, connect } from "./box.js";
import { card, form, help } from "./controls.js";
import { make } from "./dom.js";
import { _, meaning } from "./words.js";

/** @param {string} pin */
async function pair(pin) {
  if (await call("pair", { pin })) await connect();
}

/** The PIN after the # of the address, as a QR code gives it. It is taken out of the address. */
export function pinInAddress() {
  const match = location.hash.match(/^#(\d{6})$/);
  if (match) history.replaceState(null, "", location.pathname + location.search);
  return match ? match[1] : undefined;
}

/** Pair, if there is a PIN in the address. */
export async function pairFromAddress() {
  const pin = pinInAddress();
  if (pin) await pair(pin);
}

/**
 * The form that asks for a PIN.
 * @param {(pin: string) => unknown} [submit]
 */
export function pairingForm(submit = pair) {
  const properties = { inputmode: "numeric", autocomplete: "one-time-code", maxlength: 12 };
  const isTelevision = document.documentElement.classList.contains("television");
  return make(
    "div",
    { class: "pairing", "data-key": "pairing" },
    card(
      isTelevision ? _("Pair this screen") : _("Pair this phone"),
      make("p", {}, _("Scan the game's code, or type its six digits here.")),
      form(
        (element) => submit(String(new FormData(element).get("pin"))),
        make("label", {}, _("PIN"), make("input", { name: "pin", required: true, ...properties })),
        make("button", { class: "primary" }, meaning("button: pair this phone", "Pair")),
      ),
      help(_("If the game runs on a computer, its page shows a code under More, Pair a phone.")),
      help(_("If it runs on a box with four buttons, Pair a phone is in that box's menu.")),
    ),
  );
}
