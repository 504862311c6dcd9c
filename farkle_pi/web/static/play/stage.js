// The green part of the Play view: the turn, its dice, and a note or a question.

import { isTable } from "../shared/box.js";
import { button } from "../shared/controls.js";
import { describe } from "../shared/dice.js";
import { heardAs, make } from "../shared/dom.js";
import { standings } from "../shared/scores.js";
import { diceOnTable, keptDice, lastFarkle, turnHeading } from "../shared/turn.js";
import { _, faceName, meaning, number } from "../shared/words.js";
import { mayChooseKeep } from "./actions.js";
import { chooseKeep, diceWithKeep, tapDie } from "./keep.js";
import { matchChooser, playMatchOf } from "./match.js";
import { note } from "./note.js";
import { questionOf } from "./question.js";

/** @import { State } from "../types.js" */

/** @param {State} state */
function tappableDice(state) {
  const dice = diceWithKeep(state);
  const canChoose = mayChooseKeep(state);
  return diceOnTable(state, dice, (picture, place) => {
    const die = dice[place];
    const label = die ? _("Keep the {face}", { face: describe(die) }) : _("No die");
    // Every place is a button, also with no die in it, so that the focus has somewhere to stay.
    return button(picture, () => tapDie(state, place), {
      enabled: canChoose && Boolean(die),
      "aria-label": label,
      "aria-pressed": String(Boolean(die && die.kept)),
      "data-means": `${label} ${state.turn.move}`,
      tabindex: die ? 0 : -1,
    });
  });
}

/**
 * A button for each legal keep, where the screen has room for them.
 * @param {State} state
 */
function keepButtons(state) {
  const { keeps, hint } = state.board;
  const buttons = keeps.map((keep) => {
    const isAdvised = hint && String(hint.keep) === String(keep.dice);
    const [dice, points] = [keep.dice.map(faceName).join(" "), number(keep.points)];
    const words = dice ? _("Keep {dice} for {points}", { dice, points }) : _("Keep nothing");
    const label = [
      ...heardAs(words, dice || _("Nothing"), " = ", make("b", {}, points)),
      isAdvised &&
        make(
          "span",
          { role: "img", "aria-label": meaning("the keep that the hint gives", "advised") },
          " ★",
        ),
    ];
    return button(label, () => chooseKeep(state, keep, []), {
      enabled: mayChooseKeep(state),
      "aria-pressed": String(keep.highlighted),
      "data-means": `${keep.dice} ${state.turn.move}`,
    });
  });
  return make(
    "div",
    { class: "keeps", role: "group", "aria-label": _("What you can keep") },
    buttons,
  );
}

/** @param {State} state */
function partsOf(state) {
  const { board, turn, tally } = state;
  if (turn.question) {
    const dice = turn.question.die ? [] : [keptDice(state), tappableDice(state)];
    return [...dice, questionOf(state, turn.question)];
  }
  if (board.mover === null) {
    const chooser = isTable() && matchChooser(tally.best_of, playMatchOf);
    return [lastFarkle(state), standings(state), chooser];
  }
  return [keptDice(state), tappableDice(state), keepButtons(state), note(state)];
}

/** @param {State} state */
export function stage(state) {
  const properties = { class: "stage", "aria-label": _("This turn") };
  return make("section", properties, turnHeading(state), partsOf(state));
}
