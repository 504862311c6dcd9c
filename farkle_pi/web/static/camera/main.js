// The camera page. It pairs the phone, moves to the encrypted address, and then films and plays.

import { playView } from "../play/view.js";
import { box, onChange, request, stayConnected } from "../shared/box.js";
import { byId, render } from "../shared/dom.js";
import { markEvents } from "../shared/effects.js";
import { showError } from "../shared/messages.js";
import { guardTaps } from "../shared/taps.js";
import { namesForm, needsNames } from "./names.js";
import { certificateSteps, pinForm, refusal } from "./steps.js";
import { startViewfinder } from "./viewfinder.js";

const view = byId("view");

function drawGame() {
  const { state } = box;
  if (box.link === "unpaired") return location.reload();
  const isNaming = state && needsNames(state);
  document.body.className = `filming ${box.link} ${isNaming ? "naming" : "play-view"}`;
  render(view, state && (isNaming ? namesForm(state) : playView(state)));
}

/** @param {boolean} hasGame A program that only wants the throws has none. */
function film(hasGame) {
  document.body.className = "filming";
  render(view);
  startViewfinder();
  if (!hasGame) return;
  onChange(drawGame);
  markEvents();
  guardTaps();
  stayConnected();
}

/** @param {string} [pin] It may be used up already. That is no harm if this phone is paired. */
async function begin(pin) {
  const pairing = pin && (await request("pair", { pin }).catch((error) => error));
  try {
    const { tls_port: port, game } = await request("camera/start", {});
    if (window.isSecureContext) film(game);
    else render(view, certificateSteps(`https://${location.hostname}:${port}/camera`));
  } catch (error) {
    const { status, message } = /** @type {import("../shared/box.js").RequestError} */ (error);
    render(view, status === 401 ? pinForm(begin) : refusal(message, begin));
    if (pairing instanceof Error) showError(pairing.message);
  }
}

const pinInAddress = location.hash.match(/^#(\d{6})$/);
history.replaceState(null, "", location.pathname);
// Scanning a new code in the same tab changes only the part of the address after the #.
window.addEventListener("hashchange", () => {
  if (/^#\d{6}$/.test(location.hash)) location.reload();
  else if (location.hash === "#setup") location.assign("/#setup");
});
begin(pinInAddress ? pinInAddress[1] : undefined);
