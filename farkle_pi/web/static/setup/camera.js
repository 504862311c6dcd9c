// Which camera is in use, the owner's choice of another, and the code that makes a phone the camera.

import { box, call, isOnline, isTable, onChange, redraw, request } from "../shared/box.js";
import { card, dropDown, help, labelled } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { byId, make, render } from "../shared/dom.js";

/**
 * @typedef {object} Camera
 * @property {string} name It is empty for the demo's.
 * @property {string} fault Why it gives no pictures, if it gives none.
 * @property {boolean} needs_a_phone
 * @property {boolean} had_a_phone
 * @property {string[]} choices Only the computer that runs the game is given any.
 * @property {string | null} link What the QR code holds. It too is only for that computer.
 */

const ASK_EVERY = 2000; // Milliseconds, while a code is on offer. Asking keeps it valid.

/** @type {Camera | null} */
let camera = null;
/** @type {string[]} Each new link needs a new address for its picture, without the PIN in it. */
const linksSeen = [];
let askedAfter = "";
let timer = 0;
let codeWasOffered = false;
/** @type {import("../shared/dialog.js").Dialog | null} */
let codeDialog = null;

async function refresh() {
  camera = await request("camera").catch(() => camera);
  clearTimeout(timer);
  if (camera && camera.link) timer = setTimeout(refresh, ASK_EVERY);
  redraw();
}

/** @param {string} link */
function phoneCode(link) {
  const [address, pin] = link.split("#");
  if (!linksSeen.includes(link)) linksSeen.push(link);
  const picture = { class: "phone-code", src: `/api/camera/code.svg?${linksSeen.length}` };
  const isUnreachable = address.includes("//127.");
  return [
    make("p", {}, "Scan this with the phone that will be the camera."),
    make("img", { ...picture, alt: "The QR code" }),
    help(`Or open ${address} on the phone, and type the PIN ${pin}.`),
    help(
      isUnreachable
        ? "No phone can reach that address. Join the Wi-Fi, and start the game with: make play"
        : "The phone must be on the same Wi-Fi as this computer.",
    ),
  ];
}

function offerCodeOnce() {
  const link = camera && !camera.had_a_phone && camera.link;
  if (!link && codeDialog) codeDialog.close();
  if (!link || codeWasOffered || location.hash.startsWith("#setup")) return;
  codeWasOffered = true;
  codeDialog = openDialog({
    title: "Use a phone as the camera",
    content: () => (camera && camera.link ? phoneCode(camera.link) : []),
    onClose: () => (codeDialog = null),
  });
}

/** Keep up with the camera. The code is offered until a phone comes, and a fault is shown while it lasts. */
export function followCamera() {
  onChange(() => {
    // The camera's faults and changes are all announced, so the last event says when to ask.
    const lastEvent = JSON.stringify(box.state && box.state.events.slice(-1));
    if (isOnline() && lastEvent !== askedAfter) refresh();
    askedAfter = isOnline() ? lastEvent : "";
    offerCodeOnce();
    const fault = isOnline() && camera && camera.fault;
    const mayFilm = fault && camera && camera.needs_a_phone && !camera.link && isTable();
    const offer =
      mayFilm && make("a", { href: "/camera", style: { color: "inherit" } }, "Use this phone");
    render(byId("camera-away"), fault && `NO CAMERA: ${fault}. `, offer);
  });
}

/** The card for Set up. */
export function cameraCard() {
  if (!camera || !camera.name) return null;
  const { name, fault, choices, link, needs_a_phone: needsPhone } = camera;
  /** @param {number} index */
  const choose = (index) => call("camera", { name: choices[index] }).then(refresh);
  return card(
    "Camera",
    choices.length
      ? labelled("Pictures come from", dropDown(choices, choices.indexOf(name), choose))
      : make("p", {}, name),
    fault && help(fault),
    link && phoneCode(link),
    needsPhone && !link && make("a", { class: "button", href: "/camera" }, "Use this phone"),
  );
}
