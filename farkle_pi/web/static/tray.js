// The picture of the last throw, where a tap fixes a die, and the demo's simulated tray.

import { box, call, order } from "./box.js";
import { $, die, fill, make, placed, unseen } from "./dom.js";

const LOOK_EVERY = 200;

function offerFix(index) {
  const { board, step } = box.state;
  const fix = (...face) => {
    const faces = board.marks.map((mark) => mark.face);
    faces.splice(index, 1, ...face);
    $("#fix").close();
    order({ do: "fix", faces }, step);
  };
  const choices = (board.rules.red_faces ? [false, true] : [false]).flatMap((red) =>
    [1, 2, 3, 4, 5, 6].map((face) =>
      make("button", { onclick: () => fix(red ? `${face}r` : face) }, die({ face, red })),
    ),
  );
  $("#fix-faces").replaceChildren(...choices);
  $("#no-die").onclick = () => fix();
  $("#fix").showModal();
}

export function showTray() {
  const { picture, marks } = box.state.board;
  const image = $("#tray img");
  $("#tray").hidden = !picture;
  if (!picture) return image.removeAttribute("src");
  // Pictures are numbered afresh after a restart, so the dice are part of the address.
  const address = `api/pictures/${picture}?${marks[0].x}`;
  if (image.getAttribute("src") !== address) image.src = address;
  const { naturalWidth: width, naturalHeight: height } = image;
  const fixable = !box.me.watch_only && !box.me.seat;
  fill($("#tray .marks"), [image.complete && width ? marks : [], fixable], ([shown]) =>
    shown.map((mark, index) =>
      make(
        "button",
        {
          class: !mark.sure && "unsure",
          style: {
            ...placed(mark.x / width, mark.y / height),
            width: `${(150 * mark.size) / width}%`,
          },
          disabled: !fixable,
          onclick: () => offerFix(index),
        },
        unseen(`Fix the ${mark.sure ? "" : "unsure "}`),
        make("b", {}, `${mark.face}${mark.sure ? "" : "?"}`),
      ),
    ),
  );
}

let following = false;

export async function followSimulatedTray() {
  const wanted = () => box.me?.demo && !box.me.watch_only && !box.me.seat;
  $("#simulated").hidden = !wanted();
  if (following) return;
  for (following = true; wanted(); await new Promise((wake) => setTimeout(wake, LOOK_EVERY))) {
    if (document.hidden || $("#play").hidden) continue;
    const dice = await fetch("api/tray")
      .then((response) => response.json())
      .catch(() => null);
    if (!Array.isArray(dice)) continue;
    const image = $("#simulated img");
    // Dice are still rolling when they are first listed, so the picture is taken a few more times.
    if ($("#simulated .marks").shown !== JSON.stringify(dice) || !image.naturalWidth)
      image.takes = 4;
    if (image.takes-- > 0) image.src = `api/live.jpg?${Date.now()}`;
    fill($("#simulated .marks"), dice, () =>
      dice.map(([face, x, y]) =>
        make("button", {
          style: placed(x, y),
          "aria-label": `Take out the ${face}`,
          onclick: () => call("tray", { at: [x, y] }),
        }),
      ),
    );
  }
  following = false;
}

$("#tray img").onload = () => box.state && showTray();
$("#throw").onclick = () => call("tray", {});
