import csv
import io
import shutil
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from farkle_pi import Game, Rules
from farkle_pi.game import moves
from farkle_pi.history.page_sheet import score_sheet, scores_by_turn
from farkle_pi.history.records import History, Wanted
from farkle_pi.history.score_sheets import Sheet, written_as
from farkle_pi.history.turns import best_turn, recent_turns
from farkle_pi.store.archive import Archive
from farkle_pi.support.errors import FarkleError
from tests.helpers import ROOT
from tools.saved_games import store_copies

ANY_BANK = Rules.load().changed(opening=0)


def rows_of(game):
    return list(csv.reader(io.StringIO(written_as(Sheet.CSV, game))))


def assert_adds_up(game):
    """Each column of the sheet, the chart and the CSV runs to the player's score."""
    sheet = score_sheet(1, game)
    totals = {player.seat: 0 for player in sheet.players}
    for each in sorted([*sheet.turns, *sheet.changes], key=lambda each: each.move):
        is_given_away = hasattr(each, "receiver") and each.receiver != each.player
        totals[each.seat] += 0 if is_given_away else each.points
        assert each.total == totals[each.seat]
    seated = [player for player in sheet.players if not player.left]
    assert {player.name: totals[player.seat] for player in seated} == game.scores
    assert [turn.number for turn in sheet.turns] == list(range(1, len(sheet.turns) + 1))
    assert all(1 <= each.round <= sheet.rounds for each in [*sheet.turns, *sheet.changes])
    ends = {line["name"]: line["scores"][-1] or 0 for line in scores_by_turn(game)}
    assert {name: ends[name] for name in game.scores} == game.scores
    return sheet


def test_a_turn_has_each_throw_with_its_keep_its_name_its_worth_and_its_picture():
    game = Game.start(["Ann", "Bob"], ANY_BANK).throw("4 4 4 1 2 3")
    game = game.undo().apply(replace(game.last, picture="a.jpg"))
    game = game.throw("5 2 3", keep="4 4 4").bank().throw("1 2 3 3 4 6").throw("2 3 4 6 6")
    ann, bob = score_sheet(1, game.throw("1 2 3 3 4 6")).turns
    assert [(t.faces, t.keep, t.worth, t.picture) for t in ann.throws] == [
        ((1, 2, 3, 4, 4, 4), (4, 4, 4), 400, "a.jpg"),
        ((2, 3, 5), (5,), 50, None),
    ]
    assert ann.throws[0].called == "Three 4s"
    assert (ann.number, ann.round, ann.player, ann.points) == (1, 1, "Ann", 450)
    assert (bob.round, bob.points, [throw.keep for throw in bob.throws]) == (1, 0, [(1,), ()])


def test_everything_follows_a_correction(tmp_path, farkle_pi):
    game = Game.start(["Ann", "Bob"], ANY_BANK).enter(3000).enter(0).enter(100)
    game = game.play(moves.Correct(1, 300)).play(moves.Correct(2, 550))
    sheet = assert_adds_up(game)
    assert [(t.points, t.was, t.total) for t in sheet.turns] == [
        (300, (3000,), 300),
        (550, (0,), 550),
        (100, (), 400),
    ]
    assert scores_by_turn(game)[0]["scores"] == [0, 300, 300, 400]
    assert [row[3:] for row in rows_of(game)[1:]] == [
        ["banked", "300", "300", "0"],
        ["banked", "550", "300", "550"],
        ["banked", "100", "400", "550"],
    ]
    assert (best_turn(game).points, len(recent_turns(game, 12))) == (550, 3)
    assert written_as(Sheet.TEXT, game).endswith("Ann: 400\nBob: 550\n")
    (tmp_path / "game.txt").write_text(written_as(Sheet.SCRIPT, game))
    assert farkle_pi("replay", tmp_path / "game.txt", "--json").lines[-1]["scores"] == game.scores
    store_copies(tmp_path, game, 1)
    records = History(tmp_path).games_and_records()[1].players
    assert [(r.name, r.turns, r.farkles, r.average, r.best_turn) for r in records] == [
        ("Bob", 1, 0, 550, 550),
        ("Ann", 2, 0, 200, 300),
    ]


