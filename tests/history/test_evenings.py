import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from farkle_pi import Game, Rules
from farkle_pi.game import moves
from farkle_pi.history.digests import count_after_an_upgrade
from farkle_pi.history.evenings import winners_tonight
from farkle_pi.history.records import History, Wanted
from farkle_pi.store import dates
from farkle_pi.store.startup import saved_games
from tools.saved_games import store_copies

SHORT = Rules.load().changed(opening=0, target=1000, last_round="none")


def won_by(*players):
    return Game.start(players, SHORT).enter(10_150 if len(players) > 2 else 1000)


@pytest.fixture
def clock(monkeypatch):
    return lambda time: monkeypatch.setattr(dates, "now", lambda: datetime.fromisoformat(time))


@pytest.fixture
def folder(tmp_path, clock):
    left = Game.start(["Cy", "Mary Ann"], SHORT).enter(250).play(moves.Leave(0))
    for time, game in [
        ("2027-03-04 20:00", left),
        ("2027-03-05 20:00", won_by("Zoë", "Bob", "Søren")),
        ("2027-04-03 23:30", won_by("Bob", "Anna")),
        ("2027-04-04 00:20", won_by("Anna", "BOB")),
    ]:
        clock(time)
        store_copies(tmp_path, game, 1)
    return tmp_path


def found(folder, **wanted):
    return [game.id for game in History(folder).games(Wanted(**wanted)).games]


def test_an_evening_that_passes_midnight_is_one_evening(folder, clock):
    games = History(folder).games().games
    assert [(game.day, game.evening) for game in games[:2]] == [
        ("2027-04-04", "2027-04-03"),
        ("2027-04-03", "2027-04-03"),
    ]
    assert winners_tonight(folder) == [("BOB",), ("Anna",)]
    clock("2027-04-04 10:00")
    assert winners_tonight(folder) == []


def test_one_box_finds_names_dates_and_numbers(folder):
    expected = {
        "zoe": [2],
        "soren": [2],
        "bob, anna": [4, 3],
        "Bob and Zoë": [2],
        "cy": [1],
        "mary ann": [1],
        "nn": [4, 3, 1],
        "march": [2, 1],
        "5th March 2027": [2],
        "2027-03-04": [1],
        "05.03.2027": [2],
        "friday": [2],
        "tonight": [4, 3],
        "bob april": [4, 3],
        "game 3": [3, 4],  # The fourth was played on the 3rd.
        "#3": [3],
        "10,150": [2],
        "zoe anna": [],
        "%' OR (": [],
    }
    assert {text: found(folder, q=text) for text in expected} == expected
    assert (found(folder, player="cy"), found(folder, player="zoe")) == ([1], [2])
    assert History(folder).games().games[-1].left == {"Cy": 250}


def test_a_continued_game_comes_first_and_the_pages_follow(folder):
    assert found(folder, unfinished=True) == [1]
    with saved_games(folder) as journal:
        journal.commit(journal.resume(1).enter(50))
    assert (found(folder), found(folder, before=1, limit=2)) == ([1, 4, 3, 2], [4, 3])


def test_merged_names_that_meet_in_a_game_count_it_once(folder):
    History(folder).merge("Zoë", "Anna")
    store_copies(folder, won_by("Zoë", "Anna"), 1)
    anna = History(folder).games_and_records()[1].players[0]
    assert (anna.name, anna.games, anna.wins, found(folder, q="zoe")) == (
        "Anna",
        4,
        3,
        [5, 4, 3, 2],
    )


def test_a_count_that_is_cut_short_gives_no_figures_and_goes_on(tmp_path):
    store_copies(tmp_path, won_by("Ann"), 12)
    hasty = History(tmp_path, patience=-1)
    replies = [hasty.games_and_records(Wanted(limit=1)) for _ in range(12)]
    assert (replies[0][0].counting, replies[0][1].players) == (11, [])
    assert (replies[-1][0].counting, replies[-1][1].players[0].wins) == (0, 12)
    count_after_an_upgrade(tmp_path)
    assert History(tmp_path, patience=-1).games_and_records()[1] == replies[-1][1]


@pytest.mark.parametrize(("old", "new"), [("{", "["), ('"winners":[0]', '"winners":[7]')])
def test_a_damaged_game_is_named_and_the_rest_are_counted(folder, old, new):
    with closing(sqlite3.connect(folder / "games.sqlite")) as db, db:
        db.execute("UPDATE steps SET step = replace(step, ?, ?) WHERE game = 3", (old, new))
    listed, records = History(folder).games_and_records()
    assert ([game.id for game in listed.games], records.damaged) == ([4, 2, 1], [3])
