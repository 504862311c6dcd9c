// Opens the phone's camera, and posts its frames to the box while the page is in view.

import { RequestError, request } from "../shared/box.js";
import { sleep } from "../shared/dom.js";
import { newId } from "../shared/orders.js";
import { recall, remember } from "../shared/storage.js";
import { _ } from "../shared/words.js";
import { differ, smallCopy } from "./changes.js";
import { mustAskFromATap, openLens } from "./lens.js";
import { switchTo, whichCamera } from "./which.js";

const LONGEST_SIDE = 1280; // pixels
const QUALITY = 0.8;
const QUIET_BITS_A_SECOND = 2.5e6;

// All of these are in milliseconds.
const WARM_UP = 700; // A camera's first frames are dark or blurred, and would hide lying dice.
const BUSY_GAP = 55; // between frames while something moves: about 15 a second
const BUSY_LASTS = 1000;
const SHORTEST_QUIET_GAP = 250;
const LONGEST_GAP = 800; // The box gives a phone up after 1.5 s.
const TAP_SHAKES_FOR = 400;
const FROZEN_AFTER = 3000;
const ANSWER_WITHIN = 3000;
const TRY_AGAIN_IN = 500;
const NOT_THIS_PHONE = 409; // Another phone films, or the game uses another camera.

/**
 * @typedef {{face: number, x: number, y: number, size: number, sure: boolean}} SeenDie
 * @typedef {{verdict: string, advice: string, dice: SeenDie[], outline: number[][]}} Sight
 * @typedef {{label: () => string, act: () => unknown}} Remedy
 * @typedef {object} Listener
 * @property {(sight: Sight, width: number, height: number) => void} onSight The box's reply.
 * @property {(text: () => string, remedy?: Remedy | null) => void} onTrouble No frames get through.
 */

/** @param {Error} error */
function whyNoCamera({ name, message }) {
  /** @type {Record<string, string>} */
  const reasons = {
    NotAllowedError: _(
      "The camera is not allowed. Allow it in the browser’s settings for this page.",
    ),
    NotFoundError: _("This device has no camera."),
    NotReadableError: _("Another app is using the camera. Close it."),
  };
  return reasons[name] || _("The camera did not start: {cause}", { cause: message });
}

/** It outlasts a reload, so that the box does not take this phone for a second one. */
function senderId() {
  const id = recall("sessionStorage", "sender") || newId();
  remember("sessionStorage", "sender", id);
  return id;
}

function screenAngle() {
  const angle = screen.orientation ? screen.orientation.angle : window.orientation;
  return ((angle || 0) + 360) % 360;
}

