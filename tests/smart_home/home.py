"""A box with no devices but its broker and its light, and ways to wait for it."""

import json
import socket
import time
from contextlib import contextmanager

from farkle_pi.settings.settings import Settings
from farkle_pi.smart_home.game_event import GameEvent
from farkle_pi.smart_home.game_events import GameEvents
from farkle_pi.smart_home.smart_home import SmartHome
from farkle_pi.support.schema import checked
from farkle_pi.support.supervisor import Threads
from tests.helpers import Seated


def until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.01)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


def payloads(subscriber, topic):
    return [message.payload.decode() for message in subscriber.heard if message.topic == topic]


def events(subscriber):
    return [json.loads(payload) for payload in payloads(subscriber, "farkle-pi/den/event")]


class Home:
    def __init__(self, players, **settings):
        self.table = Seated(players=players)
        self.faults = {}
        self.threads = Threads(self.faults.__setitem__)
        self.events = GameEvents()
        self.events.among([], self.table.game)
        settings = Settings(**checked(Settings, {"mqtt_name": "den", **settings}))
        self.smart_home = SmartHome(settings, self.table.game, self.threads)
        self.smart_home.start()

    def do(self, line):
        self.table.announcements = []
        told = self.events.among(self.table.do(line).announcements, self.table.game)
        self.smart_home.post(self.table.game, [e for e in told if isinstance(e, GameEvent)])


@contextmanager
def home(players=("Ann", "Bob"), **settings):
    running = Home(players, **settings)
    try:
        yield running
    finally:
        running.threads.finish()
