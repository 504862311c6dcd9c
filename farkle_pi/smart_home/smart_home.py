"""Starts the threads that tell a broker and lights about the game, if the settings name any."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from farkle_pi.game.game import Game
from farkle_pi.settings.settings import Settings
from farkle_pi.smart_home.broker import BrokerWorker
from farkle_pi.smart_home.game_event import GameEvent
from farkle_pi.smart_home.lights import LightsWorker
from farkle_pi.support.faults import Device

Attach = Callable[
    [Device, Callable[[], AbstractContextManager[Any]], Callable[[Any], object]], object
]


class SmartHome:
    """The broker's and the light's threads, which `attach` starts as `Box.attach` does."""

    def __init__(
        self, settings: Settings, game: Game, attach: Attach, stop: threading.Event
    ) -> None:
        self._broker = BrokerWorker(settings, game)
        self._lights = LightsWorker(settings, stop)
        if settings.mqtt:
            attach(Device.BROKER, self._broker.connect, self._broker.publish)
        if settings.wled:
            attach(Device.WLED, self._lights.running, lambda _: self._lights.send_next())

    def post(self, game: Game, events: list[GameEvent]) -> None:
        """Hand over the game as it is now, and its latest events. This never waits."""
        self._broker.post(game, events)
        self._lights.post(events)
