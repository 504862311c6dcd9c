"""The box's MQTT topics, and the messages by which Home Assistant discovers it."""

import re
import socket
import zlib
from dataclasses import dataclass

from farkle_pi.game.game import Game
from farkle_pi.settings.event_types import EventType
from farkle_pi.support.names import comparable

HOME_ASSISTANT_STATUS = "homeassistant/status"  # It says "online" when Home Assistant starts.

Message = dict[str, object]


@dataclass(frozen=True)
class Topics:
    """The topics of one box. `name` has only letters, digits, hyphens and underscores."""

    name: str

    @classmethod
    def named(cls, name: str) -> "Topics":
        """The topics under a name, or under this computer's name if `name` is empty."""
        return cls(name or _plain_id(socket.gethostname().partition(".")[0]) or "box")

    @property
    def event(self) -> str:
        """Where each event goes."""
        return f"farkle-pi/{self.name}/event"

    @property
    def state(self) -> str:
        """Where the scores and the turn are retained."""
        return f"farkle-pi/{self.name}/state"

    @property
    def status(self) -> str:
        """Where `online` or `offline` is retained."""
        return f"farkle-pi/{self.name}/status"

    @property
    def device_id(self) -> str:
        """What the broker and Home Assistant know the box by."""
        return f"farkle-pi-{self.name}"


def state_of(game: Game) -> Message:
    """The message for `Topics.state`."""
    by_sensor = {_sensor_id(name): score for name, score in game.scores.items()}
    return {"scores": game.scores, "turn": game.turn, "winner": game.winner, "sensors": by_sensor}


def discovery(topics: Topics, game: Game) -> dict[str, Message]:
    """The messages to retain, by topic: one for the events, and one for each sensor."""
    entities: dict[tuple[str, str], Message] = {
        ("event", "game"): {
            "name": "Game",
            "state_topic": topics.event,
            "event_types": list(EventType),
        },
        ("sensor", "turn"): {
            "name": "Turn",
            "state_topic": topics.state,
            "value_template": "{{ value_json.turn }}",
        },
    }
    for name in game.scores:
        # Home Assistant runs a template as code, so it holds our id and never the player's name.
        # Once the player has gone it gives None, which shows as "unknown".
        entities["sensor", _sensor_id(name)] = {
            "name": f"{name} score",
            "state_topic": topics.state,
            "value_template": f"{{{{ value_json.sensors.get('{_sensor_id(name)}') }}}}",
            "unit_of_measurement": "points",
        }
    device = {"identifiers": [topics.device_id], "name": "Farkle Pi", "model": topics.name}
    messages = {}
    for (component, entity_id), entity in entities.items():
        unique_id = f"{topics.device_id}-{entity_id}"
        messages[f"homeassistant/{component}/{unique_id}/config"] = {
            **entity,
            "unique_id": unique_id,
            "availability_topic": topics.status,
            "device": device,
        }
    return messages


def _sensor_id(player: str) -> str:
    """It is the same in every game. The checksum tells names apart that have no Latin letter."""
    name = comparable(player)
    return f"{_plain_id(name) or 'player'}_{zlib.crc32(name.encode()):08x}"


def _plain_id(text: str) -> str:
    return re.sub(r"[^a-z0-9-]+", "_", text.lower()).strip("_")
