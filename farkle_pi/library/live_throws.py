"""Each throw that a camera sees, with no game around it."""

import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from os import PathLike
from pathlib import Path

from farkle_pi.camera.cameras import FRAMES_A_SECOND, ask_permission, open_camera
from farkle_pi.camera.sources import Source, SourceKind, checked_source, kind_of
from farkle_pi.camera.video_camera import timed_frames
from farkle_pi.events.camera_events import Die, Motion, Still
from farkle_pi.events.events import Command, Event, Tick
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.vision.reader import Reader, Reading
from farkle_pi.watching.size_tracker import new_among
from farkle_pi.watching.watcher import LAST_LOOK, Watcher


def throws(
    camera: int | str | PathLike[str] = 0, *, reader: Reader | None = None
) -> Generator[Reading, None, None]:
    """Give each throw as its dice come to rest. Dice that were lying there already are left out.

    The camera opens when the first throw is asked for, and closes with the generator. A video
    file is read as fast as it can be, and its end is the end of the throws.

    Args:
        camera: A webcam's number, a device path, a stream's URL, a video file, "pi" or "phone".
        reader: One with other weights, if the usual ones will not do.

    Raises:
        InvalidInputError: `camera` names no camera, or the file is no video.
        FarkleError: The camera cannot be opened, or stops sending frames.
    """
    source = checked_source(camera)
    if kind_of(source) is SourceKind.NONE:
        raise InvalidInputError('"none" is no camera, so it has no throws')
    return _throws_from(source, reader or Reader())


def _throws_from(source: Source, reader: Reader) -> Generator[Reading, None, None]:
    match kind_of(source):
        case SourceKind.PHONE:
            from farkle_pi.library.phone_events import phone_events

            events = phone_events(reader)
        case SourceKind.VIDEO:
            events = _video_events(Path(str(source)), reader)
        case _:
            events = _camera_events(source, reader)
    with closing(events):
        yield from throws_among(events)


def _camera_events(source: Source, reader: Reader) -> Generator[Event, None, None]:
    watcher = Watcher(reader)
    ask_permission(source)
    with open_camera(source) as capture:
        while True:
            frame = capture()
            now = time.monotonic()
            yield from watcher.feed(now, frame)
            yield Tick(now)


def _video_events(path: Path, reader: Reader) -> Generator[Event, None, None]:
    watcher = Watcher(reader)
    for at, frame in timed_frames(path, FRAMES_A_SECOND, hold_last=LAST_LOOK):
        yield from watcher.feed(at, frame)


def throws_among(events: Iterable[Event]) -> Iterator[Reading]:
    """The throws in a watcher's events. An unsure one waits, since a later look may settle it."""
    lying: tuple[Die, ...] | None = None
    waiting: Still | None = None
    for event in events:
        if isinstance(event, Command):  # The only one says that the camera was interrupted.
            lying, waiting = None, None
        elif isinstance(event, Still):
            if lying is None or event.new_view:
                lying, waiting = event.dice, None
                continue
            lying = event.carried(lying)
            waiting = event
        if waiting is None or lying is None:
            continue
        if waiting.sure or isinstance(event, Motion) or event.at - waiting.at > LAST_LOOK:
            yield from _thrown(lying, waiting)
            lying, waiting = waiting.dice, None
    if waiting and lying is not None:
        yield from _thrown(lying, waiting)


def _thrown(lying: tuple[Die, ...], still: Still) -> Iterator[Reading]:
    arrived = new_among(still.dice, lying)
    gone = new_among(lying, still.dice)
    # Dice that show the faces of those that went were only moved, as a keep is moved aside.
    only_moved = sorted(die.face for die in arrived) == sorted(die.face for die in gone)
    if arrived and not only_moved:
        yield Reading(tuple(arrived), still.sure)
