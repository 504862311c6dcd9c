// Pairs this device with the box, by a PIN that is typed or that comes in the address.

import { call, connect } from "./box.js";
import { card, form } from "./controls.js";
import { make } from "./dom.js";

/** @param {string} pin */
async function pair(pin) {
  await call("pair", { pin });
  await connect();
}

/** Pair, if the address ends in # and a PIN, as the code on the panel does. */
export async function pairFromAddress() {
  const match = location.hash.match(/^#(\d{6})$/);
  if (!match) return;
  history.replaceState(null, "", location.pathname + location.search);
  await pair(match[1]);
}

/**
 * The form that asks for a PIN.
 * @param {string} device Such as "phone".
 */
export function pairingForm(device) {
  const properties = { inputmode: "numeric", autocomplete: "one-time-code", maxlength: 12 };
  return make(
    "div",
    { class: "pairing", "data-key": "pairing" },
    card(
      `Pair this ${device}`,
      make("p", {}, "On the box, hold UNDO and choose Extras, then Pair a phone."),
      make("p", {}, "Scan the code that it shows, or type the six digits here."),
      form(
        (element) => pair(String(new FormData(element).get("pin"))),
        make("label", {}, "PIN", make("input", { name: "pin", required: true, ...properties })),
        make("button", { class: "primary" }, "Pair"),
      ),
    ),
  );
}
