// The settings of the box itself.

import { useThisPhone } from "../camera/banner.js";
import { cameraCode } from "../camera/codes.js";
import { isFilming } from "../camera/viewfinder.js";
import { chooseCamera, whichCamera } from "../camera/which.js";
import { card, dropDown, help, labelled, toggle } from "../shared/controls.js";
import { make } from "../shared/dom.js";
import { order } from "../shared/orders.js";
import { outlineCard } from "./outline.js";
import { refreshSetup } from "./settings.js";

/** @import { Order, Setup, State } from "../types.js" */

const VOLUMES = ["Off", "Quiet", "Medium", "Loud"];

/** @param {Order} what */
const change = (what) => order(what).then(refreshSetup);

/** @type {(key: string) => (value: unknown) => unknown} */
const prefer = (key) => (value) => change({ do: "prefer", key, value });

/** @param {State} state */
function cameraCard({ turn }) {
  const camera = whichCamera();
  if (!camera || !camera.name) return null;
  const { name, fault, choices, link, needs_a_phone: needsPhone } = camera;
  const list = dropDown(choices, choices.indexOf(name), (index) => chooseCamera(choices[index]));
  return card(
    "Camera",
    choices.length ? labelled("Pictures come from", list) : make("p", {}, name),
    fault && help(fault),
    link && cameraCode(link),
    (needsPhone || turn.by_hand) && !link && !isFilming() && useThisPhone(),
  );
}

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
      labelled("Confirm each throw", confirm, "Throwing again counts only after a tap on Throw"),
      labelled("The box's beeps", dropDown(VOLUMES, settings.volume, prefer("volume"))),
      labelled("The box's voice", dropDown(VOLUMES, settings.voice, prefer("voice"))),
    ),
    cameraCard(state),
    outlineCard(settings.outline),
  ];
}
