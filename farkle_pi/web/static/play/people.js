// People come and go: the dialogs for going away and coming back, and for joining late.

import { box, isOnline, redraw } from "../shared/box.js";
import { button, dropDown, form, help } from "../shared/controls.js";
import { confirmed, openDialog } from "../shared/dialog.js";
import { fieldOf, make } from "../shared/dom.js";
import { order } from "../shared/orders.js";
import { _, meaning, number, scoreOf, shortened } from "../shared/words.js";

/** @import { Board, Seat } from "../types.js" */

export const MOST_PLAYERS = 12;
export const LONGEST_NAME = 40;
const SHARES_OF_TARGET = [0.05, 0.1, 0.2, 0.3, 0.5];

/**
 * The scores that a player can start from: 0, and some head starts.
 * @param {number} target
 */
export function headStarts(target) {
  const step = target >= 1000 ? 50 : 1;
  const starts = SHARES_OF_TARGET.map((share) => step * Math.round((share * target) / step));
  return Array.from(new Set([0, ...starts]));
}

/** @param {number} points */
export const startLabel = (points) =>
  points ? _("Head start: {points:,}", { points }) : _("No head start");

/**
 * The score of whoever is doing worst, among those at the table.
 * @type {(board: Board, pointsAreBad: boolean) => number}
 */
function scoreOfTheLast({ seats }, pointsAreBad) {
  const present = seats.filter(({ away }) => !away);
  return (pointsAreBad ? Math.max : Math.min)(...(present.length ? present : seats).map(scoreOf));
}

/** Ask for a newcomer's name, and for the score that they start from. */
export function openNewcomer() {
  if (!box.state) return;
  const { board, turn } = box.state;
  const level = scoreOfTheLast(board, turn.points_are_bad);
  const starts = headStarts(board.rules.target).map((points) => ({
    points,
    label: startLabel(points),
  }));
  if (level)
    starts.splice(1, 0, {
      points: level,
      label: _("Level with the last: {points}", { points: number(level) }),
    });
  let [name, chosen] = ["", 0];

  const field = () =>
    make("input", {
      value: name,
      maxlength: LONGEST_NAME,
      autofocus: true,
      oninput: (/** @type {Event} */ event) => void (name = fieldOf(event).value),
    });
  const list = () =>
    dropDown(
      starts.map(({ label }) => label),
      chosen,
      (index) => (chosen = index),
    );
  openDialog({
    title: _("Add a player to this game"),
    botsWait: true,
    content: (dialog) => [
      form(
        async () => {
          if (await order({ do: "add", name, start: starts[chosen].points })) dialog.close();
        },
        make("label", {}, _("Name"), field()),
        make("label", {}, _("Starts with"), list()),
        help(_("Somebody who left this game gets their own score back.")),
        make("button", { class: "primary" }, _("Add")),
      ),
    ],
  });
}

/**
 * The button that says that a player is away, or back.
 * @param {Seat} seat
 */
export function awayButton({ id, name, away }) {
  const words = away
    ? _("{name} is back", { name: shortened(name) })
    : _("{name} is away", { name: shortened(name) });
  const act = () => order({ do: away ? "back" : "away", seat: id }).then(redraw);
  return button(
    away ? meaning("at the table again", "Back") : meaning("not at the table", "Away"),
    act,
    {
      class: away ? "primary" : "",
      enabled: isOnline(),
      "aria-label": words,
      "data-means": `${id} ${away}`,
    },
  );
}

/**
 * Ask, and then take this player out of the game.
 * @param {Seat} seat
 */
export async function leave({ id, name }) {
  if (
    await confirmed(_("Should {name} leave the game?", { name: shortened(name) }), _("Yes, leave"))
  ) {
    order({ do: "remove", seat: id });
  }
}

/** Show who is at the table. */
export function openPeople() {
  openDialog({
    title: _("Who is here?"),
    botsWait: true,
    about: ({ game }) => game,
    content(dialog) {
      const seats = box.state ? box.state.board.seats : [];
      const add = () => {
        dialog.close();
        openNewcomer();
      };
      return [
        help(_("A player who is away is passed over, and keeps their seat and their score.")),
        ...seats.map((seat) =>
          make(
            "div",
            { class: "setting" },
            make(
              "span",
              {},
              shortened(seat.name),
              make(
                "small",
                {},
                seat.away
                  ? meaning("not at the table", "Away")
                  : meaning("at the table", "Playing"),
              ),
            ),
            awayButton(seat),
          ),
        ),
        button(_("Add a player"), add, { enabled: seats.length < MOST_PLAYERS }),
      ];
    },
  });
}
