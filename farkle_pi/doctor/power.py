"""Under-voltage, which shows up as lost frames and damaged cards."""

import re
import subprocess
from contextlib import suppress
from pathlib import Path

from farkle_pi.doctor.results import Result, failed, ok, warning

SENSORS = Path("/sys/class/hwmon")
LOW_NOW, SLOWED_NOW, LOW_SINCE_BOOT = 0x1, 0xE, 0x10000  # bits of get_throttled
SUPPLY = "Use the official supply for this Pi, and give the lamp a supply of its own"


def _from_firmware() -> int | None:
    try:
        ran = subprocess.run(["vcgencmd", "get_throttled"], capture_output=True, timeout=5)
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = re.search(rb"throttled=(0x[0-9a-fA-F]+)", ran.stdout)
    return int(found[1], 16) if found else None


def _from_kernel() -> int | None:
    for sensor in SENSORS.glob("hwmon*"):
        with suppress(OSError, ValueError):
            if (sensor / "name").read_text().strip() == "rpi_volt":
                return LOW_NOW * int((sensor / "in0_lcrit_alarm").read_text())
    return None


def check_power() -> Result:
    if (flags := _from_firmware()) is None and (flags := _from_kernel()) is None:
        advice = "Try vcgencmd get_throttled, which needs `id` to list video"
        return warning("power", "Neither vcgencmd nor the kernel gives the voltage", advice)
    if flags & LOW_NOW:
        return failed("power", "The voltage is too low", SUPPLY)
    if flags & LOW_SINCE_BOOT:
        return warning("power", "The voltage has been too low since the Pi started", SUPPLY)
    if flags & SLOWED_NOW:
        return warning("power", "The Pi is slowed by heat", "Give it air, or a heat sink")
    return ok("power", "No under-voltage is reported")
