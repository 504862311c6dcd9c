"""Kills the box, and then spoils its card: `python -m benchmarks.kills [KILLS] [SEED] [FAULTS]`.

Each life is a fork that opens the same data folder, plays as fast as it can, and writes each step
to a pipe as it is announced. The next start must find that step, or the one being made after it.

Then each life is followed by one of the `card_faults`. A game counts as lost if even one of its
announced steps is gone, and as lost silently if the players were told of no damage.
"""

import logging
import os
import shutil
import signal
import sqlite3
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from queue import SimpleQueue
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

from gpiozero.pins.mock import MockFactory, MockPWMPin

from benchmarks.card_faults import FAULTS
from farkle_pi.app import Box, Hardware
from farkle_pi.events import actions
from farkle_pi.events.announcement import Announcement
from farkle_pi.events.events import Button, Command, Event, Press
from farkle_pi.game.box_dice import fair_throw
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.sim.bus import PanelBus
from farkle_pi.store import backup_worker as backup
from farkle_pi.store import saved_format
from farkle_pi.store.backups import back_up, backups_in
from farkle_pi.store.database import JOURNAL_FILE
from farkle_pi.store.settings_recovery import open_settings
from farkle_pi.store.settings_store import SETTINGS_FILE, SettingsStore
from farkle_pi.store.startup import game_to_play, saved_games

RULES = Rules.load().changed(target=3000, opening=0)
LONGEST_LIFE = 0.2  # seconds
FAULTS_A_FOLDER = 50
FORMAT_1 = Path(__file__).parents[1] / "fixtures/formats/9ebff01/data"
SETTINGS = 'volume = 0\npictures_mb = 250\nnames = ["Ann", "Zoë"]\n'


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


def _live_and_kill(folder: Path, rng: Random) -> list[bytes]:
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


def _begin(folder: Path) -> None:
    with saved_games(folder) as journal:
        game_to_play(journal, ["Ann", "Bob"], RULES, roll_off=False)


def kill(folder: Path, kills: int, rng: Random) -> int:
    """Raises if an announced step is lost. Returns how many were announced."""
    _begin(folder)
    _, steps, games = _saved(folder)
    total = 0
    for _ in range(kills):
        told = _live_and_kill(folder, rng)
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


@contextmanager
def _copy_of_database(folder: Path) -> Iterator[sqlite3.Connection]:
    """The benchmark reads a copy, with none of the box's code, so that it changes nothing."""
    with TemporaryDirectory() as scratch:
        for part in folder.glob(f"{JOURNAL_FILE}*"):
            shutil.copy(part, scratch)
        with closing(sqlite3.connect(Path(scratch, JOURNAL_FILE))) as db:
            yield db


def _rows(folder: Path) -> int:
    """Each thing that the box announces in a life adds one."""
    with _copy_of_database(folder) as db:
        query = "SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM steps)"
        return int(db.execute(query).fetchone()[0])


def _records(folder: Path, without_last_row: bool = False) -> list[str]:
    """Each played game's start and steps."""
    with _copy_of_database(folder) as db:
        starts = dict(db.execute("SELECT id, start FROM games ORDER BY touched"))
        steps = db.execute("SELECT game, step FROM steps ORDER BY id").fetchall()
    if without_last_row and steps and steps[-1][0] == list(starts)[-1]:
        steps.pop()
    played: dict[int, str] = {}
    for game, step in steps:
        played[game] = played.get(game, starts[game]) + step
    return list(played.values())


def _start_and_stop(folder: Path) -> bool:
    """What `play` does in its first seconds. Returns whether it told the players of damage."""
    with saved_games(folder) as journal:
        _, settings_trouble = open_settings(folder)
        _, games_trouble = game_to_play(journal, None, None, roll_off=False)
        if journal.backup_on_offer():
            journal.answer_offer(restore=True)
        messages = back_up(folder, check_everything=True)
    return bool(settings_trouble or games_trouble or messages)


def _suffer(folder: Path, fault: str, rng: Random) -> Counter[str]:
    """One life, one fault, and what the fault cost."""
    (folder / SETTINGS_FILE).write_text(SETTINGS, "utf-8")
    open_settings(folder)
    rows_before = _rows(folder)
    announced = max(len(_live_and_kill(folder, rng)) - 1, 0)
    # A kill can fall between saving a step and announcing it. Nobody has then seen that step.
    before = _records(folder, without_last_row=_rows(folder) > rows_before + announced)
    if fault != "Damaged log" and rng.random() < 0.3:
        _start_and_stop(folder)  # which empties the log into the database
    FAULTS[fault](folder, rng)
    told = _start_and_stop(folder)
    _start_and_stop(folder)  # This start repairs any damage that was found during play.
    assert not _start_and_stop(folder), f"{fault}: the damage is still being reported"
    after = _records(folder)
    lost = [game for game in before if not any(kept.startswith(game) for kept in after)]
    whole = [game for game in lost if not any(game.startswith(kept) for kept in after)]
    return Counter(
        faults=1, told=told, lost=len(lost), whole=len(whole), silently=0 if told else len(lost)
    )


def spoil_cards(
    scratch: Path, faults: int, kinds: list[str], rng: Random
) -> dict[str, Counter[str]]:
    """What each kind of fault cost. Every second folder begins as one of format 1."""
    costs = {kind: Counter[str]() for kind in kinds}
    for number in range(faults):
        folder_number, faults_so_far = divmod(number, FAULTS_A_FOLDER)
        folder = scratch / str(folder_number)
        if not faults_so_far:
            if folder_number % 2:
                shutil.copytree(FORMAT_1, folder)
            _begin(folder)
        kind = kinds[number % len(kinds)]
        costs[kind] += _suffer(folder, kind, rng)
    return costs


def main(kills: int = 500, seed: int = 0, faults: int = 500) -> None:
    """Print the results, and fail if any game was lost silently."""
    logging.disable()  # Each fault would log its traceback.
    rng = Random(seed)
    with TemporaryDirectory() as scratch:
        steps = kill(Path(scratch, "kills"), kills, rng)
        print(f"{kills} kills, {steps} steps announced, and none lost\n", flush=True)
        costs = spoil_cards(Path(scratch), faults, list(FAULTS), rng)
    costs["All"] = sum(costs.values(), Counter[str]())
    print("| Fault | Times | Players told | Games that lost steps | Lost whole | Lost silently |")
    print("|---|--:|--:|--:|--:|--:|")
    for kind, cost in costs.items():
        cells = [cost[column] for column in ("faults", "told", "lost", "whole", "silently")]
        print(f"| {kind} | {' | '.join(map(str, cells))} |")
    assert not costs["All"]["silently"], "a game was lost silently"


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
