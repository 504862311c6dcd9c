// Tunes and speech on this device. Both are off until somebody switches them on.

import { redraw } from "./box.js";
import { help, iconButton, labelled, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";
import { language } from "./language.js";
import { showNotice } from "./messages.js";
import { recall, remember } from "./storage.js";
import { _ } from "./words.js";

/** @typedef {"tunes" | "speech"} Kind */

const VOLUME = 0.18;
const FADE = 0.01; // seconds, so that a note does not click

/** @param {Kind} kind */
function wasSwitchedOn(kind) {
  // A kiosk has nobody to tap a switch, so its address can say ?tunes or ?speech.
  return new URLSearchParams(location.search).has(kind) || recall("localStorage", kind) === "on";
}

const isOn = { tunes: wasSwitchedOn("tunes"), speech: wasSwitchedOn("speech") };
/** @type {AudioContext | null} */
let audio = null;
let tunesEndAt = 0;
let hasSpoken = false;

function startAudio() {
  if (!audio && window.AudioContext) {
    audio = new AudioContext();
    audio.onstatechange = redraw;
  }
  if (audio && audio.state !== "running") audio.resume().catch(console.warn);
}

/**
 * Play a tune after any that are still playing, if tunes are on.
 * @param {[number, number][]} tune Notes, as hertz and seconds. 0 Hz is a rest.
 */
export function playTune(tune) {
  if (!isOn.tunes || !audio || audio.state !== "running") return;
  let start = Math.max(audio.currentTime, tunesEndAt);
  for (const [hertz, seconds] of tune) {
    if (hertz) {
      const oscillator = audio.createOscillator();
      const envelope = audio.createGain();
      oscillator.type = "triangle";
      oscillator.frequency.value = hertz;
      envelope.gain.setValueAtTime(0, start);
      envelope.gain.linearRampToValueAtTime(VOLUME, start + FADE);
      envelope.gain.linearRampToValueAtTime(0, start + seconds + FADE);
      oscillator.connect(envelope).connect(audio.destination);
      oscillator.start(start);
      oscillator.stop(start + seconds + FADE);
    }
    start += seconds;
  }
  tunesEndAt = start;
}

/**
 * Say these words in place of any others, if speech is on.
 * @param {string} words
 */
export function speak(words) {
  if (!isOn.speech || !window.speechSynthesis) return;
  const utterance = new SpeechSynthesisUtterance(words);
  utterance.lang = language.code;
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

/**
 * Show and say the last throw again.
 * @param {import("../types.js").State} state
 */
export function repeatThrow({ said }) {
  const words = said.throw || _("Nothing has been thrown yet.");
  showNotice(words);
  speak(words);
}

/** Browsers allow sound only from the first tap or key on, so start it then. */
export function startSoundAtFirstTap() {
  const start = () => {
    if (isOn.tunes) startAudio();
    if (isOn.speech && !hasSpoken) speak("");
    hasSpoken = isOn.speech;
  };
  if (isOn.tunes) startAudio();
  document.addEventListener("click", start);
  document.addEventListener("keydown", start);
}

/** @type {(kind: Kind, on: boolean) => void} */
function setOn(kind, on) {
  isOn[kind] = on;
  if (on && kind === "tunes") startAudio();
  if (on && kind === "speech") speak(_("Speech is on"));
  if (!on && kind === "speech" && window.speechSynthesis) speechSynthesis.cancel();
  redraw();
  remember("localStorage", kind, on ? "on" : "off");
}

function openSoundDialog() {
  openDialog({
    title: _("Sound on this device"),
    content: () => [
      labelled(
        _("Sounds"),
        toggle(isOn.tunes, (on) => setOn("tunes", on)),
        _("A tune for each throw, bank and farkle"),
      ),
      labelled(
        _("Speech"),
        toggle(isOn.speech, (on) => setOn("speech", on)),
        _("A voice reads out the dice and the scores"),
      ),
      help(_("Every other device has its own switches.")),
    ],
  });
}

/** The button that opens the switches. While the browser waits for a tap, it asks for one. */
export function soundButton() {
  if (isOn.tunes && audio && audio.state !== "running") {
    return iconButton("muted", _("Sound on"), startAudio, { class: "square primary" });
  }
  return iconButton(isOn.tunes || isOn.speech ? "sound" : "muted", _("Sound"), openSoundDialog);
}
