"""The places that pictures can come from, as `--camera` and the settings name them."""

import os
import sys
from enum import Enum, auto
from pathlib import Path
from typing import TypeAlias

from farkle_pi.camera.stream_url import StreamUrl
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.words import _, joined

Source: TypeAlias = str | int

PI, PHONE, NONE = "pi", "phone", "none"
STREAM_SCHEMES = ("http", "https", "rtsp")
HIGHEST_WEBCAM = 999
WEBCAMS_OFFERED = 4  # where the system does not list them
LINUX_CAMERAS = Path("/sys/class/video4linux")
# A Pi also lists its sensor's port and its video codecs there.
_NOT_WEBCAMS = ("bcm2835", "unicam", "rp1-cfe", "pispbe", "rpivid", "rpi-hevc")


class SourceKind(Enum):
    """How a source is opened."""

    PI = auto()
    PHONE = auto()
    NONE = auto()
    WEBCAM = auto()  # by its number, or by a device path
    STREAM = auto()
    VIDEO = auto()


def kind_of(source: Source) -> SourceKind:
    """Which kind of source this is. Anything that is nothing else is a video file's path."""
    if isinstance(source, int) or source.startswith("/dev/"):
        return SourceKind.WEBCAM
    if source in (PI, PHONE, NONE):
        return SourceKind[source.upper()]
    return SourceKind.STREAM if "://" in source else SourceKind.VIDEO


def source_from(given: str | int | os.PathLike[str], folder: Path = Path()) -> Source:
    """The source that a person wrote, in its usual form. A file's path starts from `folder`."""
    text = str(given).strip()
    if text.lower() in (PI, PHONE, NONE):
        return text.lower()
    if text.isdecimal() and len(text) <= len(str(HIGHEST_WEBCAM)):
        return int(text)
    match kind_of(text):
        case SourceKind.STREAM:
            scheme, rest = text.split("://", 1)
            return f"{scheme.lower()}://{rest}"
        case SourceKind.VIDEO:
            # Path's own expanduser raises for a user who does not exist.
            return str((folder / os.path.expanduser(text)).absolute())  # noqa: PTH111
    return text


def checked_source(given: str | int | os.PathLike[str]) -> Source:
    """As `source_from`, but a source that can never work is refused.

    Raises:
        InvalidInputError: It is a URL of another kind, or a file that is not there.
    """
    source = source_from(given)
    kind = kind_of(source)
    if kind is SourceKind.STREAM and str(source).partition("://")[0] not in STREAM_SCHEMES:
        raise InvalidInputError("a camera's URL starts with http://, https:// or rtsp://")
    # Path's own is_file raises for a name that is too long.
    if kind is SourceKind.VIDEO and not os.path.isfile(source):  # noqa: PTH113
        could_hold_a_password = "@" in str(given) or "=" in str(given)
        shown = "that" if could_hold_a_password else repr(str(given))
        raise InvalidInputError(
            f"{shown} is not pi, phone, none, a webcam's number, a device, a URL or a video file"
        )
    return source


def name_of(source: Source) -> str:
    """What to call a source in a message. It never holds a URL's password."""
    match kind_of(source):
        case SourceKind.PI:
            return _("The Pi camera")
        case SourceKind.PHONE:
            return _("A phone")
        case SourceKind.NONE:
            return _("No camera")
        case SourceKind.WEBCAM:
            return _("Webcam {number}", number=source)
        case SourceKind.STREAM:
            return _name_of_stream(str(source))
        case SourceKind.VIDEO:
            return _("The video {file}", file=Path(str(source)).name)


def _name_of_stream(url: str) -> str:
    """Only the host is named, because cameras also take passwords in the path and the query."""
    parts = StreamUrl.parse(url)
    if parts and parts.host_is_certain:
        return _("The stream at {host}", host=parts.host)
    return _("The stream")


def webcams() -> dict[int, str]:
    """The names of this machine's webcams, by number. None of them is opened to find out."""
    if sys.platform != "linux":
        return {number: name_of(number) for number in range(WEBCAMS_OFFERED)}
    found = {}
    for device in LINUX_CAMERAS.glob("video*"):
        name = (device / "name").read_text(errors="replace").strip()
        # A webcam's later entries carry facts about its frames, and no pictures.
        gives_pictures = (device / "index").read_text().strip() == "0"
        if gives_pictures and not name.startswith(_NOT_WEBCAMS):
            number = int(device.name.removeprefix("video"))
            found[number] = joined(": ", (name_of(number), name))
    return dict(sorted(found.items()))
