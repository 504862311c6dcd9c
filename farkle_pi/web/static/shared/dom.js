// Builds and updates the page. Text only ever goes in as text, so a name can never become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, any>} Properties */

const SVG_TAGS = new Set(["svg", "rect", "circle", "text", "line", "path", "polyline", "polygon"]);
// The user opens a <details>, `render` sets each `src` last, and taps.js says what is fresh.
const LEFT_ALONE = new Set(["open", "src", "data-fresh"]);

/**
 * The handlers, and the `value` or `checked`, that each element was made with.
 * @type {WeakMap<Element, Properties>}
 */
const liveProperties = new WeakMap();

/**
 * The element with this id, which the HTML must have.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * A new element. A property or a child that is false or null is left out.
 * @param {string} tag
 * @param {Properties} [properties] Attributes, handlers such as `onclick`, and a `style` object.
 * @param {...(Child | Child[])} children
 */
export function make(tag, properties = {}, ...children) {
  const element = /** @type {HTMLElement} */ (
    SVG_TAGS.has(tag)
      ? document.createElementNS("http://www.w3.org/2000/svg", tag)
      : document.createElement(tag)
  );
  element.append(...nodesOf(children));
  /** @type {Properties} */
  const live = {};
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on") || name === "value" || name === "checked") live[name] = value;
    // An image would start to load at once, though `render` may find that it is there already.
    else if (name === "src") element.setAttribute("data-src", value);
    else if (name === "style") Object.assign(element.style, value);
    else if (name === "class") element.setAttribute(name, classNames(value));
    else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, String(value));
    }
  }
  Object.assign(element, live);
  liveProperties.set(element, live);
  return element;
}

/**
 * Make `parent` show these children. Elements that are already there are updated and not replaced,
 * so focus, typing and animations carry on. An element is replaced if its `data-key` changes.
 * Since a handler may end up on an older element, it must find its own as `event.currentTarget`.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function render(parent, ...children) {
  updateChildren(parent, nodesOf(children));
  parent.querySelectorAll("[data-src]").forEach((image) => {
    const address = image.getAttribute("data-src") || "";
    if (image.getAttribute("src") !== address) image.setAttribute("src", address);
  });
}

/** @param {string | false | (string | false | null | undefined)[]} names */
function classNames(names) {
  return Array.isArray(names) ? names.filter(Boolean).join(" ") : names || "";
}

/**
 * A child that is left out still holds its place, so that the ones after it keep theirs.
 * @param {(Child | Child[])[]} children
 * @returns {Node[]}
 */
function nodesOf(children) {
  return /** @type {Child[]} */ ([]).concat(...children).map((child) => {
    if (child instanceof Node) return child;
    const isText = typeof child === "string" || typeof child === "number";
    return document.createTextNode(isText ? String(child) : "");
  });
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function updateChildren(parent, wanted) {
  const present = Array.from(parent.childNodes);
  present.slice(wanted.length).forEach((node) => node.remove());
  wanted.forEach((node, place) => {
    const old = present[place];
    if (!old) parent.append(node);
    else if (old instanceof Text && node instanceof Text) updateText(old, node);
    else if (old instanceof Element && node instanceof Element && isSameKind(old, node)) {
      updateElement(/** @type {HTMLElement} */ (old), /** @type {HTMLElement} */ (node));
    } else old.replaceWith(node);
  });
}

/** @type {(old: Text, fresh: Text) => void} */
function updateText(old, fresh) {
  if (old.data !== fresh.data) old.data = fresh.data;
}

/** @type {(old: Element, fresh: Element) => boolean} */
function isSameKind(old, fresh) {
  const sameKey = old.getAttribute("data-key") === fresh.getAttribute("data-key");
  return old.tagName === fresh.tagName && sameKey;
}

/** @type {(old: HTMLElement, fresh: HTMLElement) => void} */
function updateElement(old, fresh) {
  for (const { name } of Array.from(old.attributes)) {
    if (!fresh.hasAttribute(name) && !LEFT_ALONE.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of Array.from(fresh.attributes)) {
    if (old.getAttribute(name) === value) continue;
    // The content security policy allows styles only through the style object.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  updateChildren(old, Array.from(fresh.childNodes));
  updateLiveProperties(old, liveProperties.get(fresh) || {});
}

/** @type {(element: HTMLElement, live: Properties) => void} */
function updateLiveProperties(element, live) {
  const target = /** @type {Properties} */ (element);
  for (const name of Object.keys(liveProperties.get(element) || {})) {
    if (name.startsWith("on") && !(name in live)) target[name] = null;
  }
  const isBeingEdited = element === document.activeElement && element.tagName === "INPUT";
  for (const [name, value] of Object.entries(live)) {
    if (name === "value" && isBeingEdited) continue;
    if (target[name] !== value) target[name] = value;
  }
  liveProperties.set(element, live);
}

/**
 * Words for a screen reader alone.
 * @param {string} words
 */
export const unseen = (words) => make("span", { class: "unseen" }, words);

/**
 * Something short for the eye, and a whole sentence in its place for a screen reader.
 * @type {(words: string, ...shown: Child[]) => HTMLElement[]}
 */
export const heardAs = (words, ...shown) => [
  unseen(words),
  make("span", { "aria-hidden": true }, shown),
];

/**
 * The style that puts an element at these shares of its parent's width and height.
 * @param {number} x
 * @param {number} y
 */
export const placed = (x, y) => ({ left: `${100 * x}%`, top: `${100 * y}%` });

/**
 * The form field that an event is for.
 * @param {Event} event
 */
export const fieldOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
