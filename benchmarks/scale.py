"""Whether a long game or a long history costs more: `python -m benchmarks.scale`."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import start
from farkle_pi.events import actions
from farkle_pi.events.button import Button
from farkle_pi.events.events import Command, Event, Press
from farkle_pi.game.box_dice import fair_throw
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.recording.recorder import Recorder
from farkle_pi.store.archive import Archive
from farkle_pi.store.backups import back_up, backups_in
from farkle_pi.store.database import JOURNAL_FILE
from farkle_pi.store.recovery import repair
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
        game = _game_of(moves)
        journal.begin(game)
        table = Table(game, journal, Recorder(folder, PictureCache()), SettingsStore())
        times = []
        for step in range(STEPS_TIMED):
            at = 2.0 * step
            events: list[Event] = [Command(at, actions.Dice(THROW)), Press(at, Button.BANK)]
            began = time.perf_counter()
            table.handle([*events, Press(at, Button.UNDO), Press(at, Button.UNDO)][step % 4])
            table.view(at)
            times.append(1000 * (time.perf_counter() - began))
    print(
        f"| A step after {moves:,} moves | {median(times):.2f} ms | {max(times):.1f} ms at worst |"
    )


def _random_game() -> Game:
    """A hundred moves with fair dice, which compress as those of a real game do."""
    rng = Random(0)
    game = Game.start(["Ann", "Bob"], ENDLESS)
    while game.move_number < 100:
        if game.dice and rng.random() < 0.5:
            game = game.bank()
        else:
            game = game.throw(fair_throw(rng, game, min(game.throw_sizes)))
    return game


def _store(folder: Path, games: int) -> None:
    """Copies of one game of a hundred moves."""
    with saved_games(folder) as journal:
        for game in reversed(list(_random_game().history())):
            journal.commit(game)
    with closing(sqlite3.connect(folder / JOURNAL_FILE)) as db, db:
        for copy in range(2, games + 1):
            db.execute(
                "INSERT INTO games SELECT :n, start, day, scores, 0, :n FROM games WHERE id = 1",
                {"n": copy},
            )
            db.execute("INSERT INTO steps SELECT NULL, ?, step FROM steps WHERE game = 1", (copy,))


def _bytes_written() -> int:
    """By this process so far, as Linux counts them."""
    counts = dict(line.split(": ") for line in Path("/proc/self/io").read_text().splitlines())
    return int(counts["wchar"])


def _processor_time(work: Callable[[], object]) -> str:
    began = time.process_time()
    work()
    return f"{time.process_time() - began:.2f} s"


def backup_costs(folder: Path, games: int) -> None:
    """The room that backups take, and the work of making, checking and restoring them."""
    _store(folder, games)
    first = _processor_time(lambda: back_up(folder, check_everything=True))
    check = _processor_time(lambda: back_up(folder, check_everything=True))
    database = (folder / JOURNAL_FILE).stat().st_size
    backups = sum(path.stat().st_size for path in backups_in(folder))
    with saved_games(folder) as journal:
        for game in reversed(list(_random_game().history())):
            journal.commit(game)
        before = _bytes_written()
        back_up(folder)
        written = _bytes_written() - before
    (folder / JOURNAL_FILE).write_bytes(b"")
    restore = _processor_time(lambda: repair(folder))
    assert len(Archive(folder).games()) == games + 1
    print(f"| Backups of {games:,} games | {backups / 1e6:.1f} MB | |")
    print(f"| Their database | {database / 1e6:.1f} MB | |")
    print(f"| Written to back up one more game | {written / 1000:.0f} kB | |")
    print(f"| Making them from nothing | {first} | of processor time |")
    print(f"| Checking every game against them | {check} | of processor time |")
    print(f"| Restoring every game | {restore} | of processor time |")


def main() -> None:
    """Print the table of results."""
    print("| Measure | Result | |\n|---|--:|---|")
    for many in (10, 10_000):
        with TemporaryDirectory() as folder:
            step_time(Path(folder), many)
    for many in (10, 10_000):
        with TemporaryDirectory() as folder:
            _store(Path(folder), many)
            back_up(Path(folder))
            start.report(f"{many:,} saved games", Path(folder))
    with TemporaryDirectory() as folder:
        backup_costs(Path(folder), 5000)


if __name__ == "__main__":
    main()
