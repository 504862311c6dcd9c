"""Judges what the camera sees. docs/cameras.md says where the limits come from."""

import logging
from collections.abc import Callable, Generator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from farkle_pi.doctor import advice, measures
from farkle_pi.doctor.results import Result, Verdict, failed, ok, skipped, warning
from farkle_pi.events.camera_events import Die
from farkle_pi.store.folders import writing
from farkle_pi.support.errors import FarkleError, StorageError
from farkle_pi.vision.annotate import annotated
from farkle_pi.vision.dice_only import dice_only, worth_keeping
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.pictures import to_jpeg
from farkle_pi.vision.reader import Reader, Reading
from farkle_pi.watching.outline_mask import Outline, OutlineMask

log = logging.getLogger(__name__)


class Gauge(NamedTuple):
    """One measure of a picture, with the figures at which the doctor warns and fails."""

    check: str
    measure: Callable[[Array, Sequence[Die]], float]
    warns_at: float
    fails_at: float
    found: str  # A format string for the figure.
    advice: str

    def judge(self, picture: Array, dice: Sequence[Die]) -> Result:
        """Measure the picture, and compare the figure with the limits."""
        figure = self.measure(picture, dice)
        if self.fails_at > self.warns_at:
            good_side, fails, warns = "less", figure > self.fails_at, figure > self.warns_at
        else:
            good_side, fails, warns = "more", figure < self.fails_at, figure < self.warns_at
        found = f"{self.found.format(figure)} (good is {self.warns_at:g} or {good_side})"
        if fails:
            return failed(self.check, found, self.advice)
        if warns:
            return warning(self.check, found, self.advice)
        return ok(self.check, found)


FOCUS = Gauge(
    "focus",
    measures.focus,
    warns_at=55,
    fails_at=30,
    found="The dice have a sharpness of {:.0f}",
    advice="Wipe the lens, and peel off its film. If it turns, turn it while you watch doctor "
    "--aim. If it focuses by itself, restart the box with dice in the tray",
)
DARK = Gauge(
    "exposure",
    measures.brightness,
    warns_at=50,
    fails_at=25,
    found="The lightest parts reach {:.0f} of 255",
    advice="Turn the lamp on or bring it nearer, and check that nothing covers the lens",
)
BURNT = Gauge(
    "exposure",
    measures.burnt,
    warns_at=5,
    fails_at=80,
    found="{:.0f}% of a die's top is burnt out to white",
    advice="With a Pi camera, play a turn, and the box lowers its exposure by itself. Otherwise "
    "use a lighter felt or darker dice, and light the whole view evenly",
)
GLARE = Gauge(
    "glare",
    measures.glare,
    warns_at=0.2,
    fails_at=1,
    found="The largest white patch is the size of {:.1f} dice",
    advice="Move the lamp to one side, or soften it with paper, and use a matt felt. If the patch "
    "is outside the tray, set the outline from the menu",
)
PIXELS = Gauge(
    "pixels per die",
    lambda _, dice: measures.die_width(dice),
    warns_at=24,
    fails_at=12,
    found="A die is {:.0f} pixels wide",
    advice="Lower the camera until the tray fills the view",
)


def check_weights(weights: str) -> Generator[Result, None, Reader | None]:
    """Yield the result for the `weights` setting, and return a reader if they work."""
    try:
        reader = Reader(weights)
        reader.read(np.zeros((64, 64, 3), np.uint8))  # The finder is loaded on first use.
    except Exception as error:  # Another network may load, and then not fit.
        log.info("The weights cannot be used", exc_info=True)
        found = str(error) if isinstance(error, FarkleError) else f"{weights}: not for this reader"
        yield failed("weights", found, advice.for_weights(weights))
        return None
    yield ok("weights", weights or "Those that come with the box")
    return reader


def check_picture(
    frame: Array | None, reader: Reader | None, outline: Outline, photo: Path
) -> Generator[Result, None, Reading | None]:
    """Judge the picture inside the outline, save its dice as `photo`, and return the reading."""
    if frame is None or reader is None:
        why = "There is no picture" if frame is None else "It needs the weights"
        yield from (skipped(gauge.check, why) for gauge in (FOCUS, DARK, GLARE, PIXELS))
        return None
    mask = OutlineMask(outline, frame.shape)
    picture = mask.blanked(mask.crop(frame))
    reading = reader.read(picture)
    yield _check_dice(reading)
    dice = reading.dice
    if dice:
        yield FOCUS.judge(picture, dice)
        burnt = BURNT.judge(picture, dice)
        yield DARK.judge(picture, dice) if burnt.verdict is Verdict.OK else burnt
        yield GLARE.judge(picture, dice)
        yield PIXELS.judge(picture, dice)
    else:
        yield DARK.judge(picture, dice)
        yield from (skipped(gauge.check, "It needs dice") for gauge in (FOCUS, GLARE, PIXELS))
    yield _save(annotated(dice_only(picture, worth_keeping(picture, reading)), reading), photo)
    return reading


def _check_dice(reading: Reading) -> Result:
    faces = " ".join(str(die.face) if die.sure else f"{die.face}?" for die in reading.dice)
    if not reading.dice:
        remedy = (
            "Throw some into the tray and run the doctor again. If they are there already, "
            "doctor --aim shows whether they are out of view, blurred or badly lit"
        )
        return warning("dice", "None were found", remedy)
    if not reading.sure:
        remedy = "Mend what fails below. If nothing does, docs/reader.md says what else helps"
        return warning("dice", f"It reads {faces}, but is unsure", remedy)
    return ok("dice", f"It reads {faces}")


def _save(picture: Array, photo: Path) -> Result:
    try:
        with writing(photo) as draft:
            draft.write_bytes(to_jpeg(picture))
    except StorageError as error:
        log.info("The photo was not saved", exc_info=True)
        return warning("photo", str(error), "Run the doctor in a folder that you can write to")
    return ok("photo", str(photo))
