from farkle_pi import Game
from farkle_pi.smart_home.game_event import GameEvent
from farkle_pi.smart_home.game_events import GameEvents
from farkle_pi.view.move_announcements import announcements_of
from tests.helpers import Seated


def summary(told):
    return [(e.event_type, e.player, e.points) for e in told if isinstance(e, GameEvent)]


def events_of(table, *lines):
    """The events of each line. The announcements must all be there, in their order."""
    events = GameEvents()
    found = [summary(events.among([], table.game))]
    for line in lines:
        table.announcements = []
        told = events.among(table.do(line).announcements, table.game)
        in_order = [getattr(item, "announcement", item) for item in told]
        assert [item for item in in_order if item] == table.announcements
        found.append(summary(told))
    return found


def test_a_whole_game():
    lines = ["dice 111555", "dice 123446", "bank", "dice 223346", "press UNDO", "points 50"]
    assert events_of(Seated(target=2000), *lines) == [
        [("turn", "Ann", 0)],
        [("throw", "Ann", 2500), ("hot_dice", "Ann", 2500)],
        [("throw", "Ann", 2600)],
        [("bank", "Ann", 2600), ("last_round", "Ann", 2600), ("turn", "Bob", 0)],
        [("throw", "Bob", 0), ("farkle", "Bob", 0), ("win", "Ann", 2600)],
        [("undo", "Bob", 0), ("turn", "Bob", 0)],
        [("bank", "Bob", 50), ("win", "Ann", 2600)],
    ]


def test_one_player_alone_has_one_turn_after_another():
    assert events_of(Seated(players=["Ann"]), "points 50", "adjust Ann 50")[1:] == [
        [("bank", "Ann", 50), ("turn", "Ann", 0)],
        [],
    ]


def test_where_points_are_bad_a_bank_names_the_player_who_gets_it():
    table = Seated(preset="twisted")
    *_, given = events_of(table, "dice 123446", "bank", "determinator left one")
    assert ("bank", "Bob", 100) in given


def test_no_turn_begins_until_the_roll_off_is_over():
    events = GameEvents()
    game = Game.start(["Ann", "Bob"], roll_off=True)
    told = events.among([], game)
    for face in (2, 6):
        game = game.throw([face])
        told += events.among(list(announcements_of(game)), game)
    assert summary(told) == [("throw", "Ann", 0), ("throw", "Bob", 0), ("turn", "Bob", 0)]


def test_each_move_of_one_step_has_its_own_player_and_scores():
    events = GameEvents()
    start = Seated().game
    events.among([], start)
    first = start.enter(100)
    second = first.enter(200)
    told = events.among([*announcements_of(first), *announcements_of(second)], second)
    assert [(e.event_type, e.player, *e.scores.values()) for e in told] == [
        ("bank", "Ann", 100, 0),
        ("turn", "Bob", 100, 0),
        ("bank", "Bob", 100, 200),
        ("turn", "Ann", 100, 200),
    ]


def test_a_turn_that_skips_the_roll_off_is_told_before_its_first_throw():
    events = GameEvents()
    game = Game.start(["Ann", "Bob"], roll_off=True)
    events.among([], game)
    game = game.throw("1 2 3 3 4 6")
    told = events.among(list(announcements_of(game)), game)
    assert summary(told) == [("turn", "Ann", 0), ("throw", "Ann", 100)]
