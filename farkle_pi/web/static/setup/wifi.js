// The dialog that has the box join another Wi-Fi. A press on the box must confirm it.

import { call, request } from "../shared/box.js";
import { button, form, help, row } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { fieldOf, make } from "../shared/dom.js";
import { _, meaning } from "../shared/words.js";

/** @typedef {{can_join: boolean, nearby: string[], state: string, network: string, failure: string}} Wifi */

const ASK_EVERY = 2000; // milliseconds
const LIST_WITHIN = 30000;

/** @param {Wifi} wifi */
function progressOf({ state, network, failure }) {
  /** @type {Record<string, string>} */
  const words = {
    asking: _("Press ROLL on the box within two minutes, and it joins {network}.", { network }),
    joining: _("The box is joining {network}. Put this phone on it too, and scan the box's code.", {
      network,
    }),
    joined: _("The box has joined {network}.", { network }),
    failed: _("The box could not join {network}. {failure}", { network, failure }),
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
    title: _("Join a Wi-Fi"),
    content: () => [
      form(
        async () => (await call("wifi", typed)) && refresh(),
        make("label", {}, _("Network"), field("network", { required: true })),
        make("label", {}, _("Password"), field("password", { type: "password" })),
        make("p", { role: "status" }, wifi && progressOf(wifi)),
        make("button", { class: "primary" }, meaning("a Wi-Fi", "Join")),
      ),
      help(wifi ? _("Networks that the box can see:") : _("Looking for networks…")),
      row(wifi && wifi.nearby.map(offer)),
    ],
    onClose() {
      isOpen = false;
      clearTimeout(timer);
    },
  });
  refresh();
}
