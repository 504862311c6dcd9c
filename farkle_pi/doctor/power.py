"""Checks the Pi for under-voltage, which shows up as lost frames and damaged cards."""

import logging
import re
import subprocess
from pathlib import Path

from farkle_pi.doctor.results import Result, failed, ok, warning

SENSORS = Path("/sys/class/hwmon")
# The bits of `vcgencmd get_throttled`.
LOW_NOW = 0x1
SLOWED_NOW = 0xE
LOW_SINCE_BOOT = 0x10000
SUPPLY = "Use the official supply for this Pi, and give the lamp a supply of its own"

log = logging.getLogger(__name__)


def _flags_from_firmware() -> int | None:
    try:
        ran = subprocess.run(["vcgencmd", "get_throttled"], capture_output=True, timeout=5)
    except (OSError, subprocess.TimeoutExpired):
        log.info("vcgencmd did not answer", exc_info=True)
        return None
    found = re.search(rb"throttled=(0x[0-9a-fA-F]+)", ran.stdout)
    return int(found[1], 16) if found else None


def _flags_from_kernel() -> int | None:
    for sensor in SENSORS.glob("hwmon*"):
        try:
            if (sensor / "name").read_text().strip() == "rpi_volt":
                alarm = int((sensor / "in0_lcrit_alarm").read_text())
                return LOW_NOW if alarm else 0
        except (OSError, ValueError):
            log.info("%s cannot be read", sensor, exc_info=True)
    return None


def check_power() -> Result:
    """Ask the firmware, or else the kernel, whether the voltage is low or the Pi is hot."""
    flags = _flags_from_firmware()
    if flags is None:
        flags = _flags_from_kernel()
    if flags is None:
        advice = "Try vcgencmd get_throttled, which needs `id` to list video"
        return warning("power", "Neither vcgencmd nor the kernel gives the voltage", advice)
    if flags & LOW_NOW:
        return failed("power", "The voltage is too low", SUPPLY)
    if flags & LOW_SINCE_BOOT:
        return warning("power", "The voltage has been too low since the Pi started", SUPPLY)
    if flags & SLOWED_NOW:
        return warning("power", "The Pi is slowed by heat", "Give it air, or a heat sink")
    return ok("power", "No under-voltage is reported")
