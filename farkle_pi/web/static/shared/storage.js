// What this device remembers. A browser may refuse to keep anything, and the page still works.

/** @typedef {"localStorage" | "sessionStorage"} Place For good, or until the tab is closed. */

/** @type {(place: Place, key: string) => string} It gives "" if there is nothing. */
export function recall(place, key) {
  try {
    return window[place].getItem(key) || "";
  } catch (error) {
    console.warn("This browser keeps no settings", error);
    return "";
  }
}

/** @type {(place: Place, key: string, text: string) => void} */
export function remember(place, key, text) {
  try {
    window[place].setItem(key, text);
  } catch (error) {
    console.warn("This browser keeps no settings", error);
  }
}
