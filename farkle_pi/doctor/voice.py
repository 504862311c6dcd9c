"""Checks the voice, which a box can do without."""

import shutil

from farkle_pi.doctor.advice import GET_A_VOICE
from farkle_pi.doctor.results import Result, ok, skipped, warning
from farkle_pi.faults import Device


def check_voice(turned_on: bool, reported_fault: str | None) -> Result:
    """Look for espeak-ng, and pass on any fault that the service reports."""
    if not shutil.which("espeak-ng"):
        found = "There is no espeak-ng on the PATH"
        if turned_on:
            return warning(Device.VOICE, f"{found}, so the box cannot speak", GET_A_VOICE)
        return skipped(Device.VOICE, f"It is turned off. {found}", GET_A_VOICE)
    if reported_fault:
        return warning(Device.VOICE, reported_fault, GET_A_VOICE)
    off = "" if turned_on else ", and the voice is turned off"
    return ok(Device.VOICE, f"espeak-ng is installed{off}")
