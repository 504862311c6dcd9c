// The settings of the box itself.

import { card, dropDown, labelled, toggle } from "../shared/controls.js";
import { order } from "../shared/orders.js";
import { cameraCard } from "./camera.js";
import { outlineCard } from "./outline.js";
import { refreshSetup } from "./settings.js";

/** @import { Order, Setup, State } from "../types.js" */

const VOLUMES = ["Off", "Quiet", "Medium", "Loud"];

/** @param {Order} what */
const change = (what) => order(what).then(refreshSetup);

/** @type {(key: string) => (value: unknown) => unknown} */
const prefer = (key) => (value) => change({ do: "prefer", key, value });

/** @type {(state: State, setup: Setup) => (HTMLElement | null)[]} */
export function boxTab(state, { settings }) {
  const confirm = toggle(settings.confirm, (on) => change({ do: "confirm", on }));
  return [
    card(
      "Help and sound",
      labelled(
        "Hints",
        toggle(settings.hints, prefer("hints")),
        "Show the best thing to do with each throw",
      ),
      labelled(
        "Need ROLL to throw",
        confirm,
        "Throwing again counts only after ROLL, or Throw on the page",
      ),
      labelled("The box's beeps", dropDown(VOLUMES, settings.volume, prefer("volume"))),
      labelled("The box's voice", dropDown(VOLUMES, settings.voice, prefer("voice"))),
    ),
    cameraCard(),
    outlineCard(settings.outline),
  ];
}
