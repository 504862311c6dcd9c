// The settings of the box itself.

import { useThisPhone } from "../camera/banner.js";
import { cameraCode } from "../camera/codes.js";
import { isFilming } from "../camera/viewfinder.js";
import { chooseCamera, whichCamera } from "../camera/which.js";
import { card, dropDown, help, labelled, toggle } from "../shared/controls.js";
import { make } from "../shared/dom.js";
import { order } from "../shared/orders.js";
import { backupCard } from "./backup.js";
import { machineCard } from "./machine.js";
import { outlineCard } from "./outline.js";
import { refreshSetup } from "./settings.js";
import { lessonsCard } from "./teach.js";

/** @import { Order, Setup, State } from "../types.js" */

const VOLUMES = ["Off", "Quiet", "Medium", "Loud"];
/** @type {[unknown, string][]} */
const VOICE_FORMS = [
  ["caller", "Short calls"],
  ["full", "Everything, for blind players"],
];
/** @type {[unknown, string][]} In words a minute. */
const VOICE_SPEEDS = [
  [140, "Slow"],
  [200, "Normal"],
  [270, "Fast"],
  [360, "Very fast"],
];

/** @param {Order} what */
const change = (what) => order(what).then(refreshSetup);

/** @type {(key: string) => (value: unknown) => unknown} */
const prefer = (key) => (value) => change({ do: "prefer", key, value });

/**
 * A list of values for a setting. One that was set in the file is offered too.
 * @type {(settings: Record<string, any>, key: string, offered: [unknown, string][]) => HTMLElement}
 */
function choices(settings, key, offered) {
  const now = settings[key];
  /** @type {[unknown, string][]} */
  const all = offered.some(([value]) => value === now) ? offered : [...offered, [now, `${now}`]];
  return dropDown(
    all.map(([, label]) => label),
    all.findIndex(([value]) => value === now),
    (index) => prefer(key)(all[index][0]),
  );
}

/** @param {State} state */
function cameraCard({ turn }) {
  const camera = whichCamera();
  if (!camera || !camera.name) return null;
  const { name, fault, choices: names, link, needs_a_phone: needsPhone } = camera;
  const list = dropDown(names, names.indexOf(name), (index) => chooseCamera(names[index]));
  return card(
    "Camera",
    names.length ? labelled("Pictures come from", list) : make("p", {}, name),
    fault && help(fault),
    link && cameraCode(link),
    (needsPhone || turn.by_hand) && !link && !isFilming() && useThisPhone(),
  );
}

/** @type {(state: State, setup: Setup) => (HTMLElement | null)[]} */
export function boxTab(state, { settings, languages }) {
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
      labelled("What the voice says", choices(settings, "voice_form", VOICE_FORMS)),
      labelled("How fast it speaks", choices(settings, "voice_speed", VOICE_SPEEDS)),
      labelled("Language", choices(state, "language", languages)),
    ),
    cameraCard(state),
    lessonsCard(state),
    outlineCard(settings.outline),
    backupCard(),
    machineCard(),
  ];
}
