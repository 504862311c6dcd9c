// "Teach my dice", which goes through the six faces, and the list of what has been learnt.

import { withAPhoto } from "../play/photo.js";
import { box, call, isOnline, redraw, request } from "../shared/box.js";
import { button, card, help, iconButton, row } from "../shared/controls.js";
import { confirmed, openDialog } from "../shared/dialog.js";
import { drawDie } from "../shared/dice.js";
import { make } from "../shared/dom.js";
import { say, showError } from "../shared/messages.js";
import { order } from "../shared/orders.js";
import { _ } from "../shared/words.js";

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
    say(
      face > LAST_FACE ? result : [result, _("Turn your dice to show {face}", { face })].join(" "),
    );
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
    next(
      reply.lessons.length
        ? _("The {face} is learnt.", { face })
        : _("The {face} was known already.", { face }),
    );
  }

  function step() {
    const hasCamera = box.state && !box.state.turn.by_hand;
    const properties = { class: "primary", enabled: isOnline() && !isLooking };
    return [
      make("h3", {}, _("Turn your dice to show {face}", { face })),
      make("div", { class: "wanted-face" }, drawDie({ face })),
      help(lastResult || _("Lay them apart, where they are thrown, and take your hand away.")),
      hasCamera
        ? button(
            isLooking ? _("Looking…") : _("They all show {face}", { face }),
            () => learn({}),
            properties,
          )
        : button(
            isLooking ? _("Looking…") : _("Take a photo"),
            () => withAPhoto(learn),
            properties,
          ),
      button(_("Skip this face"), () => next(""), { class: "quiet", enabled: !isLooking }),
    ];
  }

  const end = () => [
    make(
      "p",
      {},
      learnt ? _("Your dice are learnt, for later games too.") : _("Nothing new was learnt."),
    ),
    help(_("Take the dice out before you play on.")),
    button(_("Done"), dialog.close, { class: "primary" }),
  ];

  /** @type {import("../shared/dialog.js").Dialog} */
  const dialog = openDialog({
    title: _("Teach my dice"),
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
  const reading = face ? _("Read as {face}", { face }) : _("Not one of our dice");
  return make(
    "li",
    {},
    make("img", {
      src: `/api/lessons/${name}`,
      alt: _("A face that was learnt"),
      width: 48,
      height: 48,
    }),
    make("span", {}, reading),
    iconButton("close", _("Forget this one: {reading}", { reading }), () => forget([name]), {
      "data-means": name,
    }),
  );
}

async function forgetAll() {
  if (await confirmed(_("Forget every face that was learnt?"), _("Yes, forget them"))) forget(null);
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
    _("Your dice"),
    help(
      _("Dice with pictures, words or numerals on them can be learnt. Plain pips need no lesson."),
    ),
    make(
      "ul",
      { class: "lessons", "aria-label": _("Faces that were learnt") },
      lessons.map(lessonOf),
    ),
    row(
      button(_("Teach my dice"), teachMyDice),
      lessons.length > 1 && button(_("Forget all"), forgetAll),
    ),
  );
}
