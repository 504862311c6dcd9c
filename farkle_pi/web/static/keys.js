// One key for each question and each button.

import { box, order, refuse } from "./box.js";
import { $, ask, make, say } from "./dom.js";
import { moverOf, tap, whoseTurn } from "./play.js";

// A device that has no seat of its own speaks for whoever is to play.
const mine = (board) => board.seats.find((seat) => seat.name === box.me.seat) ?? moverOf(board);
const scoreOf = (seat) => `${seat.name} ${seat.score ?? 0}`;

async function leave({ board }) {
  const seat = mine(board);
  if (!seat) return refuse("The game is over");
  if (await ask(`Should ${seat.name} leave the game?`)) order({ do: "remove", name: seat.name });
}

function playing({ board, conditions }) {
  const names = board.seats.map((seat) => seat.name).join(", ");
  say(`Playing: ${names}. Rules: ${board.rules.name}. ${conditions.join(" ")}`);
}

function banked({ board }) {
  const seat = mine(board);
  say(
    seat
      ? `${seat.name} has banked ${seat.score ?? 0}.`
      : `${board.seats.map(scoreOf).join(", ")}.`,
  );
}

const KEYS = {
  t: ["Whose turn it is", ({ board }) => say(`${whoseTurn(board)}.`)],
  s: ["The scores", ({ board }) => say(`${board.seats.map(scoreOf).join(", ")}.`)],
  c: ["The turn's points", ({ board }) => say(`${board.worth} points this turn.`)],
  b: ["My banked score", banked],
  w: ["Who is playing, and by which rules", playing],
  r: ["ROLL, or choose in a list", () => tap("ROLL")],
  k: ["BANK", () => tap("BANK")],
  n: ["NEXT keep, or move on in a list", () => tap("NEXT")],
  u: ["UNDO, or back out of a list", () => tap("UNDO")],
  f: ["Fix the reading, or enter a throw", () => tap("NEXT", true)],
  m: ["The menu", () => tap("UNDO", true)],
  q: ["Leave the game", leave],
  "?": ["This list", () => $("#keys").showModal()],
};

$("#key-list").append(
  ...Object.entries(KEYS).flatMap(([key, [does]]) => [
    make("dt", {}, key.toUpperCase()),
    make("dd", {}, does),
  ]),
);
$("#show-keys").onclick = KEYS["?"][1];

document.addEventListener("keydown", (event) => {
  const typing =
    /** @type {Element} */ (event.target).matches("input, select") || $("dialog[open]");
  const entry = KEYS[event.key.toLowerCase()];
  if (
    !entry ||
    !box.state ||
    typing ||
    event.repeat ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey
  )
    return;
  event.preventDefault();
  entry[1](box.state);
});
