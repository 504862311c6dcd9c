from datetime import datetime

import pytest

from farkle_pi import Game
from farkle_pi.game.moves import Rename
from farkle_pi.store import dates
from farkle_pi.store.archive import Archive
from tests.helpers import Seated

EVENING, LATER = datetime(2026, 6, 1, 20, 15), datetime(2026, 6, 2, 0, 30)
JUMPED, UNSET = datetime(2036, 6, 1), datetime(1970, 1, 1)


@pytest.fixture
def set_clock(monkeypatch):
    return lambda time: monkeypatch.setattr(dates, "now", lambda: time)


def times(folder):
    return [(game.day, game.played_at) for game in Archive(folder).games()]


@pytest.mark.parametrize("clocks", [(EVENING, LATER), (EVENING, JUMPED, LATER), (LATER, UNSET)])
def test_a_game_has_the_time_of_its_last_step_by_a_clock_that_was_set(tmp_path, set_clock, clocks):
    table = Seated(tmp_path)
    for time in clocks:
        set_clock(time)
        table.do("points 50")
    assert times(tmp_path) == [("2026-06-02", LATER)]


def test_a_game_that_ended_during_a_jump_takes_the_time_of_the_next(tmp_path, set_clock):
    set_clock(JUMPED)
    table = Seated(tmp_path).do("points 50")
    set_clock(EVENING)
    table.journal.begin(Game.start(["Cy"]).enter(500))
    set_clock(LATER)
    assert times(tmp_path) == [("2026-06-01", EVENING)] * 2


def test_a_clock_that_is_behind_changes_no_earlier_game(tmp_path, set_clock):
    set_clock(LATER)
    table = Seated(tmp_path).do("points 50")
    set_clock(datetime(2026, 2, 1))
    table.journal.begin(Game.start(["Cy"]).enter(500))
    assert times(tmp_path)[1] == ("2026-06-02", LATER)


def test_renaming_a_player_of_a_finished_game_does_not_move_it(tmp_path, set_clock):
    set_clock(EVENING)
    table = Seated(tmp_path, ["Ann"]).do("points 10000")
    set_clock(LATER)
    table.journal.commit(table.game.play(Rename(table.game.position.seats[0].id, "Anne")))
    assert times(tmp_path) == [("2026-06-01", EVENING)]
