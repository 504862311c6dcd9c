"""The four buttons of the box."""

from enum import StrEnum


class Button(StrEnum):
    """A button, by the name that is printed on it."""

    ROLL = "ROLL"
    BANK = "BANK"
    NEXT = "NEXT"
    UNDO = "UNDO"
