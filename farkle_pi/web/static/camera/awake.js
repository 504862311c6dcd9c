// Keeps the screen on, because a locked phone has no camera.

/**
 * Hold a wake lock whenever the page is in view. Hiding the page releases it.
 * @param {(mayLock: boolean) => void} report Old phones, and those that save power, refuse.
 */
export function keepAwake(report) {
  let isHeld = false;
  /** @param {boolean} afterATap Safari refuses before one, and that is no cause to warn. */
  const ask = async (afterATap) => {
    if (document.hidden || isHeld) return;
    try {
      const lock = await navigator.wakeLock.request("screen");
      lock.addEventListener("release", () => (isHeld = false));
      isHeld = true;
    } catch (error) {
      console.warn(error);
    }
    if (isHeld || afterATap) report(!isHeld);
  };
  document.addEventListener("visibilitychange", () => ask(false));
  window.addEventListener("click", () => ask(true));
  ask(false);
}
