// "Teach my dice", which goes through the six faces, and the list of what has been learnt.

import { withAPhoto } from "../play/photo.js";
import { box, call, isOnline, redraw, request } from "../shared/box.js";
import { button, card, help, iconButton, row } from "../shared/controls.js";
import { confirmed, openDialog } from "../shared/dialog.js";
import { drawDie } from "../shared/dice.js";
import { make } from "../shared/dom.js";
import { say, showError } from "../shared/messages.js";
import { order } from "../shared/orders.js";

/** @typedef {{name: string, face: number}} Lesson Face 0 is "not one of our dice". */

const LAST_FACE = 6;
const LEARNT_WITHIN = 45000; // milliseconds

/** @type {Lesson[]} */
let lessons = [];
let listedAt = -1;

async function refreshLessons() {
  const reply = await request("lessons").catch(console.warn);
  if (reply) lessons = reply.lessons;
  redraw();
}

/** Go through the faces. The game is paused meanwhile, so that turning the dice is no throw. */
export function teachMyDice() {
  const mustPause = box.state && box.state.board.mover !== null && !box.state.turn.paused;
  const paused = Promise.resolve(mustPause && order({ do: "pause" }));
  let [face, learnt, lastResult, isLooking] = [1, 0, "", false];

  /** @param {string} result */
  function next(result) {
    [face, lastResult] = [face + 1, result];
    showError("");
    say(face > LAST_FACE ? result : `${result} Turn your dice to show ${face}.`);
    dialog.redraw();
  }

  /** @param {Blob | {}} picture With no photo, the box uses what its camera sees. */
  async function learn(picture) {
    isLooking = true;
    dialog.redraw();
    const reply = await call(`lessons/${face}`, picture, LEARNT_WITHIN);
    isLooking = false;
    if (!reply) return dialog.redraw();
    learnt += reply.lessons.length;
    next(reply.lessons.length ? `The ${face} is learnt.` : `The ${face} was known already.`);
  }

  function step() {
    const hasCamera = box.state && !box.state.turn.by_hand;
    const properties = { class: "primary", enabled: isOnline() && !isLooking };
    return [
      make("h3", {}, `Turn your dice to show ${face}`),
      make("div", { class: "wanted-face" }, drawDie({ face })),
      help(lastResult || "Lay them apart, where they are thrown, and take your hand away."),
      hasCamera
        ? button(isLooking ? "Looking…" : `They all show ${face}`, () => learn({}), properties)
        : button(isLooking ? "Looking…" : "Take a photo", () => withAPhoto(learn), properties),
      button("Skip this face", () => next(""), { class: "quiet", enabled: !isLooking }),
    ];
  }

  const end = () => [
    make(
      "p",
      {},
      learnt ? "Your dice are learnt, for later games too." : "Nothing new was learnt.",
    ),
    help("Take the dice out before you play on."),
    button("Done", dialog.close, { class: "primary" }),
  ];

  /** @type {import("../shared/dialog.js").Dialog} */
  const dialog = openDialog({
    title: "Teach my dice",
    content: () => [
      make("div", { class: "stack", "data-key": face }, face > LAST_FACE ? end() : step()),
    ],
    async onClose() {
      if (await paused) order({ do: "resume" });
      refreshLessons();
    },
  });
}

/** @param {string[] | null} names With null, all of them. */
const forget = (names) => call("lessons/forget", { names }).then(refreshLessons);

/** @param {Lesson} lesson */
function lessonOf({ name, face }) {
  const meaning = face ? `Read as ${face}` : "Not one of our dice";
  return make(
    "li",
    {},
    make("img", {
      src: `/api/lessons/${name}`,
      alt: "A face that was learnt",
      width: 48,
      height: 48,
    }),
    make("span", {}, meaning),
    iconButton("close", `Forget this one: ${meaning}`, () => forget([name]), {
      "data-means": name,
    }),
  );
}

async function forgetAll() {
  if (await confirmed("Forget every face that was learnt?", "Yes, forget them")) forget(null);
}

/**
 * The card for Set up.
 * @param {import("../types.js").State} state
 */
export function lessonsCard({ step }) {
  // An answer, a fix and Undo can all teach or forget.
  if (isOnline() && listedAt !== step) {
    listedAt = step;
    refreshLessons();
  }
  return card(
    "Your dice",
    help("Dice with pictures, words or numerals on them can be learnt. Plain pips need no lesson."),
    make("ul", { class: "lessons", "aria-label": "Faces that were learnt" }, lessons.map(lessonOf)),
    row(
      button("Teach my dice", teachMyDice),
      lessons.length > 1 && button("Forget all", forgetAll),
    ),
  );
}
