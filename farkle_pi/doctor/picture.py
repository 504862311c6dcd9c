"""Judges what the camera sees. docs/doctor.md says where the limits come from."""

from collections.abc import Callable, Generator, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from farkle_pi.doctor import measures
from farkle_pi.doctor.advice import REINSTALL
from farkle_pi.doctor.results import Result, Verdict, failed, ok, skipped, warning
from farkle_pi.errors import FarkleError, StorageError
from farkle_pi.events import Die
from farkle_pi.store.folders import writing
from farkle_pi.vision.annotate import annotated
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.outline_mask import Outline, OutlineMask
from farkle_pi.vision.pictures import to_jpeg
from farkle_pi.vision.reader import Reader, Reading


class Gauge(NamedTuple):
    check: str
    measure: Callable[[Array, Sequence[Die]], float]
    warns: float
    fails: float
    found: str
    advice: str

    def judge(self, picture: Array, dice: Sequence[Die]) -> Result:
        figure, more_is_worse = self.measure(picture, dice), self.fails > self.warns
        found = f"{self.found.format(figure)} (good is {self.warns:g} or "
        found += "less)" if more_is_worse else "more)"
        for limit, result in ((self.fails, failed), (self.warns, warning)):
            if figure > limit if more_is_worse else figure < limit:
                return result(self.check, found, self.advice)
        return ok(self.check, found)


FOCUS = Gauge(
    "focus",
    measures.focus,
    55,
    30,
    "The dice have a sharpness of {:.0f}",
    "Wipe the lens, and peel off its film. If it turns, turn it while you watch doctor --aim. "
    "If it focuses by itself, restart the box with dice in the tray",
)
DARK = Gauge(
    "exposure",
    measures.brightness,
    50,
    25,
    "The lightest parts reach {:.0f} of 255",
    "Turn the lamp on or bring it nearer, and check that nothing covers the lens",
)
BURNT = Gauge(
    "exposure",
    measures.burnt,
    5,
    80,
    "{:.0f}% of a die's top is burnt out to white",
    "Use a lighter felt or darker dice, and light the whole view evenly",
)
GLARE = Gauge(
    "glare",
    measures.glare,
    0.2,
    1,
    "The largest white patch is the size of {:.1f} dice",
    "Move the lamp to one side, or soften it with paper, and use a matt felt. If the patch is "
    "outside the tray, set the outline from the menu",
)
PIXELS = Gauge(
    "pixels per die",
    lambda _, dice: measures.die_width(dice),
    24,
    12,
    "A die is {:.0f} pixels wide",
    "Lower the camera until the tray fills the view",
)


def check_weights(weights: str) -> Generator[Result, None, Reader | None]:
    try:
        reader = Reader(weights)
        reader.read(np.zeros((64, 64, 3), np.uint8))  # the finder is loaded on first use
    except Exception as error:  # another network may load, and then not fit
        found = str(error) if isinstance(error, FarkleError) else f"{weights}: not for this reader"
        mend = "Copy the tuned weights there again, or remove `weights` from settings.toml"
        yield failed("weights", found, mend if weights else REINSTALL)
        return None
    yield ok("weights", weights or "Those that come with the box")
    return reader


def check_picture(
    frame: Array | None, reader: Reader | None, outline: Outline, photo: Path
) -> Iterator[Result]:
    if frame is None or reader is None:
        why = "There is no picture" if frame is None else "It needs the weights"
        yield from (skipped(gauge.check, why) for gauge in (FOCUS, DARK, GLARE, PIXELS))
        if frame is not None:
            yield _save(frame, photo)
        return
    window = OutlineMask(outline, frame.shape)
    picture = window.blanked(window.crop(frame))
    reading = reader.read(picture)
    yield _dice(reading)
    if dice := reading.dice:
        yield FOCUS.judge(picture, dice)
        burnt = BURNT.judge(picture, dice)
        yield DARK.judge(picture, dice) if burnt.verdict is Verdict.OK else burnt
        yield GLARE.judge(picture, dice)
        yield PIXELS.judge(picture, dice)
    else:
        yield DARK.judge(picture, dice)
        yield from (skipped(gauge.check, "It needs dice") for gauge in (FOCUS, GLARE, PIXELS))
    shown = frame // 3  # what lies outside the outline is dimmed
    inside = window.blanked(np.ones_like(picture))
    np.copyto(window.crop(shown), annotated(picture, reading), where=inside > 0)
    yield _save(shown, photo)


def _dice(reading: Reading) -> Result:
    faces = " ".join(f"{die.face}{'?' * (not die.sure)}" for die in reading.dice)
    if not reading.dice:
        advice = (
            "Throw some into the tray and run the doctor again. If they are there already, the "
            "photo shows whether they are out of view, blurred or badly lit"
        )
        return warning("dice", "None were found", advice)
    if not reading.sure:
        advice = "Mend what fails below. If nothing does, docs/reader.md says what else helps"
        return warning("dice", f"It reads {faces}, but is unsure", advice)
    return ok("dice", f"It reads {faces}")


def _save(picture: Array, photo: Path) -> Result:
    try:
        with writing(photo) as draft:
            draft.write_bytes(to_jpeg(picture))
    except StorageError as error:
        return warning("photo", str(error), "Run the doctor in a folder that you can write to")
    return ok("photo", str(photo))
