// Gets a phone as far as filming: it pairs, moves to the encrypted address, and opens its camera.

import { learnLanguage, request } from "../shared/box.js";
import { byId, render } from "../shared/dom.js";
import { showError } from "../shared/messages.js";
import { pairingForm, pinInAddress } from "../shared/pairing.js";
import { certificateSteps, refusal } from "./steps.js";
import { startViewfinder } from "./viewfinder.js";
import { switchTo } from "./which.js";

const ANOTHER_CAMERA = 409;

/** A ticket that is refused does no harm: the cookie may do, or else a PIN is asked for. */
async function redeemTicket() {
  const match = location.hash.match(/^#ticket=([\w-]+)$/);
  if (!match) return;
  history.replaceState(null, "", location.pathname);
  await request("ticket/redeem", { ticket: match[1] }).catch(console.warn);
}

/** @param {() => void} startGame It is not called for a program that only wants the throws. */
export function startCamera(startGame) {
  const view = byId("view");

  /** @param {string} [pin] It may be used up already. That is no harm if this phone is paired. */
  async function begin(pin) {
    const pairing = pin && (await request("pair", { pin }).catch((error) => error));
    await learnLanguage(); // The first phone to pair may have given the table its own.
    try {
      const { tls_port: port, game } = await request("camera/start", {});
      if (!window.isSecureContext) {
        // A browser may keep its cookie from the other port, so the link carries a ticket too.
        const { ticket } = (await request("ticket", {}).catch(console.warn)) || {};
        const address = `https://${location.hostname}:${port}/camera`;
        return render(view, certificateSteps(ticket ? `${address}#ticket=${ticket}` : address));
      }
      render(view);
      startViewfinder(game);
      if (game) startGame();
    } catch (error) {
      const { status, message } = /** @type {import("../shared/box.js").RequestError} */ (error);
      const tryAgain = async () =>
        (status !== ANOTHER_CAMERA || (await switchTo("phone"))) && begin();
      render(view, status === 401 ? pairingForm(begin) : refusal(message, tryAgain));
      if (pairing instanceof Error) showError(pairing.message);
    }
  }

  // Scanning a new code in the same tab changes only the part of the address after the #.
  window.addEventListener("hashchange", (event) => {
    if (!/^#\d{6}$/.test(location.hash)) return;
    event.stopImmediatePropagation();
    location.reload();
  });
  redeemTicket().then(() => begin(pinInAddress()));
}
