"""Kills the box, and then spoils its card: `python -m benchmarks.kills [KILLS] [SEED] [FAULTS]`.

After the plain kills, each kill is followed by one of the `card_faults`. A game counts as lost if
even one of its announced steps is gone, and as lost silently if the players were told of no damage.
"""

import logging
import shutil
import sqlite3
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.card_faults import FAULTS
from farkle_pi.store.backups import back_up
from farkle_pi.store.database import JOURNAL_FILE
from farkle_pi.store.settings_recovery import open_settings
from farkle_pi.store.settings_store import SETTINGS_FILE
from farkle_pi.store.startup import game_to_play, saved_games
from tests.store.kills import begin, kill, live_and_kill

FAULTS_A_FOLDER = 50
FORMAT_1 = Path(__file__).parents[1] / "fixtures/formats/9ebff01/data"
SETTINGS = 'volume = 0\npictures_mb = 250\nnames = ["Ann", "Zoë"]\n'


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
        messages = back_up(folder, check_everything=True)
    return bool(settings_trouble or games_trouble or messages)


def _suffer(folder: Path, fault: str, rng: Random) -> Counter[str]:
    """One life, one fault, and what the fault cost."""
    (folder / SETTINGS_FILE).write_text(SETTINGS, "utf-8")
    open_settings(folder)
    rows_before = _rows(folder)
    announced = max(len(live_and_kill(folder, rng)) - 1, 0)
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
            begin(folder)
        kind = kinds[number % len(kinds)]
        costs[kind] += _suffer(folder, kind, rng)
    return costs


def main(kills: int = 500, seed: int = 0, faults: int = 500) -> None:
    """Print the results, and fail if any game has lost a step."""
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
    assert not costs["All"]["lost"], "a game has lost steps"


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
