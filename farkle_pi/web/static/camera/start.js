// Gets a phone as far as filming: it pairs, moves to the encrypted address, and opens its camera.

import { request } from "../shared/box.js";
import { byId, render } from "../shared/dom.js";
import { showError } from "../shared/messages.js";
import { pairingForm, pinInAddress } from "../shared/pairing.js";
import { certificateSteps, refusal } from "./steps.js";
import { startViewfinder } from "./viewfinder.js";
import { switchTo } from "./which.js";

const ANOTHER_CAMERA = 409;

/** @param {() => void} startGame It is not called for a program that only wants the throws. */
export function startCamera(startGame) {
  const view = byId("view");

  /** @param {string} [pin] It may be used up already. That is no harm if this phone is paired. */
  async function begin(pin) {
    const pairing = pin && (await request("pair", { pin }).catch((error) => error));
    try {
      const { tls_port: port, game } = await request("camera/start", {});
      if (!window.isSecureContext) {
        return render(view, certificateSteps(`https://${location.hostname}:${port}/camera`));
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
  begin(pinInAddress());
}
