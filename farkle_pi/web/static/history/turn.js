// The dialogs about one turn of a score sheet: what was thrown, and putting its points right.

import { isOnline, isTable, redraw } from "../shared/box.js";
import { button, form, help } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { dieOf, drawDie } from "../shared/dice.js";
import { fieldOf, make } from "../shared/dom.js";
import { showError } from "../shared/messages.js";
import { order } from "../shared/orders.js";
import { _, number, sentenceOf, shortened, titled, ungrouped } from "../shared/words.js";
import { inPlay } from "./fetched.js";

/** @import { Sheet, SheetThrow, SheetTurn } from "./sheet.js" */

/** @type {Set<string>} The pictures that have been deleted to make room. */
const gone = new Set();

/** @param {string} name */
function pictureOf(name) {
  if (gone.has(name)) return help(_("The picture is no longer kept."));
  const onerror = () => {
    if (isOnline()) gone.add(name);
    redraw();
  };
  const alt = _("The dice, as the camera saw them");
  return make("img", { src: `/api/pictures/${encodeURIComponent(name)}`, alt, onerror });
}

/** @type {(thrown: SheetThrow, isLast: boolean, ending: string) => string} */
function keepOf({ keep, called, worth, farkle }, isLast, ending) {
  if (farkle) return _("Farkle");
  if (keep.length)
    return called ? titled(called, number(worth)) : _("Kept for {points:,}", { points: worth });
  if (isLast && ending === "won") return _("This throw wins the game.");
  return _("Nothing was kept.");
}

/** @type {(thrown: SheetThrow, isLast: boolean, ending: string) => Element} */
function throwOf(thrown, isLast, ending) {
  const toMark = [...thrown.keep];
  const dice = thrown.faces.map((face) => {
    const place = toMark.indexOf(face);
    if (place >= 0) toMark.splice(place, 1);
    return drawDie({ ...dieOf(face), kept: place >= 0 });
  });
  return make(
    "li",
    {},
    make("div", { class: "small-dice" }, dice),
    make("p", {}, keepOf(thrown, isLast, ending)),
    thrown.picture && pictureOf(thrown.picture),
  );
}

/** @param {SheetTurn} turn */
function resultOf({ seat, player, receiver, ending, points, was }) {
  if (!was.length) return sentenceOf({ seat, name: player, receiver, ending, points });
  return _("Put right from {was:,} to {points:,}.", { was: was[was.length - 1], points });
}

/** @type {(sheet: Sheet | null, turn: number) => SheetTurn | undefined} */
const turnIn = (sheet, turn) => (sheet ? sheet.turns[turn - 1] : undefined);

/** @type {(latest: () => Sheet | null, turn: SheetTurn, done: () => void) => void} */
function openCorrection(latest, turn, done) {
  let text = "";
  /** @param {Event} event */
  const oninput = (event) => void (text = fieldOf(event).value);
  async function submit() {
    const figures = ungrouped(text);
    if (!/^-?\d{1,7}$/.test(figures))
      return showError(_("Type the points as a number, such as 350."));
    if (!(await order({ do: "correct", turn: turn.number, points: Number(figures) }))) return;
    dialog.close();
    done();
  }
  const field = () =>
    make("input", { inputmode: "numeric", value: text, autofocus: true, oninput });
  const dialog = openDialog({
    title: _("Put round {round} right for {name}", {
      round: turn.round,
      name: shortened(turn.player),
    }),
    botsWait: true,
    // The number must not come to mean another turn, after an undo or in another game.
    about: () => inPlay().game,
    content: (self) => {
      const now = turnIn(latest(), turn.number);
      if (!now || now.move !== turn.move) setTimeout(self.close);
      return [
        form(
          submit,
          help(_("The sheet says {points:,}. Later turns stay as they are.", now || turn)),
          make("label", {}, _("What was the turn worth?"), field()),
          make("button", { class: "primary" }, _("Put it right")),
        ),
      ];
    },
  });
}

/**
 * Show a turn's throws.
 * @param {() => Sheet | null} latest
 * @param {number} number
 */
export function openTurn(latest, number) {
  const first = turnIn(latest(), number);
  if (!first) return;
  const dialog = openDialog({
    title: _("Round {round}: {name}", { round: first.round, name: shortened(first.player) }),
    content: () => {
      const sheet = latest();
      const turn = turnIn(sheet, number);
      if (!sheet || !turn || turn.move !== first.move)
        return [help(_("This turn was taken back."))];
      const { throws, ending } = turn;
      const mayCorrect = isTable() && sheet.game === inPlay().game;
      return [
        make("p", { class: "turn-result" }, resultOf(turn)),
        throws.length
          ? make(
              "ol",
              { class: "throws" },
              throws.map((each, place) => throwOf(each, place === throws.length - 1, ending)),
            )
          : help(_("No dice were counted in this turn.")),
        mayCorrect &&
          button(_("Put this turn right"), () => openCorrection(latest, turn, dialog.close), {
            enabled: isOnline(),
          }),
      ];
    },
  });
}
