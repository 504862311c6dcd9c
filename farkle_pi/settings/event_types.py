"""The kinds of game event, by which the settings choose a light's presets."""

from enum import StrEnum


class EventType(StrEnum):
    """What happened. The value is the event's `event_type`, so it must never change."""

    TURN = "turn"
    THROW = "throw"
    HOT_DICE = "hot_dice"
    BANK = "bank"
    FARKLE = "farkle"
    LAST_ROUND = "last_round"
    WIN = "win"
    UNDO = "undo"
    UNSURE = "unsure"
    QUESTION = "question"
