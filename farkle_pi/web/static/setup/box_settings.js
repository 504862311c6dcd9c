// The settings of the box itself.

import { useThisPhone } from "../camera/banner.js";
import { cameraCode } from "../camera/codes.js";
import { isFilming } from "../camera/viewfinder.js";
import { chooseCamera, whichCamera } from "../camera/which.js";
import { card, dropDown, help, labelled, toggle } from "../shared/controls.js";
import { make } from "../shared/dom.js";
import { order } from "../shared/orders.js";
import { _, meaning } from "../shared/words.js";
import { backupCard } from "./backup.js";
import { machineCard } from "./machine.js";
import { outlineCard } from "./outline.js";
import { refreshSetup } from "./settings.js";
import { lessonsCard } from "./teach.js";

/** @import { Order, Setup, State } from "../types.js" */

const volumes = () => [
  _("Off"),
  meaning("volume", "Quiet"),
  meaning("volume", "Medium"),
  meaning("volume", "Loud"),
];
/** @type {() => [unknown, string][]} */
const voiceForms = () => [
  ["caller", _("Short calls")],
  ["full", _("Everything, for blind players")],
];
/** @type {() => [unknown, string][]} In words a minute. */
const voiceSpeeds = () => [
  [140, _("Slow")],
  [200, _("Normal")],
  [270, _("Fast")],
  [360, _("Very fast")],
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
    _("Camera"),
    names.length ? labelled(_("Pictures come from"), list) : make("p", {}, name),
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
      _("Help and sound"),
      labelled(
        _("Hints"),
        toggle(settings.hints, prefer("hints")),
        _("Show the best thing to do with each throw"),
      ),
      labelled(
        _("Confirm each throw"),
        confirm,
        _("Throwing again counts only after a tap on Throw"),
      ),
      labelled(_("The box's beeps"), dropDown(volumes(), settings.volume, prefer("volume"))),
      labelled(_("The box's voice"), dropDown(volumes(), settings.voice, prefer("voice"))),
      labelled(_("What the voice says"), choices(settings, "voice_form", voiceForms())),
      labelled(_("How fast it speaks"), choices(settings, "voice_speed", voiceSpeeds())),
      labelled(_("Language"), choices(state, "language", languages)),
    ),
    cameraCard(state),
    lessonsCard(state),
    outlineCard(settings.outline),
    backupCard(),
    machineCard(),
  ];
}
