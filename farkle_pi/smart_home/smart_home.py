"""Starts the threads that tell a broker and lights about the game, if the settings name any."""

from farkle_pi.game.game import Game
from farkle_pi.settings.settings import Settings
from farkle_pi.smart_home.broker import BrokerWorker
from farkle_pi.smart_home.game_event import GameEvent
from farkle_pi.smart_home.lights import LightsWorker
from farkle_pi.support.faults import Device
from farkle_pi.support.supervisor import Threads


class SmartHome:
    """The broker and the lights. A new kind of light is one more worker here."""

    def __init__(self, settings: Settings, game: Game, threads: Threads) -> None:
        self._settings = settings
        self._threads = threads
        self._broker = BrokerWorker(settings, game)
        self._lights = LightsWorker(settings, threads.stop)

    def start(self) -> None:
        """Start a thread for each that the settings name."""
        if self._settings.mqtt:
            self._threads.attach(Device.BROKER, self._broker.connect, self._broker.publish)
        if self._settings.wled:
            lights = self._lights
            self._threads.attach(Device.WLED, lights.running, lambda _: lights.send_next())

    def post(self, game: Game, events: list[GameEvent]) -> None:
        """Hand over the game as it is now, and its latest events. This never waits."""
        self._broker.post(game, events)
        self._lights.post(events)
