"""Checks Python, and the compiled libraries that must agree with one another."""

import logging
import platform
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version

from farkle_pi.doctor.advice import REINSTALL
from farkle_pi.doctor.results import Result, Verdict, failed, ok

LIBRARIES = {"numpy": "numpy", "cv2": "OpenCV", "PIL": "Pillow"}  # By module.

log = logging.getLogger(__name__)


def check_software(pi_model: str | None) -> Iterator[Result]:
    """Check that Python is 64-bit, and that the libraries load."""
    bits = 64 if sys.maxsize > 2**32 else 32
    found = f"{pi_model or platform.system()}, {bits}-bit Python {platform.python_version()}"
    if bits == 64:
        yield ok("system", found)
    else:
        yield failed("system", found, "Start again from the 64-bit Raspberry Pi OS")
    pi_libraries = {"picamera2": "picamera2"} if pi_model else {}
    yield _check_libraries(LIBRARIES | pi_libraries)


def can_read_pictures(software: Iterable[Result]) -> bool:
    """Whether numpy and OpenCV loaded, going by the results of `check_software`."""
    return not any(
        result.verdict is Verdict.FAILED and result.found.startswith(("numpy", "OpenCV"))
        for result in software
    )


def _check_libraries(names: dict[str, str]) -> Result:
    found = []
    for module, name in names.items():
        try:
            loaded = import_module(module)
        except Exception as error:  # One that was built for another numpy raises all kinds.
            log.info("%s cannot be loaded", name, exc_info=True)
            advice = f"{REINSTALL}. Do not upgrade numpy with pip on a Pi: picamera2 needs apt's"
            return failed("libraries", f"{name} cannot be loaded: {error}", advice)
        try:
            found.append(f"{name} {getattr(loaded, '__version__', None) or version(module)}")
        except PackageNotFoundError:  # apt's packages do not all state a version.
            found.append(name)
    return ok("libraries", ", ".join(found))
