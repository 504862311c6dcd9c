// The dialog that has the box join another Wi-Fi. A press on the box must confirm it.

import { call, request } from "../shared/box.js";
import { button, form, help, row } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { fieldOf, make } from "../shared/dom.js";

/** @typedef {{can_join: boolean, nearby: string[], state: string, network: string, failure: string}} Wifi */

const ASK_EVERY = 2000; // milliseconds
const LIST_WITHIN = 30000;

/** @param {Wifi} wifi */
function progressOf({ state, network, failure }) {
  /** @type {Record<string, string>} */
  const words = {
    asking: `Press ROLL on the box within two minutes, and it joins ${network}.`,
    joining: `The box is joining ${network}. Put this phone on it too, and scan the box's code.`,
    joined: `The box has joined ${network}.`,
    failed: `The box could not join ${network}. ${failure}`,
  };
  return words[state] || "";
}

export function openWifi() {
  /** @type {Wifi | null} */
  let wifi = null;
  let [timer, isOpen] = [0, true];
  const typed = { network: "", password: "" };

  /** Ask how it is going, again and again while a try is under way. */
  async function refresh() {
    wifi = (await request("wifi", undefined, LIST_WITHIN).catch(console.warn)) || wifi;
    if (!isOpen) return;
    clearTimeout(timer);
    if (!wifi || ["asking", "joining"].includes(wifi.state)) timer = setTimeout(refresh, ASK_EVERY);
    dialog.redraw();
  }

  /** @type {(key: "network" | "password", properties: object) => HTMLElement} */
  const field = (key, properties) =>
    make("input", {
      value: typed[key],
      autocomplete: "off",
      autocapitalize: "none",
      oninput: (/** @type {Event} */ event) => void (typed[key] = fieldOf(event).value),
      ...properties,
    });

  /** @param {string} network */
  const offer = (network) =>
    button(network, () => {
      typed.network = network;
      dialog.redraw();
    });

  const dialog = openDialog({
    title: "Join a Wi-Fi",
    content: () => [
      form(
        async () => (await call("wifi", typed)) && refresh(),
        make("label", {}, "Network", field("network", { required: true })),
        make("label", {}, "Password", field("password", { type: "password" })),
        make("p", { role: "status" }, wifi && progressOf(wifi)),
        make("button", { class: "primary" }, "Join"),
      ),
      help(wifi ? "Networks that the box can see:" : "Looking for networks…"),
      row(wifi && wifi.nearby.map(offer)),
    ],
    onClose() {
      isOpen = false;
      clearTimeout(timer);
    },
  });
  refresh();
}
