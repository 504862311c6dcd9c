"""Kills the box at random moments of play: `python -m benchmarks.kills [KILLS] [SEED]`.

Each life is a fork that opens the same data folder, plays as fast as it can, and writes each step
to a pipe as it is announced. The next start must find that step, or the one being made after it.
"""

import os
import signal
import sqlite3
import sys
import time
from contextlib import closing, nullcontext
from pathlib import Path
from queue import SimpleQueue
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

from gpiozero.pins.mock import MockFactory, MockPWMPin

from farkle_pi import intents
from farkle_pi.announcement import Announcement
from farkle_pi.app import Box, Hardware
from farkle_pi.events import Button, Command, Event, Press
from farkle_pi.game.box_dice import fair_throw
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.sim.bus import PanelBus
from farkle_pi.store import saved_format
from farkle_pi.store.backups import backups_in
from farkle_pi.store.database import JOURNAL_FILE
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.store.startup import game_to_play, saved_games
from farkle_pi.workers import backup

RULES = Rules.load().changed(target=3000, opening=0)
LONGEST_LIFE = 0.2  # seconds


def _next_event(rng: Random, game: Game, at: float) -> Event:
    if not game.turn:
        return Command(at, intents.NewGame())
    if game.move_number and rng.random() < 0.1:
        return Press(at, Button.UNDO)
    if game.dice and rng.random() < 0.5:
        return Command(at, intents.Bank())
    return Command(at, intents.Typed(fair_throw(rng, game, min(game.throw_sizes))))


def _state(game: Game) -> bytes:
    return f"{game.move_number} {saved_format.encode(game.position)}\n".encode()


def _live(folder: Path, seed: int, pipe: int) -> NoReturn:
    rng, backup.STATUS_EVERY = Random(seed), 0.01  # so that backups are cut off too
    hardware = Hardware(
        lambda _: nullcontext(SimpleQueue[Any]().get),
        MockFactory(pin_class=MockPWMPin),
        PanelBus(lambda _: None),
    )
    with saved_games(folder) as journal:
        game, _ = game_to_play(journal, None, None, roll_off=False)
        settings_store, told = SettingsStore(), [Game.start(["Nobody"])]
        settings_store.change(roll_off=False, volume=0)
        box = Box(hardware, game, journal, settings_store, folder)

        def announced(announcement: Announcement | None) -> None:
            if (now := box.table.game) is not told[0]:
                told[0] = now
                os.write(pipe, _state(now))
                box.events.put(_next_event(rng, now, hardware.clock()))

        announced(None)
        box.run(announced)
    os._exit(1)


def _saved(folder: Path) -> tuple[Game, int, int]:
    """The game that a start would resume, and how many steps and games are stored."""
    with saved_games(folder) as journal:
        game, trouble = game_to_play(journal, None, None, roll_off=False)
        assert not trouble, trouble
    with closing(sqlite3.connect(folder / JOURNAL_FILE)) as db:
        steps, games = (
            db.execute(f"SELECT count(*) FROM {kind}").fetchone()[0] for kind in ("steps", "games")
        )
    return game, steps, games


def run(folder: Path, kills: int, seed: int) -> int:
    """Raises if an announced step is lost. Returns how many were announced."""
    rng, total = Random(seed), 0
    with saved_games(folder) as journal:
        game_to_play(journal, None, RULES, roll_off=False)
    _, steps, games = _saved(folder)
    for _ in range(kills):
        (reading, writing), life = os.pipe(), rng.getrandbits(32)
        if not (child := os.fork()):
            _live(folder, life, writing)
        os.close(writing)
        with os.fdopen(reading, "rb") as pipe:
            told = [pipe.readline()] if rng.random() < 0.9 else []  # some die as they start
            time.sleep(rng.uniform(0, LONGEST_LIFE if told else 0.01))
            os.kill(child, signal.SIGKILL)
            assert os.waitpid(child, 0)[1] == signal.SIGKILL
            told += pipe.readlines()
        before, (game, steps, games) = steps + games, _saved(folder)
        announced = max(len(told) - 1, 0)
        unannounced = steps + games - before - announced
        assert unannounced in (0, 1), (
            f"{announced} steps were announced, and {announced + unannounced} saved"
        )
        assert unannounced or not told or _state(game) == told[-1], "another position was resumed"
        total += announced
    for path in (folder / JOURNAL_FILE, *backups_in(folder)):
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",), path
    return total


def main(kills: int = 500, seed: int = 0) -> None:
    with TemporaryDirectory() as folder:
        steps = run(Path(folder), kills, seed)
        print(f"{kills} kills, {steps} steps announced, and none lost")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
