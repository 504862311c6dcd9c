// The tray's outline, on the live picture.

import { order } from "./box.js";
import { $, make, placed } from "./dom.js";

const LOOK_EVERY = 1000;
const INSET = [
  [0.1, 0.1],
  [0.9, 0.1],
  [0.9, 0.9],
  [0.1, 0.9],
];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const image = $("#outline img");
let corners = []; // as shares of the picture
let saved = []; // in pixels, until a picture says how large it is
let nextLook;

const drawEdges = () => $("#outline polygon").setAttribute("points", corners.join(" "));

function handle(corner, index) {
  const moveTo = (...place) => {
    corners[index] = place.map((share) => Math.min(1, Math.max(0, share)));
    Object.assign(button.style, placed(...corners[index]));
    drawEdges();
  };
  const button = make("button", {
    style: placed(...corner),
    "aria-label": `Corner ${index + 1}`,
    onpointerdown: (event) => button.setPointerCapture(event.pointerId),
    onpointermove(event) {
      if (!button.hasPointerCapture(event.pointerId)) return;
      const { left, top, width, height } = image.getBoundingClientRect();
      moveTo((event.clientX - left) / width, (event.clientY - top) / height);
    },
    onkeydown(event) {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      moveTo(...corners[index].map((share, axis) => share + ARROWS[event.key][axis] / 100));
    },
  });
  return button;
}

function look() {
  clearTimeout(nextLook);
  if (!$("#setup").hidden) image.src = `api/live.jpg?${Date.now()}`;
}

image.onload = image.onerror = () => {
  const { naturalWidth: width, naturalHeight: height } = image;
  $("#outline .picture").hidden = $("#set-outline").hidden = !width;
  $("#no-picture").hidden = Boolean(width);
  if (width && saved) {
    corners = saved.length ? saved.map(([x, y]) => [x / width, y / height]) : [...INSET];
    saved = null;
    $("#outline .marks").replaceChildren(...corners.map(handle));
    drawEdges();
  }
  nextLook = setTimeout(look, LOOK_EVERY);
};

export function showOutline(outline) {
  saved = outline;
  look();
}

$("#set-outline").onclick = () => {
  const pixels = corners.map(([x, y]) =>
    [x * image.naturalWidth, y * image.naturalHeight].map(Math.round),
  );
  order({ do: "outline", corners: pixels });
};
$("#whole-view").onclick = () => order({ do: "outline", corners: [] }).then(() => showOutline([]));
