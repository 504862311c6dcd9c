// Tells whether anything moves in the camera's picture, so that a quiet table costs little Wi-Fi.

const SIDE = 128; // The picture is compared at this size, where a die is still a few pixels wide.
const CHANGED_BY = 20; // levels of grey, out of 255
const FEWEST_PIXELS = 2;

/** @typedef {{left: number, top: number, width: number, height: number}} Region */

const canvas = document.createElement("canvas");
canvas.width = canvas.height = SIDE;
const context = /** @type {CanvasRenderingContext2D} */ (
  canvas.getContext("2d", { willReadFrequently: true })
);

/**
 * A small grey copy of part of the picture.
 * @param {HTMLVideoElement} video
 * @param {Region} region In the video's pixels.
 */
export function smallCopy(video, { left, top, width, height }) {
  context.drawImage(video, left, top, width, height, 0, 0, SIDE, SIDE);
  const { data } = context.getImageData(0, 0, SIDE, SIDE);
  // Each level is the mean of 2 x 2 pixels, which takes most of the sensor's noise away.
  const levels = new Float32Array((SIDE * SIDE) / 4);
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      const at = 4 * (y * SIDE + x);
      levels[(y >> 1) * (SIDE / 2) + (x >> 1)] += (data[at] + data[at + 1] + data[at + 2]) / 12;
    }
  }
  return levels;
}

/**
 * Whether something has moved between two small copies. A flickering lamp is not movement.
 * @param {Float32Array} before
 * @param {Float32Array} now
 */
export function differ(before, now) {
  const gain = sum(now) / (sum(before) || 1);
  const changed = now.filter((level, at) => Math.abs(level - gain * before[at]) > CHANGED_BY);
  return changed.length >= FEWEST_PIXELS;
}

/** @param {Float32Array} levels */
function sum(levels) {
  return levels.reduce((total, level) => total + level, 0);
}
