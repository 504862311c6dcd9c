// Buttons, switches, lists and cards, which look and behave the same everywhere.

import { fieldOf, make } from "./dom.js";

/** @import { Child, Properties } from "./dom.js" */

// Each is a path in a square of 24 by 24.
const ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  fix: "m4 20 1-5L16 4l4 4L9 19zM13 7l4 4",
  enter: "M12 8v8M8 12h8M7 3h10a4 4 0 0 1 4 4v10a4 4 0 0 1-4 4H7a4 4 0 0 1-4-4V7a4 4 0 0 1 4-4z",
  more: "M4 6h16M4 12h16M4 18h16",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  close: "m6 6 12 12M18 6 6 18",
  up: "m6 15 6-6 6 6",
  down: "m6 9 6 6 6-6",
  erase: "M21 5H9l-6 7 6 7h12zM12 9l6 6M18 9l-6 6",
  sound: "M4 9v6h4l5 4V5L8 9zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  muted: "M4 9v6h4l5 4V5L8 9zM17 9l5 6M22 9l-5 6",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const properties = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return make("svg", properties, make("path", { d: ICONS[name] }));
}

/**
 * A button. With `enabled: false` it does nothing, but unlike a disabled one it keeps the focus.
 * taps.js lists the attributes that say which taps count.
 * @param {Child | Child[]} label
 * @param {() => unknown} act
 * @param {Properties} [properties]
 */
export function button(label, act, { enabled = true, ...properties } = {}) {
  const onclick = enabled ? () => void act() : null;
  return make(
    "button",
    { type: "button", "aria-disabled": !enabled, onclick, ...properties },
    label,
  );
}

/**
 * A button that shows only an icon.
 * @param {IconName} name
 * @param {string} words What a screen reader says.
 * @param {() => unknown} act
 * @param {Properties} [properties]
 */
export function iconButton(name, words, act, properties = {}) {
  const named = { class: "square quiet", "aria-label": words, title: words };
  return button(icon(name), act, { ...named, ...properties });
}

/**
 * A field with its name beside it, and perhaps a line that explains it.
 * @param {string} name
 * @param {Node} field
 * @param {string} [help]
 */
export function labelled(name, field, help) {
  const words = make("span", {}, name, help && make("small", {}, help));
  return make("label", { class: "setting" }, words, field);
}

/**
 * A switch that is on or off.
 * @param {boolean} checked
 * @param {(on: boolean) => unknown} change
 */
export function toggle(checked, change) {
  const onchange = (/** @type {Event} */ event) => void change(fieldOf(event).checked);
  return make("input", { type: "checkbox", role: "switch", checked, onchange });
}

/**
 * A drop-down list.
 * @param {string[]} labels
 * @param {number} chosen
 * @param {(index: number) => unknown} change
 * @param {Properties} [properties]
 */
export function dropDown(labels, chosen, change, properties = {}) {
  const onchange = (/** @type {Event} */ event) => void change(Number(fieldOf(event).value));
  const options = labels.map((label, index) => make("option", { value: String(index) }, label));
  return make("select", { ...properties, value: String(chosen), onchange }, options);
}

/**
 * A row of buttons, of which one is chosen.
 * @param {string} name
 * @param {string[]} labels
 * @param {number} chosen
 * @param {(index: number) => unknown} change
 */
export function segments(name, labels, chosen, change) {
  const buttons = labels.map((label, index) =>
    button(label, () => change(index), { "aria-pressed": String(index === chosen) }),
  );
  return make("div", { class: "segments", role: "group", "aria-label": name }, buttons);
}

/**
 * A form that calls `submit`, and never loads another page.
 * @param {(form: HTMLFormElement) => unknown} submit
 * @param {...(Child | Child[])} children
 */
export function form(submit, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit(/** @type {HTMLFormElement} */ (event.currentTarget));
  };
  return make("form", { class: "stack", onsubmit }, ...children);
}

/**
 * A section with a heading.
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function card(title, ...children) {
  const properties = { class: "card stack", "aria-label": title, "data-key": title };
  return make("section", properties, make("h2", {}, title), ...children);
}

/** @param {...(Child | Child[])} children Buttons, which wrap onto more lines if they must. */
export const row = (...children) => make("div", { class: "row" }, ...children);

/** @param {...Child} words */
export const help = (...words) => make("p", { class: "help" }, words);
