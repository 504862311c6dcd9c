// Dialogs. Each is private to the device that opened it: the box and other pages never see it.

import { box, isOnline, onChange, request } from "./box.js";
import { button, form, help, iconButton } from "./controls.js";
import { fieldOf, make, render } from "./dom.js";
import { language } from "./language.js";
import { sayAgainIfCutOff } from "./messages.js";
import { linkTrouble, newId } from "./orders.js";
import { _ } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { State } from "../types.js" */
/** @typedef {{close: () => void, redraw: () => void}} Dialog */

const STILL_OPEN_EVERY = 2000; // milliseconds

/** Tell the box to hold its bots back, until the function that is returned is called. */
function makeBotsWait() {
  const id = newId();
  /** @type {Promise<unknown>} */
  let told = Promise.resolve();
  /** @param {boolean} open */
  const tell = (open) => {
    if (isOnline()) told = told.then(() => request("dialog", { id, open })).catch(console.warn);
  };
  const timer = setInterval(() => tell(true), STILL_OPEN_EVERY);
  tell(true);
  return () => {
    clearInterval(timer);
    tell(false);
  };
}

/**
 * Open a dialog. It is drawn again whenever the state changes.
 * @param {object} options
 * @param {string | (() => string)} options.title Unless it is a function, a change of language
 *   closes the dialog, whose words are then taken to be fixed too.
 * @param {(dialog: Dialog) => Child[]} options.content
 * @param {(state: State) => unknown} [options.about] What it is about. If that changes, it closes.
 * @param {boolean} [options.botsWait] Whether the bots should wait while it is open.
 * @param {(key: string) => boolean} [options.onKey] Takes a key, and says whether it used it.
 * @param {() => void} [options.onClose]
 * @returns {Dialog}
 */
export function openDialog({ title, content, about, botsWait, onKey, onClose }) {
  const body = make("div", { class: "stack" });
  const status = make("p", { class: "offline", role: "status" });
  const element = /** @type {HTMLDialogElement} */ (make("dialog"));
  const subject = () =>
    JSON.stringify([
      typeof title === "string" && language.code,
      about && box.state && about(box.state),
    ]);
  const subjectAtFirst = subject();
  const dialog = {
    close: () => element.close(),
    redraw() {
      if (subject() !== subjectAtFirst || box.link === "unpaired") return element.close();
      const words = typeof title === "string" ? title : title();
      element.setAttribute("aria-label", words);
      render(heading, words);
      render(closer, iconButton("close", _("Close"), dialog.close));
      render(status, linkTrouble() || []);
      render(body, content(dialog));
    },
  };
  const stopDrawing = onChange(dialog.redraw);
  const letBotsPlay = botsWait ? makeBotsWait() : null;

  element.onclose = () => {
    stopDrawing();
    element.remove();
    sayAgainIfCutOff();
    if (letBotsPlay) letBotsPlay();
    if (onClose) onClose();
  };
  element.onkeydown = (event) => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const pressesButton = event.key === "Enter" && event.target instanceof HTMLButtonElement;
    if (!onKey || isShortcut || pressesButton || !onKey(event.key)) return;
    event.preventDefault();
    heading.focus(); // Enter now finishes what is being typed.
    dialog.redraw();
  };
  // A button that was tapped keeps the focus, and would take the next Enter for itself.
  element.onclick = (event) => {
    if (onKey && event.detail && document.activeElement instanceof HTMLButtonElement) {
      heading.focus({ preventScroll: true });
    }
  };

  // The heading takes the focus, so that Enter does not press whichever button comes first.
  const heading = make("h2", { tabindex: -1 });
  const closer = make("div");
  const header = make("div", { class: "dialog-head" }, heading, closer);
  const problem = make("p", { class: "problem", role: "alert" });
  const said = make("div", { class: "said unseen", "aria-live": "polite", "aria-atomic": true });
  element.append(make("div", { class: "dialog-top" }, header, status, problem, said), body);
  document.body.append(element);
  dialog.redraw();
  element.showModal();
  /** @type {HTMLElement} */ (body.querySelector("[autofocus]") || heading).focus();
  return dialog;
}

/**
 * Ask the user to choose. It gives the index of the choice, or -1 if the dialog is just closed.
 * @param {string} question
 * @param {string[]} labels
 * @returns {Promise<number>}
 */
export function choose(question, labels) {
  return new Promise((resolve) => {
    let chosen = -1;
    /** @type {(dialog: Dialog, index: number) => void} */
    const pick = (dialog, index) => {
      chosen = index;
      dialog.close();
    };
    openDialog({
      title: question,
      content: (dialog) => labels.map((label, index) => button(label, () => pick(dialog, index))),
      onClose: () => resolve(chosen),
    });
  });
}

/**
 * Ask before doing something drastic.
 * @param {string} question
 * @param {string} yes The words on the button that goes ahead.
 */
export const confirmed = async (question, yes) => (await choose(question, [yes, _("No")])) === 0;

/**
 * Ask for a line of text. The dialog stays open until `submit` gives something true.
 * @param {{title: string, label: string, value?: string, advice?: string, ok?: string}} words
 * @param {(text: string) => unknown} submit
 */
export function askForText({ title, label, value = "", advice, ok = _("OK") }, submit) {
  let text = value;
  /** @param {Event} event */
  const oninput = (event) => void (text = fieldOf(event).value);
  /** @param {Event} event What is typed then replaces what is there. */
  const onfocus = (event) => fieldOf(event).select();
  openDialog({
    title,
    content: (dialog) => [
      form(
        async () => {
          if (await submit(text)) dialog.close();
        },
        make("label", {}, label, make("input", { value: text, autofocus: true, oninput, onfocus })),
        advice && help(advice),
        make("button", { class: "primary" }, ok),
      ),
    ],
  });
}
