"""A game event is what other programs are told: over MQTT, to lights, and by `play --json`."""

from enum import StrEnum

from msgspec import Struct

from farkle_pi.announcement import Announcement

LATEST_DELIVERY = 2.0  # seconds. An event that cannot be delivered by then is dropped.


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


class GameEvent(Struct, frozen=True):
    """One thing that happened in the game. docs/smart-home.md explains each field."""

    event_type: EventType
    text: str
    player: str | None
    points: int
    scores: dict[str, int]
    dice: tuple[int, ...] = ()
    announcement: Announcement | None = None  # How the players were told. A turn has none.

    def as_json(self) -> dict[str, object]:
        """The fields that other programs are given."""
        return {
            "event_type": self.event_type,
            "text": self.text,
            "player": self.player,
            "points": self.points,
            "scores": self.scores,
            "dice": self.dice,
        }
