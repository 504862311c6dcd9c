"""The short report that ends the bench test, for pasting into a bug report."""

import platform
import re
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path

from farkle_pi.box.gpio import header_chip
from farkle_pi.box.sound.voice import sound_device
from farkle_pi.doctor.results import Result, Verdict
from farkle_pi.settings.settings import Settings

QUOTED_IN_FULL = ("system", "libraries", "camera")


def without_urls(text: str) -> str:
    """The text with all but the scheme of any URL hidden, since any part may hold a password."""
    return re.sub(r"://(.*@)?\S*", "://(hidden)", text)


def _operating_system() -> str:
    try:
        name = platform.freedesktop_os_release()["PRETTY_NAME"]
    except OSError:  # Only Linux has that file.
        name = platform.system()
    return f"{name}, kernel {platform.release()}"


def _wiring(settings: Settings) -> str:
    panel = f"{settings.panel} on {settings.bus}" if settings.has_panel else "none"
    speaker = sound_device(settings.speaker) or "default"
    return f"board {settings.board}, panel {panel}, speaker {speaker}, gpiochip{header_chip()}"


def _lines(results: Sequence[Result], settings: Settings) -> Iterator[str]:
    yield f"farkle-pi {version('farkle-pi')} on {_operating_system()}"
    passed = [result for result in results if result.verdict is Verdict.OK]
    yield from (result.found for result in passed if result.check in QUOTED_IN_FULL)
    yield _wiring(settings)
    for verdict in (Verdict.FAILED, Verdict.WARNING):
        for result in results:
            if result.verdict is verdict:
                yield f"{verdict.upper()} {result.check}: {result.found}"
    for verdict, title in ((Verdict.OK, "ok"), (Verdict.SKIPPED, "not tried")):
        checks = [result.check for result in results if result.verdict is verdict]
        if checks:
            yield f"{title}: {', '.join(checks)}"


def bench_report(results: Sequence[Result], settings: Settings) -> str:
    """The versions, the wiring and every failure. It names no player, login or password."""
    report = "\n".join(_lines(results, settings))
    home = Path.home()
    return report.replace(f"{home}/", "~/") if home.name else report
