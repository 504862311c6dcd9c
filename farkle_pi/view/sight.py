"""What the camera page shows over its live picture."""

from msgspec import Struct

from farkle_pi.events.camera_events import Die


class Sight(Struct, frozen=True):
    """How good the camera's view is, and the dice that lie at rest in it."""

    verdict: str = "looking"  # `vision.coach` lists them.
    advice: str = "Looking…"
    dice: tuple[Die, ...] = ()  # in the pixels of the whole frame
    outline: tuple[tuple[int, int], ...] = ()
