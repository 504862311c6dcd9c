"""Whether a long game or a long history costs more: `python -m benchmarks.scale`."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import start
from farkle_pi import intents
from farkle_pi.events import Button, Command, Event, Press
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.recording.recorder import Recorder
from farkle_pi.store.database import JOURNAL_FILE
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.store.startup import saved_games
from farkle_pi.table.table import Table

ENDLESS = Rules.load().changed(target=1_000_000, opening=0)
THROW = (1, 2, 3, 3, 4, 6)
STEPS_TIMED = 300


def _game_of(moves: int) -> Game:
    game = Game.start(["Ann", "Bob"], ENDLESS)
    while game.move_number < moves:
        game = game.throw(THROW).bank()
    return game


def step_time(folder: Path, moves: int) -> None:
    """A throw, a bank or an undo: judged, committed and turned into a view."""
    with saved_games(folder) as journal:
        journal.begin(game := _game_of(moves))
        table, times = Table(game, journal, Recorder(folder, PictureCache()), SettingsStore()), []
        for step in range(STEPS_TIMED):
            at = 2.0 * step
            events: list[Event] = [Command(at, intents.Typed(THROW)), Press(at, Button.BANK)]
            began = time.perf_counter()
            table.handle([*events, Press(at, Button.UNDO), Press(at, Button.UNDO)][step % 4])
            table.view(at)
            times.append(1000 * (time.perf_counter() - began))
    print(
        f"| A step after {moves:,} moves | {median(times):.2f} ms | {max(times):.1f} ms at worst |"
    )


def _store(folder: Path, games: int) -> None:
    """Copies of one game of a hundred moves."""
    with saved_games(folder) as journal:
        for game in list(_game_of(100).history())[::-1]:
            journal.commit(game)
    with closing(sqlite3.connect(folder / JOURNAL_FILE)) as db, db:
        for copy in range(2, games + 1):
            db.execute(
                "INSERT INTO games SELECT :n, start, day, scores, 0, :n FROM games WHERE id = 1",
                {"n": copy},
            )
            db.execute("INSERT INTO steps SELECT NULL, ?, step FROM steps WHERE game = 1", (copy,))


def main() -> None:
    print("| Measure | Result | |\n|---|--:|---|")
    for many in (10, 10_000):
        with TemporaryDirectory() as folder:
            step_time(Path(folder), many)
    for many in (10, 10_000):
        with TemporaryDirectory() as folder:
            _store(Path(folder), many)
            start.report(f"{many:,} saved games", Path(folder))


if __name__ == "__main__":
    main()
