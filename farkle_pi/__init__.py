"""Keeps the score of Farkle from pictures of real dice. Only these names are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from farkle_pi.errors import (
    FarkleError,
    IllegalMoveError,
    InvalidInputError,
    PictureError,
    RulesError,
)
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.game.scoring import Keep

if TYPE_CHECKING:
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
]


def __getattr__(name: str) -> object:
    # OpenCV is slow to load, so it waits until somebody wants the reader.
    if name in ("Reader", "Reading"):
        return getattr(import_module("farkle_pi.vision.reader"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
