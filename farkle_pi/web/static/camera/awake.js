// Keeps the screen on, because a locked phone has no camera.

/**
 * Hold a wake lock whenever the page is in view. Hiding the page releases it.
 * @param {(isHeld: boolean) => void} report Old phones, and those that save power, refuse.
 */
export function keepAwake(report) {
  let isHeld = false;
  const ask = async () => {
    if (document.hidden || isHeld) return;
    try {
      const lock = await navigator.wakeLock.request("screen");
      lock.addEventListener("release", () => {
        isHeld = false;
        report(isHeld);
      });
      isHeld = true;
    } catch (error) {
      console.warn(error);
    }
    report(isHeld);
  };
  document.addEventListener("visibilitychange", ask);
  window.addEventListener("click", ask); // Safari may only allow it after a tap.
  ask();
}
