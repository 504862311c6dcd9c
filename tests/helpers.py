import sys
from pathlib import Path

from farkle_pi import Game, Rules
from farkle_pi.recording.parse import parse
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.recording.recorder import Recorder
from farkle_pi.store.journal import Journal
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.table.table import Table

ROOT = Path(__file__).parents[1]
PROGRAM = Path(sys.executable).with_name("farkle-pi")
THROW = "tray 1@30,40 5@80,45 2@120,60 3@60,110 3@150,130 6@100,160"


class Seated:
    """A real table with its real store, driven by script lines and by what its screen says."""

    def __init__(
        self, folder=None, players=("Ann", "Bob"), record=False, preset="standard", **rules
    ):
        self.journal, self.picture_cache = (
            Journal(folder and folder / "games.sqlite"),
            PictureCache(),
        )
        self.settings_store = SettingsStore(folder and folder / "settings.toml")
        self.recorder = Recorder(
            folder, self.picture_cache, record, game_id=lambda: self.journal.game_id
        )
        game = Game.start(players, Rules.load(preset).changed(**{"opening": 0, **rules}))
        self.journal.begin(game)
        self.table = Table(game, self.journal, self.recorder, self.settings_store)
        self.now, self.announcements, self.presses = 0.0, [], 0

    def do(self, *lines):
        text = "\n".join([f"wait {self.now + 2:.3f}", *lines])
        for _, event in parse(text, "test", Path(), ["unused"], Rules.load()).steps:
            self.send(event)
        return self

    def send(self, event):
        self.now = event.at
        handled = self.table.handle(event)
        self.recorder.wait()
        if handled.refusal:
            raise handled.refusal
        self.announcements += handled.announcements

    def choose(self, *labels):
        """Walk the list on the screen the shorter way round, and press ROLL."""
        for label in labels:
            listing = self.screen
            ahead = (listing.items.index(label) - listing.index) % len(listing.items)
            back = len(listing.items) - ahead
            walk = (
                ["press BANK"] * back
                if back < ahead and not listing.asking
                else ["press NEXT"] * ahead
            )
            self.presses += len(walk) + 1
            self.do(*walk, "press ROLL")
        return self

    def menu(self, *labels):
        return self.do("hold UNDO").choose(*labels)

    @property
    def game(self):
        return self.table.game

    @property
    def screen(self):
        """Once any banner has gone."""
        return self.table.view(self.now + 10).screen
