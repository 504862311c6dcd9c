// The turn, the scores and the four buttons.

import { box, play, refuse, takeSeat } from "./box.js";
import { $, $$, die, fill, make, number, onSubmit, unseen } from "./dom.js";

const MANY_PLAYERS = 5;

export const moverOf = (board) => board.seats.find((seat) => seat.id === board.mover);

export function whoseTurn(board) {
  const winners = board.seats.filter((seat) => board.winners.includes(seat.id));
  if (!winners.length) return `${moverOf(board).name}'s turn`;
  return `${winners.map((seat) => seat.name).join(" and ")} ${winners.length > 1 ? "win" : "wins"}`;
}

function noteOf(screen, board) {
  if (screen.screen === "banner") return `${screen.headline} ${screen.text}`;
  if (screen.screen === "aiming") return "The camera is being aimed. Any button plays on.";
  if (screen.screen === "listing") return "";
  const note = screen.hinting ? board.hint_text : screen.note;
  return screen.to_lead ? `Need ${number(screen.to_lead)} to lead. ${note}` : note;
}

function showKeeps(keeps, hint, watching) {
  fill($("#keeps"), [keeps, hint?.keep, watching], () =>
    keeps.map((keep) => {
      const advised = `${keep.dice}` === `${hint?.keep}`;
      return make(
        "button",
        {
          "aria-current": keep.highlighted && "true",
          disabled: watching,
          onclick: () => play({ do: "keep", faces: keep.dice }),
        },
        unseen("Keep "),
        keep.dice.join(" "),
        unseen(" for "),
        make("b", {}, number(keep.points)),
        unseen(`, throw ${keep.to_throw}`),
        advised && make("span", { role: "img", "aria-label": "advised" }, " ★"),
      );
    }),
  );
}

function showList(listing, watching) {
  fill($("#list"), [listing, watching], () =>
    (listing?.items ?? []).map((item, index) =>
      make(
        "button",
        {
          "aria-current": index === listing.index && "true",
          disabled: watching,
          onclick: () => play({ do: "choose", index }),
        },
        item,
      ),
    ),
  );
}

function showScores({ seats, mover, winners, rules }) {
  $("#scores").classList.toggle("many", seats.length > MANY_PLAYERS);
  fill($("#scores"), [seats, mover, winners, rules.target], () =>
    seats.map((seat) => {
      const part = seat.bot ? "bot" : seat.box_throws && "remote";
      const tags = [winners.includes(seat.id) && "winner", part].filter(Boolean).join(", ");
      return make(
        "li",
        { "aria-current": (seat.id === mover || winners.includes(seat.id)) && "true" },
        make("span", {}, seat.name, tags && make("span", { class: "small" }, ` ${tags}`)),
        make("b", {}, number(seat.score ?? 0)),
        make("progress", { value: seat.score ?? 0, max: rules.target, "aria-hidden": "true" }),
      );
    }),
  );
}

function showMySeat(seats) {
  const remote = seats.filter((seat) => seat.box_throws && !seat.bot).map((seat) => seat.name);
  $("#who").hidden = !remote.length;
  fill($("#my-seat"), [remote, box.me.seat], () => [
    make("option", { value: "" }, "the whole table"),
    ...remote.map((name) => make("option", { value: name, selected: name === box.me.seat }, name)),
  ]);
}

export function showPlay() {
  const { board, screen, banner, news, conditions } = box.state;
  const listing = screen.screen === "listing" ? screen : null;
  const throwing = screen.screen === "turn";
  $("#turn-title").textContent = listing?.title ?? whoseTurn(board);
  $("#banner").textContent = banner
    ? [banner.alarm && banner.headline, banner.text].filter(Boolean).join(": ")
    : "";
  $("#banner").className = banner?.alarm ? "alarm" : "";
  fill($("#dice"), screen.dice?.length ? screen.dice : (banner?.dice ?? []), (dice) =>
    dice.map(die),
  );
  fill($("#worth"), throwing && screen.bank, (bank) =>
    bank ? [make("b", {}, number(bank)), " this turn"] : [],
  );
  $("#note").textContent = noteOf(screen, board);
  showKeeps(throwing ? board.keeps : [], board.hint, box.me.watch_only);
  showList(listing, box.me.watch_only);
  showScores(board);
  $("#rules").textContent = `Rules: ${board.rules.name}. ${conditions.at(-1)}`;
  fill($("#news"), news, () =>
    news
      .slice(-5)
      .reverse()
      .map((line) => make("li", {}, line)),
  );
  showMySeat(board.seats);
}

export const tap = (button, held = false) => play({ do: "tap", button, held });

for (const button of $$("[data-button]")) {
  // The second click of a double click is a repeat, even if the box has already answered the first.
  button.onclick = (event) => {
    const repeat = event.detail > 1 && ["ROLL", "BANK"].includes(button.dataset.button);
    if (!repeat) tap(button.dataset.button, "held" in button.dataset);
  };
}
$("#my-seat").onchange = (event) => takeSeat(event.target.value || null);
onSubmit("#typed", async (form) => {
  const words =
    $("#typed-dice")
      .value.toLowerCase()
      .match(/\dr?|[^\s,]/g) ?? [];
  if (!words.every((word) => /^[1-6]r?$/.test(word)))
    return refuse("A die is 1 to 6, or like 5r if red");
  const faces = words.map((word) => (/^\d$/.test(word) ? Number(word) : word));
  if (await play({ do: "dice", faces })) form.reset();
});