export class Sender {
  /**
   * @param {HTMLVideoElement} video
   * @param {Listener} listener
   */
  constructor(video, listener) {
    this.video = video;
    this.listener = listener;
    this.id = senderId();
    this.canvas = document.createElement("canvas");
    this.run = 0; // Each start and stop changes it, which ends the loop of the run before.
    this.tappedAt = -Infinity;
    /** @type {number[][]} */
    this.outline = [];
    this.takesOver = false; // From a tap that asks for it, until a frame is taken.
    this.lens = ""; // The id of the one that is open.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.stop();
      else this.startUnasked();
    });
    window.addEventListener("pagehide", () => this.stop());
    for (const touch of ["pointerdown", "pointerup"]) {
      window.addEventListener(touch, () => (this.tappedAt = performance.now()), true);
    }
  }

  /** Start, though nobody has tapped anything, or else offer a button that does. */
  async startUnasked() {
    if (!(await mustAskFromATap())) return this.start();
    const remedy = { label: () => _("Start the camera"), act: () => this.start() };
    this.listener.onTrouble(() => _("The camera is off."), remedy);
  }

  /** Make this phone the camera, in place of another phone or of none. */
  async takeOver() {
    const camera = whichCamera();
    this.takesOver = !camera || camera.is_phone || (await switchTo("phone"));
  }

  /** Ask for the camera, and send until `stop`. Safari needs asking again after each absence. */
  async start() {
    this.closeCamera();
    const run = ++this.run;
    this.listener.onTrouble(() => _("Starting the camera…"));
    try {
      const stream = await openLens(LONGEST_SIDE);
      if (run !== this.run) return stream.getTracks().forEach((track) => track.stop());
      this.lens = stream.getTracks()[0].getSettings().deviceId || "";
      this.video.srcObject = stream;
      await this.video.play();
    } catch (error) {
      const text = () => whyNoCamera(/** @type {Error} */ (error));
      const remedy = { label: () => _("Try again"), act: () => this.start() };
      if (run === this.run) this.listener.onTrouble(text, remedy);
      return;
    }
    await sleep(WARM_UP);
    await this.sendFrames(run);
  }

  /** A frozen frame would pass for a quiet table, so a hidden page sends nothing, and says so. */
  stop() {
    this.run++;
    this.closeCamera();
    navigator.sendBeacon(`/api/camera/hidden?sender=${this.id}`);
  }

  closeCamera() {
    const stream = /** @type {MediaStream | null} */ (this.video.srcObject);
    if (stream) stream.getTracks().forEach((track) => track.stop());
    this.video.srcObject = null;
  }

  /** @param {number} run */
  async sendFrames(run) {
    let [sentAt, movedAt, quietGap] = [-Infinity, performance.now(), SHORTEST_QUIET_GAP];
    /** @type {Float32Array | null} */
    let lastSent = null;
    while (run === this.run) {
      const isLive = await this.nextFrame();
      if (run !== this.run) return;
      if (!isLive) return void this.start();
      const now = performance.now();
      const isShaken = now - this.tappedAt < TAP_SHAKES_FOR;
      if (now - sentAt < (isShaken ? LONGEST_GAP : BUSY_GAP)) continue;
      const small = smallCopy(this.video, this.watchedRegion());
      if (lastSent && differ(lastSent, small)) movedAt = now;
      if (now - movedAt > BUSY_LASTS && now - sentAt < quietGap) continue;
      [sentAt, lastSent] = [now, small];
      const jpeg = await this.jpeg();
      if (run !== this.run) return;
      const affordableGap = (8000 * jpeg.size) / QUIET_BITS_A_SECOND;
      quietGap = Math.min(Math.max(affordableGap, SHORTEST_QUIET_GAP), LONGEST_GAP);
      if (!(await this.post(jpeg))) await sleep(TRY_AGAIN_IN);
    }
  }

  /** @returns {Promise<boolean>} False if the camera has frozen, as it does during a call. */
  nextFrame() {
    return new Promise((resolve) => {
      const alarm = setTimeout(() => resolve(false), FROZEN_AFTER);
      const onFrame = () => {
        clearTimeout(alarm);
        resolve(this.video.videoWidth > 0);
      };
      if (this.video.requestVideoFrameCallback) this.video.requestVideoFrameCallback(onFrame);
      else requestAnimationFrame(onFrame);
    });
  }

  /** How many times smaller a frame is sent than the camera gives it. */
  shrink() {
    return Math.max(1, Math.max(this.video.videoWidth, this.video.videoHeight) / LONGEST_SIDE);
  }

  /** The rectangle around the outline, or the whole picture, in the video's pixels. */
  watchedRegion() {
    const { videoWidth: width, videoHeight: height } = this.video;
    if (!this.outline.length) return { left: 0, top: 0, width, height };
    const xs = this.outline.map(([x]) => x * this.shrink());
    const ys = this.outline.map(([, y]) => y * this.shrink());
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
  }

  async jpeg() {
    const { canvas, video } = this;
    // Once a phone is turned, the size that its video gives may not be the frame's. A bitmap's is.
    const bitmap = await Promise.resolve(video)
      .then((source) => createImageBitmap(source))
      .catch(() => null); // Safari before 15 makes none.
    const size = bitmap || { width: video.videoWidth, height: video.videoHeight };
    const width = Math.round(size.width / this.shrink());
    const height = Math.round(size.height / this.shrink());
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { alpha: false, willReadFrequently: true })
    );
    context.drawImage(bitmap || video, 0, 0, width, height);
    if (bitmap) bitmap.close();
    // Chromium puts toBlob off until the page is idle, which can take seconds.
    const text = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return new Blob([bytes], { type: "image/jpeg" });
  }

  /**
   * @param {Blob} jpeg
   * @returns {Promise<boolean>} Whether the box took it.
   */
  async post(jpeg) {
    const take = this.takesOver ? "&take" : "";
    const route = `camera/frame?sender=${this.id}&angle=${screenAngle()}${take}`;
    const reply = await request(route, jpeg, ANSWER_WITHIN).catch((error) => error);
    if (!(reply instanceof Error)) {
      if (take) this.takesOver = false;
      this.outline = reply.outline;
      this.listener.onSight(reply, this.canvas.width, this.canvas.height);
      return true;
    }
    const status = reply instanceof RequestError ? reply.status : 0;
    const remedy = { label: () => _("Film with this phone"), act: () => this.takeOver() };
    const text = () => (status ? reply.message : _("No connection. Throws are not being counted."));
    this.listener.onTrouble(text, status === NOT_THIS_PHONE ? remedy : null);
    return false;
  }
}
