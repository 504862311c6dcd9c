// Talks to the box, and catches up with it after sleep or a restart.

import { $ } from "./dom.js";

const QUIET_TOO_LONG = 12000; // the box pings every 5 s
const TRY_AGAIN_IN = 1000;
const REFUSAL_STAYS = 4000;

export const box = { state: null, me: null, onstate() {}, onme() {} };

let stream, alarm, refusalEnds;

export function refuse(text) {
  $("#refusal").textContent = text;
  clearTimeout(refusalEnds);
  refusalEnds = setTimeout(() => ($("#refusal").textContent = ""), REFUSAL_STAYS);
}

// Gives the answer, or shows why there is none and gives null.
export async function call(route, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  try {
    const response = await fetch(`api/${route}`, body && { ...post, body: JSON.stringify(body) });
    const answer = await response.json();
    if (response.ok) return answer;
    refuse(answer.error);
  } catch {
    refuse("The box does not answer");
  }
  return null;
}

let last = Promise.resolve();

// `step` is the one that the player was looking at. With a later one, the box refuses.
export function order(what, step) {
  $("#refusal").textContent = "";
  return (last = last.then(() => call("order", { ...what, step })));
}

export const play = (what) => order(what, box.state.step);

function expectWordIn(delay) {
  clearTimeout(alarm);
  alarm = setTimeout(connect, delay);
}

function lost() {
  stream?.close();
  $("#lost").textContent = "Looking for the box…";
  expectWordIn(TRY_AGAIN_IN);
}

export async function connect() {
  stream?.close();
  expectWordIn(QUIET_TOO_LONG);
  try {
    const response = await fetch("api/me");
    box.me = response.status === 401 ? null : await response.json();
  } catch {
    return lost();
  }
  $("#lost").textContent = "";
  box.onme();
  if (!box.me) return clearTimeout(alarm);
  stream?.close();
  stream = new EventSource("api/events");
  stream.onerror = lost;
  stream.addEventListener("ping", () => expectWordIn(QUIET_TOO_LONG));
  stream.onmessage = (event) => {
    expectWordIn(QUIET_TOO_LONG);
    box.state = JSON.parse(event.data);
    box.onstate();
  };
}

export async function takeSeat(name) {
  await call("seat", { name });
  await connect();
}

document.addEventListener("visibilitychange", () => document.hidden || connect());
window.addEventListener("online", connect);
