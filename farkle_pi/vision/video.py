"""The stills in a video file."""

from pathlib import Path

from farkle_pi.events import Die, Still
from farkle_pi.vision.pictures import video_frames
from farkle_pi.vision.reader import Reader
from farkle_pi.vision.size_tracker import new_among
from farkle_pi.vision.watcher import Watcher


def throws_in(path: Path, reader: Reader) -> list[Still]:
    """The stills that bring new dice, and not those of dice being gathered or read again."""
    watcher, throws = Watcher(reader), list[Still]()
    known: tuple[Die, ...] = ()
    stirred = True
    for event in (event for at, frame in video_frames(path) for event in watcher.feed(at, frame)):
        if not isinstance(event, Still):
            stirred = True
            continue
        if not stirred and known and throws and throws[-1].dice == known:
            throws[-1] = event
        elif new_among(event.dice, known):
            throws.append(event)
        known, stirred = event.dice, False
    return throws
