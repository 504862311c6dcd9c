"""A really full and a really read-only card: a small tmpfs, in a mount namespace of its own."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from farkle_pi.store.archive import Archive
from tests.helpers import Seated

ROOT = Path(__file__).parents[1]
TRIAL = """
import subprocess, sys
from pathlib import Path
from farkle_pi.store.archive import Archive
from farkle_pi.store.startup import game_to_play, saved_games
from tests.helpers import Seated

card, spoil, mend = Path(sys.argv[1]), sys.argv[2], sys.argv[3]
subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m", "card", card], check=True)
Seated(card).do("points 350").journal.close()
subprocess.run(spoil, shell=True, cwd=card)
with saved_games(card) as journal:
    table = Seated()
    game, trouble = game_to_play(journal, None, None, roll_off=False)
    assert game.move_number == 1, trouble
    table.table.scorekeeper.journal = journal
    table.table.scorekeeper.switch_to(game)
    table.do("points 100")
    assert table.game.scores == {"Ann": 350, "Bob": 100}
    assert (table.announcements[0].headline, table.screen.note) == ("NOT SAVED", "Not saved!")
    subprocess.run(mend, shell=True, cwd=card, check=True)
    assert table.do("points 50").screen.note == ""
assert Archive(card).load(1).scores == {"Ann": 400, "Bob": 100}
"""


@pytest.mark.parametrize(
    ("spoil", "mend"),
    [
        ("cat /dev/zero > filler", "rm filler"),
        ("mount -o remount,ro $PWD", "mount -o remount,rw $PWD"),
    ],
)
def test_the_game_resumes_the_players_are_told_and_all_is_saved_later(spoil, mend, tmp_path):
    command = [
        "unshare",
        "--map-root-user",
        "--mount",
        sys.executable,
        "-c",
        TRIAL,
        tmp_path,
        spoil,
        mend,
    ]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


def test_after_a_kill_a_start_on_a_read_only_card_catches_up_and_takes_the_lock(tmp_path):
    table = Seated(tmp_path).do("points 350")
    killed = shutil.copytree(tmp_path, tmp_path / "killed")  # with its log, as a kill leaves it
    table.journal.close()
    trial = [sys.executable, "-m", "tests.store.read_only_start", killed]
    subprocess.run(["unshare", "--map-root-user", "--mount", *trial], cwd=ROOT, check=True)
    assert Archive(killed).load(1).scores == {"Ann": 400, "Bob": 0}


def test_a_read_only_card_resumes_after_a_cut_that_left_only_the_header_of_the_log(tmp_path):
    table = Seated(tmp_path).do("points 350")
    log = tmp_path / "games.sqlite-wal"
    left = {log: log.read_bytes()[:32], tmp_path / "games.sqlite-shm": bytes(32_768)}
    table.journal.close()
    for path, content in left.items():
        path.write_bytes(content)
    trial = [sys.executable, "-m", "tests.store.read_only_start", tmp_path]
    subprocess.run(["unshare", "--map-root-user", "--mount", *trial], cwd=ROOT, check=True)
