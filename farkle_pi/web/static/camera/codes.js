// The QR codes that the computer shows: one makes a phone the camera, and one pairs any device.

import { box, call, redraw } from "../shared/box.js";
import { button, help, segments } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { make } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { isFilming } from "./viewfinder.js";
import { playWithoutCamera, whichCamera } from "./which.js";

/** @type {string[]} Each new link needs a new address for its picture, without the PIN in it. */
const linksSeen = [];
let wasOffered = false;
let addressesTried = 0;
/** @type {import("../shared/dialog.js").Dialog | null} */
let offer = null;

/** @type {(link: string, query: string) => HTMLElement[]} */
function codeOf(link, query) {
  const [address, pin] = link.split("#");
  if (!linksSeen.includes(link)) linksSeen.push(link);
  const src = `/api/camera/code.svg?${query}&${linksSeen.indexOf(link)}`;
  return [
    make("img", { class: "phone-code", src, alt: _("The QR code") }),
    help(_("Or open {address} on the phone, and type the PIN {pin}.", { address, pin })),
    help(
      address.includes("//127.")
        ? _("No phone can reach that address. Join the Wi-Fi, and start the game with: make play")
        : _("The phone must be on the same Wi-Fi as this computer."),
    ),
  ];
}

/** @param {string} link */
export function cameraCode(link) {
  const camera = whichCamera();
  const links = [link, ...((camera && camera.other_links) || [])];
  const shown = addressesTried % links.length;
  const tryAnother = () => {
    addressesTried += 1;
    redraw();
  };
  return [
    make("p", {}, _("Scan this with the phone that will be the camera.")),
    ...codeOf(links[shown], `link=${shown}`),
    links.length > 1 && button(_("The phone cannot open it? Try another address"), tryAnother),
  ];
}

function linkForAFirstPhone() {
  const camera = whichCamera();
  return camera && !camera.had_a_phone && !isFilming() && camera.link;
}

/** Show the camera's code the first time that it is needed, until a phone comes. */
export function offerCodeOnce() {
  if (!linkForAFirstPhone()) return offer && offer.close();
  if (wasOffered || location.hash.startsWith("#setup")) return;
  wasOffered = true;
  offer = openDialog({
    title: () => _("Use a phone as the camera"),
    content() {
      const link = linkForAFirstPhone();
      return link
        ? [...cameraCode(link), button(_("Play without a camera"), playWithoutCamera)]
        : [];
    },
    onClose: () => (offer = null),
  });
}

/** Whether this device can let another one in. */
export function mayInvite() {
  const camera = whichCamera();
  return Boolean(box.me && camera && camera.is_owner);
}

/** @param {boolean} watchOnly */
async function invite(watchOnly) {
  const reply = await call("invite", { watch_only: watchOnly });
  return reply && { link: `${reply.address}#${reply.pin}`, query: "invited" };
}

async function inviteACamera() {
  const reply = await call("camera?another");
  return reply && reply.link && { link: reply.link, query: "another" };
}

/** Show a code that pairs one more phone or television. */
export function openInvitation() {
  const camera = whichCamera();
  const kinds = [
    { label: _("To play"), ask: () => invite(false) },
    { label: _("To watch"), ask: () => invite(true) },
    ...(camera && camera.is_phone ? [{ label: _("To film"), ask: inviteACamera }] : []),
  ];
  /** @type {{link: string, query: string} | null} */
  let code = null;
  let chosen = 0;

  /** @param {number} index */
  async function choose(index) {
    code = await kinds[index].ask();
    chosen = index;
    dialog.redraw();
  }

  const labels = kinds.map(({ label }) => label);
  const dialog = openDialog({
    title: _("Pair a phone"),
    content: () => [
      segments(_("What it is for"), labels, chosen, choose),
      help(_("The code pairs one device, within 5 minutes.")),
      ...(code ? codeOf(code.link, code.query) : []),
    ],
  });
  choose(chosen);
}
