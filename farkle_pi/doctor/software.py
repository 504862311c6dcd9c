"""Python, and the compiled libraries that must agree with one another."""

import platform
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version

from farkle_pi.doctor.advice import REINSTALL
from farkle_pi.doctor.results import Result, failed, ok

LIBRARIES = {"numpy": "numpy", "cv2": "OpenCV", "PIL": "Pillow"}


def check_software(pi: str | None) -> Iterator[Result]:
    bits = 64 if sys.maxsize > 2**32 else 32
    found = f"{pi or platform.system()}, {bits}-bit Python {platform.python_version()}"
    if bits == 64:
        yield ok("system", found)
    else:
        yield failed("system", found, "Start again from the 64-bit Raspberry Pi OS")
    yield _libraries(LIBRARIES | ({"picamera2": "picamera2"} if pi else {}))


def _libraries(names: dict[str, str]) -> Result:
    found = []
    for module, name in names.items():
        try:
            loaded = import_module(module)
        except Exception as error:  # one built for another numpy raises all sorts
            advice = f"{REINSTALL}. Do not upgrade numpy with pip on a Pi: picamera2 needs apt's"
            return failed("libraries", f"{name} cannot be loaded: {error}", advice)
        try:
            found.append(f"{name} {getattr(loaded, '__version__', None) or version(module)}")
        except PackageNotFoundError:
            found.append(name)
    return ok("libraries", ", ".join(found))
