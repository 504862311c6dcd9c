// Shows the view that the address asks for, under the bar at the top.

import { cameraBanner } from "./camera/banner.js";
import { offerCodeOnce } from "./camera/codes.js";
import { isFilming } from "./camera/viewfinder.js";
import { followCamera } from "./camera/which.js";
import { openScoreSheet } from "./history/sheet.js";
import { historyView, loadHistory } from "./history/view.js";
import { onGameKey } from "./play/keys.js";
import { namesForm, needsNames } from "./play/names.js";
import { playView } from "./play/view.js";
import { onSetupKey, setupView } from "./setup/view.js";
import { box, isOnline, isTable, onChange, redraw, stayConnected } from "./shared/box.js";
import { button } from "./shared/controls.js";
import { byId, make, render } from "./shared/dom.js";
import { markEvents } from "./shared/effects.js";
import { fit } from "./shared/fit.js";
import { linkTrouble } from "./shared/orders.js";
import { pairFromAddress, pairingForm } from "./shared/pairing.js";
import { soundButton, startSoundAtFirstTap } from "./shared/sound.js";
import { _, meaning } from "./shared/words.js";

const VIEWS = [
  // Translators: The top bar's four links share the width of a phone, so about 8 letters each.
  { hash: "#play", label: () => meaning("top bar", "Play"), draw: playView, onKey: onGameKey },
  {
    hash: "#setup",
    label: () => meaning("top bar", "Set up"),
    draw: setupView,
    onKey: onSetupKey,
    isAllowed: isTable,
  },
  { hash: "#history", label: () => meaning("top bar", "History"), draw: historyView },
];

let historyIsLoaded = false;

const allowedViews = () => VIEWS.filter(({ isAllowed }) => !isAllowed || isAllowed());
const currentView = () =>
  allowedViews().find(({ hash }) => location.hash.startsWith(hash)) || VIEWS[0];

function links() {
  const [play, ...others] = allowedViews().map((each) =>
    make("a", { href: each.hash, "aria-current": each === currentView() && "page" }, each.label()),
  );
  return [
    play,
    button(meaning("top bar", "Sheet"), openScoreSheet, { "aria-label": _("Score sheet") }),
    ...others,
  ];
}

function draw() {
  const { state, link } = box;
  const view = currentView();
  // Whoever has just scanned the code is asked for the names while they aim the phone.
  const isNaming = state && view === VIEWS[0] && isFilming() && needsNames(state);
  const look = state && !isNaming ? ["in-game", `${view.hash.slice(1)}-view`] : [];
  document.body.className = [...look, link, isFilming() ? "filming" : ""].join(" ");
  render(byId("lost"), linkTrouble() || []);
  render(byId("camera-away"), cameraBanner());
  byId("links").setAttribute("aria-label", _("Pages"));
  render(byId("links"), state && links());
  render(byId("sound"), state && soundButton());
  const content = state && (isNaming ? namesForm(state) : view.draw(state));
  render(byId("view"), link === "unpaired" ? pairingForm() : content);
  document.querySelectorAll("#top, .tools").forEach(fit);
  if (view.hash === "#play") fit(document.documentElement);
  offerCodeOnce();

  // The history is fetched each time that it is opened, and after a lost connection.
  const showsHistory = view.hash === "#history" && isOnline();
  const mustLoad = showsHistory && !historyIsLoaded;
  historyIsLoaded = showsHistory;
  if (mustLoad) loadHistory();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTyping = /** @type {Element} */ (event.target).matches("input, select, textarea");
  const { onKey: act } = currentView();
  if (!act || !box.state || isTyping || event.repeat || event.metaKey || event.altKey) return;
  const key = `${event.ctrlKey ? "Ctrl+" : ""}${event.key.toUpperCase()}`;
  if (!document.querySelector("dialog[open]") && act(key, box.state)) event.preventDefault();
}

/** Connect to the game, and show it from now on. */
export function startViews() {
  window.addEventListener("hashchange", () => {
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    pairFromAddress();
    redraw();
    window.scrollTo(0, 0);
  });
  window.addEventListener("resize", redraw);
  document.addEventListener("keydown", onKey);
  followCamera();
  onChange(draw);
  markEvents();
  startSoundAtFirstTap();
  stayConnected();
}
