// The QR codes that the computer shows: one makes a phone the camera, and one pairs any device.

import { box, call } from "../shared/box.js";
import { button, help, segments } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { make } from "../shared/dom.js";
import { playWithoutCamera, whichCamera } from "./which.js";

/** @type {string[]} Each new link needs a new address for its picture, without the PIN in it. */
const linksSeen = [];
let wasOffered = false;
/** @type {import("../shared/dialog.js").Dialog | null} */
let offer = null;

/** @type {(link: string, picture: string) => HTMLElement[]} */
function codeOf(link, picture) {
  const [address, pin] = link.split("#");
  if (!linksSeen.includes(link)) linksSeen.push(link);
  const src = `${picture}?${linksSeen.indexOf(link)}`;
  return [
    make("img", { class: "phone-code", src, alt: "The QR code" }),
    help(`Or open ${address} on the phone, and type the PIN ${pin}.`),
    help(
      address.includes("//127.")
        ? "No phone can reach that address. Join the Wi-Fi, and start the game with: make play"
        : "The phone must be on the same Wi-Fi as this computer.",
    ),
  ];
}

/** @param {string} link */
export const cameraCode = (link) => [
  make("p", {}, "Scan this with the phone that will be the camera."),
  ...codeOf(link, "/api/camera/code.svg"),
];

function linkForAFirstPhone() {
  const camera = whichCamera();
  return camera && !camera.had_a_phone && camera.link;
}

/** Show the camera's code the first time that it is needed, until a phone comes. */
export function offerCodeOnce() {
  if (!linkForAFirstPhone()) return offer && offer.close();
  if (wasOffered || location.hash.startsWith("#setup")) return;
  wasOffered = true;
  offer = openDialog({
    title: "Use a phone as the camera",
    content() {
      const link = linkForAFirstPhone();
      return link ? [...cameraCode(link), button("Play without a camera", playWithoutCamera)] : [];
    },
    onClose: () => (offer = null),
  });
}

/** Whether this device can let another one in. */
export function mayInvite() {
  const camera = whichCamera();
  return Boolean(box.me && camera && camera.is_owner);
}

/** Show a code that pairs one more phone or television. */
export function openInvitation() {
  /** @type {{address: string, pin: string, code: string} | null} */
  let invitation = null;
  let kind = 0;

  /** @param {number} index */
  async function invite(index) {
    kind = index;
    invitation = await call("invite", { watch_only: index === 1 });
    dialog.redraw();
  }

  const dialog = openDialog({
    title: "Pair a phone",
    content: () => [
      segments("What it may do", ["To play", "To watch only"], kind, invite),
      help("The code pairs one device, within 5 minutes."),
      ...(invitation ? codeOf(`${invitation.address}#${invitation.pin}`, invitation.code) : []),
    ],
  });
  invite(kind);
}
