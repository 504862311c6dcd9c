// The live picture with the dice marked, the advice on the view, and the camera's settings.

import { takePhotosWith } from "../play/photo.js";
import { onChange, redraw } from "../shared/box.js";
import { button, dropDown, help, iconButton } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { byId, make, render } from "../shared/dom.js";
import { order } from "../shared/orders.js";
import { _ } from "../shared/words.js";
import { keepAwake } from "./awake.js";
import { chooseLens, lenses } from "./lens.js";
import { Sender } from "./sender.js";
import { playWithoutCamera } from "./which.js";

/** @import { Remedy, SeenDie, Sight } from "./sender.js" */

const aimingTip = () => _("Prop the phone about 30 cm above the table, looking down.");

const shown = {
  /** @type {Sight | null} */
  sight: null,
  size: [1, 1],
  trouble: () => "",
  /** @type {Remedy | null} */
  remedy: null,
  mayLock: false,
};

/** Whether this page is the camera. */
export const isFilming = () => !byId("viewfinder").hidden;

/** @param {SeenDie} die */
function mark({ face, x, y, size, sure }) {
  const look = sure ? "mark" : "mark unsure";
  // The picture is small on a phone, so a label never gets smaller than this share of it.
  const letters = Math.max(0.8 * size, Math.max(...shown.size) / 24);
  const place = { x: x + 0.6 * size, y: y - 0.6 * size, "font-size": letters };
  return [
    make("circle", { class: look, cx: x, cy: y, r: 0.8 * size }),
    make("text", { class: look, ...place }, sure ? face : `${face || ""}?`),
  ];
}

/** @param {Sight} sight */
function drawing({ dice, outline }) {
  const [width, height] = shown.size;
  const outside = `M0 0H${width}V${height}H0Z M${outline.join("L")}Z`;
  return make(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    outline.length > 0 && make("path", { class: "outside", d: outside }),
    ...dice.map(mark),
  );
}

async function takePhotosInstead() {
  if (await playWithoutCamera()) location.assign("/");
}

/** @type {(sender: Sender, hasGame: boolean) => Promise<void>} */
async function openSettings(sender, hasGame) {
  const all = await lenses();
  /** @param {number} index */
  const changeLens = (index) => {
    chooseLens(all[index].deviceId);
    sender.start();
  };
  const names = all.map(({ label }, index) => label || _("Camera {number}", { number: index + 1 }));
  const inUse = () => all.findIndex(({ deviceId }) => deviceId === sender.lens);
  openDialog({
    title: _("This phone's camera"),
    content: () => [
      make("p", {}, aimingTip()),
      all.length > 1 && make("label", {}, _("Lens"), dropDown(names, inUse(), changeLens)),
      all.length > 1 && help(_("If the dice look small or bent, try another lens.")),
      hasGame &&
        sender.outline.length > 0 &&
        button(_("Drop the outline"), () => order({ do: "outline", corners: [] })),
      hasGame && button(_("No stand? Take photos instead"), takePhotosInstead),
    ],
  });
}

/** @type {(sender: Sender, hasGame: boolean) => void} */
function draw(sender, hasGame) {
  const { sight, trouble, remedy, mayLock } = shown;
  const look = ["coach", sight ? sight.verdict : "trouble"];
  byId("viewfinder").setAttribute("aria-label", _("What the camera sees now"));
  render(byId("over-video"), sight && drawing(sight));
  render(
    byId("beside-video"),
    make(
      "div",
      { class: "advice" },
      make("p", { id: "coach", class: look, role: "status" }, sight ? sight.advice : trouble()),
      remedy && button(remedy.label(), remedy.act, { class: "primary" }),
      sight && make("p", { class: "tip aiming" }, aimingTip()),
      mayLock &&
        make(
          "p",
          { class: "tip" },
          _("This phone may lock by itself. Turn off its auto-lock for now."),
        ),
    ),
    iconButton("camera", _("This phone's camera"), () => openSettings(sender, hasGame)),
  );
}

/**
 * Show the viewfinder, and start to send its pictures.
 * @param {boolean} hasGame
 */
export function startViewfinder(hasGame) {
  const video = /** @type {HTMLVideoElement} */ (byId("video"));
  /** @param {Partial<typeof shown>} changes */
  const update = (changes) => {
    const wordsBefore = byId("beside-video").textContent;
    Object.assign(shown, changes);
    draw(sender, hasGame);
    if (byId("beside-video").textContent !== wordsBefore) redraw(); // They may need more room.
  };
  const sender = new Sender(video, {
    onSight: (sight, ...size) => update({ sight, size, remedy: null }),
    onTrouble: (trouble, remedy = null) => update({ sight: null, trouble, remedy }),
  });
  byId("viewfinder").hidden = false;
  document.body.className = "filming";
  onChange(() => draw(sender, hasGame));
  keepAwake((mayLock) => update({ mayLock }));
  takePhotosWith(() => (video.srcObject && video.videoWidth ? sender.jpeg() : null));
  sender.startUnasked();
}
