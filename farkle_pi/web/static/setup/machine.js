// The card for the machine itself: its panel, its Wi-Fi, and the doctor's result.

import { call, isOnline, redraw, request } from "../shared/box.js";
import { button, card, dropDown, help, labelled, row } from "../shared/controls.js";
import { confirmed, openDialog } from "../shared/dialog.js";
import { make } from "../shared/dom.js";
import { language } from "../shared/language.js";
import { showNotice } from "../shared/messages.js";
import { _, capitalised, meaning, titled } from "../shared/words.js";
import { openWifi } from "./wifi.js";

/** @typedef {{check: string, verdict: string, found: string, advice: string}} Result */
/** @typedef {{name: string, label: string}} Panel */

const DOCTOR_ENDS_WITHIN = 200000; // milliseconds

/** @type {() => Record<string, string>} The worst comes first. */
const verdicts = () => ({
  failed: meaning("a check", "Failed"),
  warning: meaning("a check", "Warning"),
  ok: meaning("a check", "Fine"),
});

/** @type {{name: string, choices: Panel[]}} Only an installed Pi has choices. */
let panel = { name: "", choices: [] };
let fetchedIn = ""; // the language

async function refreshPanel() {
  panel = (await request("panel").catch(console.warn)) || panel;
  redraw();
}

/** @param {Panel} choice */
async function choosePanel({ name, label }) {
  const isMeant = await confirmed(
    _("Use {panel}? The box starts again for it.", { panel: label }),
    _("Yes, use it"),
  );
  const reply = isMeant && (await call("panel", { name }));
  if (reply && reply.restarts) showNotice(_("The box is starting again. The game is kept."));
  refreshPanel();
}

/** @param {Result} result */
function resultOf({ check, verdict, found, advice }) {
  return make(
    "li",
    { class: verdict },
    make("b", {}, titled(verdicts()[verdict], capitalised(check))),
    make("p", {}, found),
    advice && help(advice),
  );
}

/** @param {Result[]} results */
function worstFirst(results) {
  const groups = Object.keys(verdicts()).map((kind) =>
    results.filter((each) => each.verdict === kind),
  );
  return make("ul", { class: "results stack" }, ...groups.map((group) => group.map(resultOf)));
}

async function openDoctor() {
  /** @type {HTMLElement | null} */
  let content = help(_("Checking everything. This can take a minute…"));
  const dialog = openDialog({
    title: _("The doctor"),
    content: () => [make("div", { role: "status" }, content)],
  });
  const reply = await call("doctor", {}, DOCTOR_ENDS_WITHIN);
  content = reply && worstFirst(reply.results);
  dialog.redraw();
}

export function machineCard() {
  const mustFetch = isOnline() && fetchedIn !== language.code;
  fetchedIn = isOnline() ? language.code : "";
  if (mustFetch) refreshPanel();
  const { name, choices } = panel;
  const list = dropDown(
    choices.map(({ label }) => label),
    choices.findIndex((each) => each.name === name),
    (index) => choosePanel(choices[index]),
  );
  return card(
    _("The machine"),
    choices.length > 0 && labelled(_("Its screen"), list),
    row(
      choices.length > 0 && button(_("Join a Wi-Fi"), openWifi),
      button(_("Check for faults"), openDoctor),
    ),
  );
}
