// Builds the page. Text only ever goes in as text, so a name can never become markup.

const SVG = new Set(["svg", "rect", "circle", "text", "line", "polyline"]);
const PIPS = { 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568" };

/** @type {(selector: string) => any} */
export const $ = (selector) => document.querySelector(selector);
/** @type {(selector: string) => any} */
export const $$ = (selector) => document.querySelectorAll(selector);
export const number = (value) => value.toLocaleString("en");
export const percent = (share) => `${Math.round(100 * share)}%`;
export const spoken = (face) => (typeof face === "string" ? `red ${face[0]}` : `${face}`);

export function make(tag, properties = {}, ...children) {
  const element = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element[name] = value;
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.filter((child) => child !== false && child != null));
  return element;
}

// Leaves alone what has not changed, and keeps the keyboard's place in what has.
export function fill(parent, data, build) {
  const key = JSON.stringify(data);
  if (parent.shown === key) return;
  parent.shown = key;
  const stops = () => [...parent.querySelectorAll("button, input, select")];
  const place = stops().indexOf(document.activeElement);
  parent.replaceChildren(...build(data));
  if (place >= 0) (stops()[place] ?? stops().at(-1))?.focus();
}

export function die({ face, red = false, kept = false, unsure = false }) {
  const pip = (place) =>
    make("circle", { cx: 26 + 24 * (place % 3), cy: 26 + 24 * Math.floor(place / 3), r: 9.5 });
  const words = `${unsure ? "perhaps " : ""}${red ? "red " : ""}${face}${kept ? ", kept" : ""}`;
  const look = `die${red ? " red" : ""}${kept ? " kept" : ""}`;
  return make(
    "svg",
    { viewBox: "0 0 100 100", class: look, role: "img", "aria-label": words },
    make("rect", { x: 3, y: 3, width: 94, height: 94, rx: 18 }),
    ...[...PIPS[face]].map(pip),
    Boolean(unsure) && make("text", { x: 39, y: 96 }, "?"),
  );
}

export const unseen = (words) => make("span", { class: "unseen" }, words);
export const placed = (x, y) => ({ left: `${100 * x}%`, top: `${100 * y}%` });

export function say(words) {
  // A new element, so that the same words are said again.
  $("#said").replaceChildren(make("span", {}, words));
}

export function ask(question) {
  const dialog = $("#ask");
  $("#ask-title").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => (dialog.onclose = () => answer(dialog.returnValue === "yes")));
}

export function onSubmit(selector, act) {
  $(selector).onsubmit = (event) => {
    event.preventDefault();
    act(event.target);
  };
}
