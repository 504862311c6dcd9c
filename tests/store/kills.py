"""Kills the box at random moments.

Each life is a fork that opens the same data folder, plays as fast as it can, and writes each step
to a pipe as it is announced. The next start must find that step, or the one being made after it.
"""

import os
import signal
import sqlite3
import time
from contextlib import closing, nullcontext
from pathlib import Path
from queue import SimpleQueue
from random import Random
from typing import Any, NoReturn
from unittest.mock import patch

from gpiozero.pins.mock import MockFactory, MockPWMPin

from farkle_pi.app import Box
from farkle_pi.box.hardware import Hardware
from farkle_pi.events import actions
from farkle_pi.events.announcement import Announcement
from farkle_pi.events.button import Button
from farkle_pi.events.events import Command, Event, Press
from farkle_pi.game.box_dice import fair_throw
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.sim.bus import PanelBus
from farkle_pi.store import backup_worker as backup
from farkle_pi.store import saved_format
from farkle_pi.store.backups import back_up, backups_in
from farkle_pi.store.database import JOURNAL_FILE
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.store.startup import game_to_play, saved_games

RULES = Rules.load().changed(target=1000, opening=0)
LONGEST_LIFE = 0.05  # seconds


def _next_event(rng: Random, game: Game, at: float) -> Event:
    if not game.turn:
        return Command(at, actions.NewGame())
    if game.move_number and rng.random() < 0.1:
        return Press(at, Button.UNDO)
    if game.dice and rng.random() < 0.5:
        return Command(at, actions.Bank())
    return Command(at, actions.Dice(fair_throw(rng, game, min(game.throw_sizes))))


def _state(game: Game) -> bytes:
    return f"{game.move_number} {saved_format.encode(game.position)}\n".encode()


def _live(folder: Path, seed: int, pipe: int) -> NoReturn:
    rng = Random(seed)
    backup.STATUS_EVERY = 0.01  # so that backups are cut off too
    if rng.random() < 0.5:  # With a long history, the first backup outlasts several games.
        patch.object(backup, "back_up", lambda *_: time.sleep(60)).start()
    hardware = Hardware(
        lambda _: nullcontext(SimpleQueue[Any]().get),
        MockFactory(pin_class=MockPWMPin),
        PanelBus(lambda _: None),
    )
    with saved_games(folder) as journal:
        game, _ = game_to_play(journal, None, None, roll_off=False)
        settings_store = SettingsStore()
        last_told: Game | None = None
        settings_store.change(roll_off=False, volume=0)
        box = Box(hardware, game, journal, settings_store, folder)

        def announced(announcement: Announcement | None) -> None:
            nonlocal last_told
            now = box.table.game
            if now is not last_told:
                last_told = now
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


def live_and_kill(folder: Path, rng: Random) -> list[bytes]:
    """Returns the state that the life began in, and then each that it announced."""
    reading, writing = os.pipe()
    seed = rng.getrandbits(32)
    child = os.fork()
    if not child:
        _live(folder, seed, writing)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        dies_as_it_starts = rng.random() < 0.1
        # Waiting for a few steps lets a slow machine be killed in mid-play too.
        lines_awaited = 0 if dies_as_it_starts else rng.randint(1, 5)
        told = [pipe.readline() for _ in range(lines_awaited)]
        time.sleep(rng.uniform(0, 0.01 if dies_as_it_starts else LONGEST_LIFE))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        return told + pipe.readlines()


def begin(folder: Path) -> None:
    with saved_games(folder) as journal:
        game_to_play(journal, ["Ann", "Bob"], RULES, roll_off=False)


def kill(folder: Path, kills: int, rng: Random) -> int:
    """Raises if an announced step is lost. Returns how many were announced."""
    begin(folder)
    _, steps, games = _saved(folder)
    total = 0
    for _ in range(kills):
        told = live_and_kill(folder, rng)
        rows_before = steps + games
        game, steps, games = _saved(folder)
        announced = max(len(told) - 1, 0)
        saved = steps + games - rows_before
        assert saved - announced in (0, 1), f"{announced} steps were announced, and {saved} saved"
        if told and saved == announced:
            assert _state(game) == told[-1], "another position was resumed"
        total += announced
    assert not back_up(folder, check_everything=True), "a kill did damage"
    for path in (folder / JOURNAL_FILE, *backups_in(folder)):
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",), path
    return total
