"""Checks the voice and the speaker, which a box can do without."""

import logging
import shutil
import time

from farkle_pi.box.sound.voice import voice
from farkle_pi.doctor.advice import CHECK_THE_SPEAKER, GET_A_VOICE
from farkle_pi.doctor.builder import Builder
from farkle_pi.doctor.results import Result, failed, ok, skipped, warning
from farkle_pi.settings.settings import Settings
from farkle_pi.support.errors import DeviceError
from farkle_pi.support.faults import Device

WORDS = "Hot dice"
USUAL_VOLUME = 2
SPEAKS_WITHIN = 15.0  # seconds

log = logging.getLogger(__name__)


def check_voice(turned_on: bool, reported_fault: str | None) -> Result:
    """Look for espeak-ng, and pass on any fault that the service reports."""
    if not shutil.which("espeak-ng"):
        found = "There is no espeak-ng on the PATH"
        if turned_on:
            return warning(Device.VOICE, f"{found}, so the box cannot speak", GET_A_VOICE)
        return skipped(Device.VOICE, f"It is turned off. {found}", GET_A_VOICE)
    if reported_fault:
        return warning(Device.VOICE, reported_fault, CHECK_THE_SPEAKER)
    off = "" if turned_on else ", and the voice is turned off"
    return ok(Device.VOICE, f"espeak-ng is installed{off}")


def check_speaker(builder: Builder, settings: Settings) -> Result:
    """Speak two words, even if the voice is turned off, and ask whether they were heard."""
    if not shutil.which("espeak-ng"):
        return skipped("speaker", "It needs espeak-ng")

    def speak() -> None:
        deadline = time.monotonic() + SPEAKS_WITHIN
        with voice() as speaker:
            speaker.say(WORDS, settings.voice or USUAL_VOLUME, settings.speaker)
            while not speaker.finished():
                if time.monotonic() > deadline:
                    raise DeviceError("The speaker took the sound, and never finished with it")
                time.sleep(0.05)

    try:
        speak()
        question = f'Did the speaker say "{WORDS}"?'
        return builder.judge("speaker", question, CHECK_THE_SPEAKER, again=speak)
    except (DeviceError, OSError) as error:
        log.info("The speaker failed", exc_info=True)
        if settings.voice:
            return failed("speaker", str(error), CHECK_THE_SPEAKER)
        return warning(
            "speaker", str(error), f"The box needs none. If it has one: {CHECK_THE_SPEAKER}"
        )
