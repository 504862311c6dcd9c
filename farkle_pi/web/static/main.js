// Starts the page, and shows the view that the address asks for.

import { historyView, loadHistory } from "./history/view.js";
import { onGameKey } from "./play/keys.js";
import { playView } from "./play/view.js";
import { followCamera } from "./setup/camera.js";
import { setupView } from "./setup/view.js";
import { box, isOnline, isTable, onChange, redraw, stayConnected } from "./shared/box.js";
import { byId, make, render } from "./shared/dom.js";
import { markEvents } from "./shared/effects.js";
import { linkTrouble } from "./shared/orders.js";
import { pairFromAddress, pairingForm } from "./shared/pairing.js";
import { soundButton, startSoundAtFirstTap } from "./shared/sound.js";
import { guardTaps } from "./shared/taps.js";

const VIEWS = [
  { hash: "#play", label: "Play", draw: playView, isAllowed: () => true },
  { hash: "#setup", label: "Set up", draw: setupView, isAllowed: isTable },
  { hash: "#history", label: "History", draw: historyView, isAllowed: () => true },
];

let historyIsLoaded = false;

function currentView() {
  return (
    VIEWS.find(({ hash, isAllowed }) => location.hash.startsWith(hash) && isAllowed()) || VIEWS[0]
  );
}

function draw() {
  const view = currentView();
  const links = VIEWS.filter(({ isAllowed }) => box.state && isAllowed()).map((each) =>
    make("a", { href: each.hash, "aria-current": each === view && "page" }, each.label),
  );
  document.body.className = box.state ? `${view.hash.slice(1)}-view ${box.link}` : box.link;
  render(byId("lost"), linkTrouble() || []);
  render(byId("links"), links);
  render(byId("sound"), box.state && soundButton());
  render(
    byId("view"),
    box.link === "unpaired" ? pairingForm("phone") : box.state && view.draw(box.state),
  );

  // The history is fetched each time that it is opened, and after a lost connection.
  const showsHistory = view.hash === "#history" && isOnline();
  const mustLoad = showsHistory && !historyIsLoaded;
  historyIsLoaded = showsHistory;
  if (mustLoad) loadHistory();
}

window.addEventListener("hashchange", () => {
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  pairFromAddress();
  redraw();
  window.scrollTo(0, 0);
});
document.addEventListener("keydown", (event) => {
  if (currentView().hash === "#play") onGameKey(event);
});
onChange(draw);
followCamera();
markEvents();
guardTaps();
startSoundAtFirstTap();
pairFromAddress().then(stayConnected);