def test_those_who_are_away_late_or_gone_keep_their_columns():
    game = Game.start([moves.Join("Ann", start=500), "Bob", "Cy"], ANY_BANK)
    game = game.play(moves.Away(1)).enter(100).enter(200).play(moves.Back(1)).play(moves.Leave(2))
    game = game.play(moves.Join("Di", start=300)).enter(50).enter(150)
    sheet = assert_adds_up(game)
    assert [(p.name, p.score, p.left, p.away_in) for p in sheet.players] == [
        ("Ann", 650, False, []),
        ("Bob", 150, False, [1]),
        ("Di", 300, False, []),
        ("Cy", 200, True, []),
    ]
    assert [(c.kind, c.round, c.points) for c in sheet.changes] == [
        ("start", 1, 500),
        ("start", 2, 300),
    ]
    assert "Cy (left): 200" in written_as(Sheet.TEXT, game)


def test_somebody_who_came_back_to_a_new_seat_in_a_released_game_is_one_person(tmp_path):
    game = Game.start(["Cy", "Bob"], ANY_BANK).enter(200).play(moves.Leave(0))
    seats = (*game.position.seats, moves.Seat(15, "cy"))
    game = game.apply(
        moves.Played(moves.Join("cy"), moves.Outcome(replace(game.position, seats=seats)))
    )
    game = game.enter(100).enter(50)
    assert [player.name for player in assert_adds_up(game).players] == ["Bob", "cy"]
    store_copies(tmp_path, game, 1)
    listed, records = History(tmp_path).games_and_records()
    assert (listed.games[0].left, {r.name: r.turns for r in records.players}) == (
        {},
        {"Bob": 1, "cy": 2},
    )


def test_the_csv_says_who_was_given_the_points():
    game = Game.start(["Ann", "Bob", "Cy"], Rules.load("twisted").changed(opening=0))
    game = game.enter(500).determine("left one")
    heading, row = rows_of(game)
    receiver = max(game.scores, key=game.scores.get)
    assert (row[1], dict(zip(heading, row, strict=True))["given to"]) == ("Ann", receiver)
    assert receiver != "Ann"
    assert_adds_up(game)


@pytest.mark.parametrize("release", ["9ebff01", "fdade77"])
def test_the_games_of_each_release_have_sheets(release, tmp_path):
    shutil.copy(ROOT / "fixtures/formats" / release / "data/games.sqlite", tmp_path)
    archive = Archive(tmp_path)
    assert sum(len(assert_adds_up(archive.load(s.id)).turns) for s in archive.games()) > 5


def any_move(game, rng):
    seat = rng.choice(game.position.seats).id
    name = rng.choice(["Ann", "Bob", "Cy", "Di"])
    if game.bank_awaits_receiver:
        return game.give(game.tied[0]) if game.tied else game.determine("left one")
    if rng.random() < 0.7:
        if game.dice and rng.random() < 0.5:
            return game.bank()
        return game.throw(rng.choices(range(1, 7), k=max(game.throw_sizes, default=1)))
    others = [
        moves.Join(name, start=rng.choice([0, 300])),
        moves.Leave(seat),
        moves.Away(seat),
        moves.Back(seat),
        moves.Back(seat),
        moves.Adjust(seat, rng.choice([-100, 250])),
        moves.Correct(rng.randint(1, game.progress.turns + 1), rng.choice([0, 350, 2000])),
        moves.Reseat(seat, 0),
        moves.GiveUp(),
    ]
    return game.play(rng.choice(others))


@pytest.mark.parametrize("seed", range(12))
def test_the_records_agree_with_the_sheet_whatever_happens(seed, tmp_path):
    rng = Random(seed)
    rules = Rules.load(["standard", "zilch", "spicy", "twisted"][seed % 4]).changed(target=5000)
    game = Game.start(["Ann", "Bob", "Cy"], rules)
    for _ in range(150):
        with suppress(FarkleError):
            game = any_move(game, rng)
    sheet = assert_adds_up(game)
    store_copies(tmp_path, game, 1)
    listed, records = History(tmp_path).games_and_records(Wanted())
    assert listed.games[0].left == {p.name: p.score for p in sheet.players if p.left}
    assert sum(record.turns for record in records.players) == len(sheet.turns) > 0
    for record in records.players:
        turns = [turn for turn in sheet.turns if turn.player == record.name]
        points = [min(t.points, 0) if t.ending == "farkle" else t.points for t in turns]
        assert (record.farkles, record.average, record.best_turn) == (
            sum(turn.ending == "farkle" for turn in turns),
            sum(points) / len(turns),
            max(0, *points),
        )
