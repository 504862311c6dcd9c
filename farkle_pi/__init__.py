"""Keeps the score of Farkle from pictures of real dice. Only these names are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.game.scoring import Keep
from farkle_pi.support.errors import (
    FarkleError,
    IllegalMoveError,
    InvalidInputError,
    PictureError,
    RulesError,
)

if TYPE_CHECKING:
    from farkle_pi.library.live_throws import throws
    from farkle_pi.library.position import advise, odds
    from farkle_pi.vision.reader import Reader, Reading

__all__ = [
    "FarkleError",
    "Game",
    "IllegalMoveError",
    "InvalidInputError",
    "Keep",
    "PictureError",
    "Reader",
    "Reading",
    "Rules",
    "RulesError",
    "advise",
    "odds",
    "throws",
]

# OpenCV and NumPy are slow to load, so the modules of these names wait until one is used.
_LOADED_ON_USE = {
    "Reader": "farkle_pi.vision.reader",
    "Reading": "farkle_pi.vision.reader",
    "advise": "farkle_pi.library.position",
    "odds": "farkle_pi.library.position",
    "throws": "farkle_pi.library.live_throws",
}


def __getattr__(name: str) -> object:
    if name in _LOADED_ON_USE:
        return getattr(import_module(_LOADED_ON_USE[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
