"""`farkle-pi read`: reads the dice in pictures and videos."""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec import to_builtins

from farkle_pi.cli.options import DataDir, Json, RulesName, Weights, load_rules, make_reader
from farkle_pi.cli.output import bad_path, emit, print_keeps, with_progress
from farkle_pi.events.camera_events import About
from farkle_pi.game.dice import face_with, in_order
from farkle_pi.game.rules import Rules
from farkle_pi.game.scoring import legal_keeps
from farkle_pi.store.folders import writing
from farkle_pi.support.errors import FarkleError
from farkle_pi.vision.suffixes import PICTURE_SUFFIXES, VIDEO_SUFFIXES, is_folder, is_video

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array
    from farkle_pi.vision.reader import Reader, Reading

DOUBTS = {
    About.UNKNOWN_FACE: "this die has no pips on top. `farkle-pi teach` learns such faces",
    About.UNCLEAR_FACE: "this die's face is not clear",
    About.HIDDEN_FACE: "part of this die's top cannot be seen",
    About.STACKED: "this die may lie on another",
    About.COCKED: "this die may not lie flat",
    About.MAYBE_NO_DIE: "this was counted, but may be no die",
    About.MAYBE_A_DIE: "this was not counted, but may be a die",
    About.WHOLE_PICTURE: "the whole picture is too dark or too full to count its dice",
}


@dataclass(frozen=True)
class _Seen:
    """A picture, or a still of a video, with its reading and how long that took."""

    picture: "Array"
    reading: "Reading"
    seconds: float
    at: float | None = None  # in a video
    shrunk: int = 1  # how many times smaller than its file the picture is


def _seen_in(path: Path, reader: "Reader") -> Iterator[_Seen]:
    from farkle_pi.vision.pictures import NoPictureError, open_shrunk
    from farkle_pi.vision.reader import Reading
    from farkle_pi.watching.video import rests_in

    try:
        picture, shrunk = open_shrunk(path)
    except NoPictureError:
        if not is_video(path):
            raise
    else:
        start = time.perf_counter()
        reading = reader.read(picture)
        yield _Seen(picture, reading, time.perf_counter() - start, shrunk=shrunk)
        return
    for frame, still, seconds in rests_in(path, reader):
        if still.dice:
            reading = Reading(still.dice, still.sure, still.reason, doubts=still.doubts)
            yield _Seen(frame, reading, seconds, still.at)


def _as_record(path: Path, seen: _Seen, reading: "Reading") -> dict[str, object]:
    keys = ("face", "x", "y", "size", "confidence", "red", "sure", "unknown")
    return {
        "file": str(path),
        "faces": seen.reading.faces,
        "sure": seen.reading.sure,
        "reason": seen.reading.reason,
        "dice": [{key: getattr(die, key) for key in keys} for die in reading.dice],
        "doubts": to_builtins(reading.doubts),
        "ms": round(seen.seconds * 1000, 1),
        **({} if seen.at is None else {"time": round(seen.at, 3)}),
    }


def _describe(path: Path, seen: _Seen, reading: "Reading", rules: Rules) -> None:
    dice = reading.dice
    when = "" if seen.at is None else f" at {seen.at:.2f} s"
    shown = [face_with(die.face, die.red and rules.red_faces) for die in dice]
    faces = " ".join(
        f"{face}" if die.sure else "?" if die.unknown else f"{face}?"
        for face, die in zip(shown, dice, strict=True)
    )
    print(f"{path}{when}: {faces or 'no dice'}{'' if seen.reading.sure else ' (not sure)'}")
    for doubt in reading.doubts:
        print(f"  At {doubt.x:.0f}, {doubt.y:.0f}: {DOUBTS[doubt.about]}")
    if seen.reading.reason:
        print(f"  {seen.reading.reason.advice}")
    if len(dice) > rules.dice:
        print(f"  {len(dice)} dice are too many for one throw")
    elif dice and not rules.turns_are_entered and not any(die.unknown for die in dice):
        print_keeps(legal_keeps(rules, in_order(shown)))


def _write_annotated(path: Path, seen: _Seen, folder: Path, taken: set[str]) -> None:
    """Write the picture with its dice marked, under a name that is not among those `taken`."""
    from farkle_pi.vision.annotate import annotated
    from farkle_pi.vision.pictures import to_jpeg

    stem = path.stem if seen.at is None else f"{path.stem}-{seen.at:.2f}s"
    endings = chain([""], (f"-{number}" for number in count(2)))
    names = (folder / f"{stem}-read{ending}.jpg" for ending in endings)
    target = next(name for name in names if os.path.realpath(name) not in taken)
    taken.add(os.path.realpath(target))
    with writing(target) as draft:
        draft.write_bytes(to_jpeg(annotated(seen.picture, seen.reading)))


def _files_of(path: Path) -> list[tuple[Path, FarkleError | None]]:
    """A folder that cannot be listed stays, with its error, to fail in its turn."""
    from farkle_pi.vision.pictures import files_in

    try:
        files = files_in(path, PICTURE_SUFFIXES | VIDEO_SUFFIXES) if is_folder(path) else [path]
    except FarkleError as error:
        return [(path, error)]
    return [(file, None) for file in files]


def read(
    paths: Annotated[
        list[Path], typer.Argument(help="Pictures, videos or folders of them.", readable=False)
    ],
    rules: RulesName = "standard",
    annotate: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write pictures with each die marked.")
    ] = None,
    weights: Weights = None,
    data_dir: DataDir = None,
    as_json: Json = False,
) -> None:
    """Read the dice in pictures, and list their keeps. Example: farkle-pi read tray.jpg"""
    from farkle_pi.vision.reader import of_a_file

    rule_set, reader = load_rules(rules, data_dir), make_reader(weights, data_dir)
    files = [found for path in paths for found in _files_of(path)]
    taken = {os.path.realpath(path) for path, _ in files}
    failed = False
    for path, trouble in with_progress(files):
        try:
            if trouble:
                raise trouble
            for seen in _seen_in(path, reader):
                in_full = of_a_file(seen.reading, seen.shrunk, path)
                if annotate:
                    _write_annotated(path, seen, annotate, taken)
                if as_json:
                    emit(_as_record(path, seen, in_full))
                else:
                    _describe(path, seen, in_full, rule_set)
        except FarkleError as error:
            bad_path(path, error, as_json)
            failed = True
    raise typer.Exit(1 if failed else 0)
