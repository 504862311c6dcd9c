// A question of the referee's, which stands in the Play view until somebody answers it.

import { button } from "../shared/controls.js";
import { PLAIN_FACES, drawDie } from "../shared/dice.js";
import { make } from "../shared/dom.js";
import { closeUp } from "../shared/picture.js";
import { withShortNames, withWholeThrows } from "../shared/words.js";
import { answer, mayPlay } from "./actions.js";

/** @import { Question, State } from "../types.js" */

/** @type {(state: State, question: Question) => HTMLElement} */
export function questionOf(state, question) {
  const { board } = state;
  const text = withShortNames(question.text, board);
  const die = closeUp(question);
  const buttons = question.answers.map(({ label }, index) => {
    // Under the picture of a die, the first answers are the faces in their order.
    const face = die && PLAIN_FACES[index];
    const content = face ? drawDie({ face }) : withWholeThrows(withShortNames(label, board));
    return button(content, () => answer(state, index), {
      class: face ? "face" : "",
      enabled: mayPlay(state),
      "aria-label": label,
    });
  });
  return make(
    "div",
    {
      class: ["question", die && "about-a-die"],
      role: "group",
      "aria-label": text,
      "data-key": JSON.stringify([text, question.die]),
    },
    make("h3", {}, withWholeThrows(text)),
    die,
    make("div", { class: "answers" }, buttons),
  );
}
