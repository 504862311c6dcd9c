"""The voice, which a box can do without."""

import shutil

from farkle_pi.doctor.advice import VOICE
from farkle_pi.doctor.results import Result, ok, skipped, warning


def check_voice(turned_on: bool, reported_fault: str | None) -> Result:
    if not shutil.which("espeak-ng"):
        found = "There is no espeak-ng on the PATH"
        if turned_on:
            return warning("voice", f"{found}, so the box cannot speak", VOICE)
        return skipped("voice", f"It is turned off. {found}", VOICE)
    if reported_fault:
        return warning("voice", reported_fault, VOICE)
    off = "" if turned_on else ", and the voice is turned off"
    return ok("voice", f"espeak-ng is installed{off}")
