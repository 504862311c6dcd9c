import { box, call, connect, takeSeat } from "./box.js";
import { $, $$, onSubmit, say } from "./dom.js";
import { showHistory } from "./history.js";
import "./keys.js";
import { showPlay } from "./play.js";
import { openSetup, showSetup } from "./setup.js";
import { followSimulatedTray, showTray } from "./tray.js";

let lastSaid, mySeat;

function route() {
  const { me } = box;
  const allowed = ["history", ...(me?.watch_only || me?.seat ? [] : ["setup"])];
  const wanted = location.hash.slice(1);
  const view = !me ? "pair" : allowed.includes(wanted) ? wanted : "play";
  const opening = $(`#${view}`).hidden;
  for (const each of $$(".view")) each.hidden = each.id !== view;
  for (const link of $$("nav a")) {
    link.ariaCurrent = link.hash === `#${view}` ? "page" : null;
  }
  $("nav").hidden = !me;
  if (opening && view === "history") showHistory();
  if (opening && view === "setup") openSetup();
  if (opening) scrollTo(0, 0);
}

box.onme = () => {
  document.body.classList.toggle("watching", Boolean(box.me?.watch_only));
  document.body.classList.toggle("seated", Boolean(box.me?.seat));
  if (!box.me) box.state = null;
  route();
  followSimulatedTray();
};

box.onstate = () => {
  const { said, board } = box.state;
  const remote = board.seats.filter((seat) => seat.box_throws && !seat.bot);
  const mine = remote.find((seat) => seat.name === box.me.seat);
  // The seat has been renamed, or is no more.
  if (box.me.seat && !mine) takeSeat(remote.find((seat) => seat.id === mySeat)?.name ?? null);
  mySeat = mine?.id ?? mySeat;
  showPlay();
  showTray();
  showSetup();
  if (lastSaid !== JSON.stringify(said)) say(said.words);
  lastSaid = JSON.stringify(said);
};

async function pair(pin) {
  await call("pair", { pin });
  await connect();
}

// The code on the panel puts the PIN after the #.
async function follow() {
  const pin = location.hash.match(/^#(\d{6})$/)?.[1];
  if (!pin) return false;
  history.replaceState(null, "", location.pathname);
  await pair(pin);
  return true;
}

onSubmit("#pair", () => pair($("#pin").value));
window.addEventListener("hashchange", async () => (await follow()) || route());
if (!(await follow())) connect();
