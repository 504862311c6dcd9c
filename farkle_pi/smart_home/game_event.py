"""A game event is what other programs are told: over MQTT, to lights, and by `play --json`."""

from msgspec import Struct

from farkle_pi.events.announcement import Announcement
from farkle_pi.settings.event_types import EventType

LATEST_DELIVERY = 2.0  # seconds. An event that cannot be delivered by then is dropped.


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
