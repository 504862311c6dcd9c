// The live picture, with the dice marked, the outline drawn, and advice on the view.

import { button } from "../shared/controls.js";
import { byId, make, render } from "../shared/dom.js";
import { order } from "../shared/orders.js";
import { keepAwake } from "./awake.js";
import { Sender } from "./sender.js";

/** @import { SeenDie, Sight } from "./sender.js" */

const AIMING_TIP = "Prop the phone about 30 cm above the table, looking down.";
const SLEEP_TIP = "This phone may lock by itself. Turn off its auto-lock for now.";

const shown = {
  /** @type {Sight | null} */
  sight: null,
  size: [1, 1],
  trouble: "",
  needsTap: false,
  staysAwake: true,
};

/** @param {SeenDie} die */
function mark({ face, x, y, size, sure }) {
  const look = sure ? "mark" : "mark unsure";
  // The picture is small on a phone, so a label never gets smaller than this share of it.
  const letters = Math.max(0.8 * size, Math.max(...shown.size) / 24);
  const place = { x: x + 0.6 * size, y: y - 0.6 * size, "font-size": letters };
  return [
    make("circle", { class: look, cx: x, cy: y, r: 0.8 * size }),
    make("text", { class: look, ...place }, sure ? face : `${face}?`),
  ];
}

/** @param {Sight} sight */
function drawing({ dice, outline }) {
  const [width, height] = shown.size;
  const outside = `M0 0H${width}V${height}H0Z M${outline.join("L")}Z`;
  return make(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    outline.length > 0 && make("path", { class: "outside", d: outside }),
    ...dice.map(mark),
  );
}

/** @param {Sender} sender */
function draw(sender) {
  const { sight, trouble, needsTap, staysAwake } = shown;
  const look = trouble || !sight ? "trouble" : sight.verdict;
  const hasOutline = sight && sight.outline.length > 0;
  const readWholeView = () => order({ do: "outline", corners: [] });
  render(
    byId("over-video"),
    sight && drawing(sight),
    make(
      "p",
      { id: "coach", class: ["coach", look], role: "status" },
      sight ? sight.advice : trouble,
    ),
    make(
      "div",
      { class: "under" },
      needsTap && button("Try again", () => sender.start(), { class: "primary" }),
      hasOutline && button("Drop the outline", readWholeView),
      sight && make("p", { class: "aiming-tip" }, AIMING_TIP),
      !staysAwake && make("p", {}, SLEEP_TIP),
    ),
  );
}

/** Show the viewfinder, and start to send its pictures. */
export function startViewfinder() {
  const video = /** @type {HTMLVideoElement} */ (byId("video"));
  /** @param {Partial<typeof shown>} changes */
  const update = (changes) => {
    Object.assign(shown, changes);
    draw(sender);
  };
  const sender = new Sender(video, {
    onSight: (sight, ...size) => update({ sight, size, trouble: "", needsTap: false }),
    onTrouble: (trouble, needsTap) => update({ sight: null, trouble, needsTap }),
  });
  byId("viewfinder").hidden = false;
  keepAwake((staysAwake) => update({ staysAwake }));
  sender.start();
}
