from farkle_pi.events import actions
from farkle_pi.events.button import Button
from farkle_pi.events.events import Command, Press
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.recording.recorder import Recorder
from farkle_pi.store.journal import Journal
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.table.table import Table
from tests.helpers import Seated


def test_the_warning_before_a_shutdown_that_would_lose_steps_stays_up(tmp_path):
    (tmp_path / "games.sqlite").mkdir()  # Nothing can be saved to a folder.
    table = Table(
        Seated().game,
        Journal(tmp_path / "games.sqlite"),
        Recorder(None, PictureCache()),
        SettingsStore(),
    )
    table.handle(Command(1, actions.Dice((1, 2, 3, 3, 4, 6))))
    table.handle(Command(2, actions.ShutDown()))
    assert table.view(3600).screen.headline == "NOT SAVED"
    table.handle(Press(5, Button.NEXT))
    assert table.view(3600).screen.bank == 100
