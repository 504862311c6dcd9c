"""The broker's thread: publishes the events and the scores over MQTT."""

import json
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from farkle_pi.game.game import Game
from farkle_pi.settings.settings import Settings
from farkle_pi.smart_home.game_event import LATEST_DELIVERY, GameEvent
from farkle_pi.smart_home.home_assistant import (
    HOME_ASSISTANT_STATUS,
    Message,
    Topics,
    discovery,
    state_of,
)
from farkle_pi.smart_home.mqtt import Broker, BrokerAddress, connected
from farkle_pi.support.supervisor import IDLE

MOST_WAITING = 100  # events


class BrokerWorker:
    """Takes events from the game's thread, and never holds it up. Old events are dropped."""

    def __init__(self, settings: Settings, game: Game) -> None:
        self._url = settings.mqtt
        self._topics = Topics.named(settings.mqtt_name)
        self._game = game
        self._waiting: deque[tuple[float, GameEvent]] = deque(maxlen=MOST_WAITING)
        self._posted = threading.Event()
        self._retained: dict[str, Message] = {}  # What the broker has, by topic.
        self._has_tried_to_connect = False

    def post(self, game: Game, events: list[GameEvent]) -> None:
        """Note the game as it is now, and the events that led to it."""
        self._game = game
        not_after = time.monotonic() + LATEST_DELIVERY
        self._waiting.extend((not_after, event) for event in events)
        self._posted.set()

    @contextmanager
    def connect(self) -> Iterator[Broker]:
        """Connect for `publish`. The last events are published as the block ends."""
        is_first_try = not self._has_tried_to_connect
        self._has_tried_to_connect = True
        topics = self._topics
        with connected(BrokerAddress.of(self._url), topics.device_id, topics.status) as broker:
            if not is_first_try:
                self._waiting.clear()  # These happened while the broker was away.
            self._retained.clear()
            broker.listen(HOME_ASSISTANT_STATUS, self._on_home_assistant_status)
            yield broker
            self._publish_all(broker)

    def publish(self, broker: Broker) -> None:
        """Wait a moment for events, and publish them with whatever has changed."""
        self._posted.wait(IDLE)
        self._posted.clear()
        broker.exchange()
        self._publish_all(broker)

    def _publish_all(self, broker: Broker) -> None:
        events = [self._waiting.popleft() for _ in range(len(self._waiting))]
        game = self._game
        if events:
            # The scores go first even if they are unchanged. Their receipt shows that the broker
            # is awake, and one that is stalled would deliver the events whenever it woke.
            self._retained.pop(self._topics.state, None)
        to_retain = {**discovery(self._topics, game), self._topics.state: state_of(game)}
        for topic, message in to_retain.items():
            if self._retained.get(topic) != message:
                broker.retain(topic, json.dumps(message))
                self._retained[topic] = message
        for not_after, event in events:
            if time.monotonic() <= not_after:
                broker.send(self._topics.event, json.dumps(event.as_json()))

    def _on_home_assistant_status(self, payload: bytes) -> None:
        if payload == b"online":
            self._retained.clear()
