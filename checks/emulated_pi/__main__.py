"""Installs and plays Farkle Pi on an emulated Pi: python -m checks.emulated_pi [FOLDER]

It needs an x86 Debian, and 6 GB in FOLDER, which keeps what was built for the next run.
"""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from checks.emulated_pi.box import Box
from checks.emulated_pi.guest import CheckError, Guest
from checks.emulated_pi.scenario import STEPS


def main() -> None:
    """Exit with status 0 only if every step holds."""
    folder = Path(sys.argv[1]).absolute() if sys.argv[1:] else user_cache_path("farkle-pi-emulated")
    if subprocess.run([Path(__file__).with_name("build.sh"), folder]).returncode:
        sys.exit("FAILED to build")
    guest = Guest(folder)
    box = Box(guest)
    box.show_the_camera(None)
    try:
        guest.power_on()
        for step in STEPS:
            print(f"-- {step.__name__.replace('_', ' ').capitalize()}", flush=True)
            step(box)
    except CheckError as error:
        with suppress(CheckError):
            print(box.log())
            box.panel().save(folder / "panel.png")
        sys.exit(f"FAILED: {error}")
    finally:
        guest.cut_power()
    print("PASSED")


main()
