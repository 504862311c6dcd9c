from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest

from farkle_pi import Game, IllegalMoveError, InvalidInputError, Rules
from farkle_pi.game.moves import Adjust, GiveUp, Join, Leave, NewRules, Points, Reseat


def start(preset="standard", players=("Ann", "Bob", "Cy"), **rules):
    return Game.start(players, Rules.load(preset).changed(**rules))


def turns(game, *points):
    for banked in points:
        game = game.play(Points(banked))
    return game


def test_fives_from_two_throws_are_no_triple():
    assert start("doubling").throw("5 5 2 3 4 6").throw("5 2 3 4").bank().scores["Ann"] == 150


def test_hot_dice_are_all_thrown_again():
    game = start().throw("1 2 3 4 5 6")
    assert game.throw_sizes == {4, 5, 6}
    assert game.throw("1 2 2 3 4 6").bank().scores["Ann"] == 1600


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (lambda game: game.bank(), "Need 500 for a first bank, you have 150"),
        (lambda game: game.bank([2]), "2 is not a legal keep of 1 2 3 3 5 6"),
        (lambda game: game.throw([1, 1, 1]), "Ann can throw 4 or 5 dice, not 3"),
        (lambda game: game.throw([1, 1, 1, 1], keep=[1]), "Keeping 1 leaves 5 dice, not 4"),
        (lambda game: game.undo().bank(), "Ann has not thrown yet"),
        (lambda game: game.undo().undo(), "Nothing to undo"),
    ],
)
def test_an_illegal_move_says_why(move, message):
    with pytest.raises(IllegalMoveError, match=message):
        move(start().throw("1 2 3 3 5 6"))


@pytest.mark.parametrize("players", [[], ["Ann", "ann"], [" "], ["A\x1b"], list("ABCDEFGHIJKLM")])
def test_bad_players_are_refused(players):
    with pytest.raises(InvalidInputError):
        Game.start(players)


def test_one_last_round_and_a_tie_goes_to_the_first_there():
    game = turns(start("doubling", target=1000), 100, 1000, 1000)
    assert game.turn == "Ann"
    assert turns(game, 900).winners == ["Bob"]
    assert turns(game, 950).winners == ["Ann"]


def test_a_repeating_last_round_ends_when_a_lead_survives():
    game = turns(start(target=1000), 1000, 1100, 0, 500, 0)
    assert (game.turn, game.winner) == ("Cy", None)
    assert turns(game, 1500).winner == "Ann"


def test_a_solo_game_ends_at_the_target():
    assert turns(start(players=["Ann"], target=1000), 500, 500).winner == "Ann"


def test_the_farkle_count_restarts_after_a_bank_and_after_the_penalty():
    game = turns(start("doubling", ["Ann"]), 0, 0, 50, 0, 0)
    assert game.scores == {"Ann": 50}
    assert turns(game.give_up(), 0, 0, 0).scores == {"Ann": -950}


def test_the_roll_off_repeats_for_those_tied_and_play_goes_on_in_seating_order():
    game = Game.start(["Ann", "Bob", "Cy"], roll_off=True).throw([5]).throw([2]).throw([5])
    assert game.turn == "Ann"
    game = game.throw([1]).throw([3])
    assert (game.turn, game.give_up().turn) == ("Cy", "Ann")


def test_a_newcomer_gets_one_turn_of_the_last_round():
    game = turns(turns(start("doubling", target=1000), 1000).play(Join("Di")), 0, 0)
    assert game.turn == "Di"
    assert turns(game, 0).winner == "Ann"


def test_the_turn_goes_on_when_another_leaves_and_the_round_is_off_when_the_leader_does():
    game = turns(start(target=1000), 1000).throw("1 1 1 5 5 5").play(Leave(0))
    assert (game.turn, game.dice, game.position.due) == ("Bob", (1, 1, 1, 5, 5, 5), None)


def test_an_adjustment_opens_and_ends_the_game_as_a_bank_would():
    assert turns(start().play(Adjust(0, 500)), 50).scores["Ann"] == 550
    assert turns(start(target=1000).play(Adjust(1, 1000)), 0, 0).winner == "Bob"


def test_rules_change_between_turns_only():
    change = NewRules(Rules.load("doubling"))
    assert start().play(change).throw("1 1 1 2 3 4").legal_keeps[0].points == 1000
    with pytest.raises(IllegalMoveError, match="between turns"):
        start().throw("1 1 1 2 3 4").play(change)


def random_move(rng, game):
    seat = rng.choice(game.position.seats).id
    if rng.random() < 0.05:
        odd = [
            GiveUp(),
            Join(f"N{game.move_number}"),
            Leave(seat),
            Reseat(seat, 0),
            Adjust(seat, rng.randint(-9, 20) * 50),
        ]
        return game.play(rng.choice(odd))
    if game.dice and rng.random() < 0.5:
        return game.bank(rng.choice(game.legal_keeps))
    keep = rng.choice(game.legal_keeps) if game.dice else None
    count = game.dice_after(keep) if keep else 1 if game.position.roll_off else 6
    return game.throw(rng.choices(range(1, 7), k=count), keep)


@pytest.mark.parametrize("seed", range(60))
def test_random_games_hold_the_invariants_and_undo_to_the_start(seed):
    rng = Random(seed)
    rules = Rules.load(["standard", "doubling"][seed % 2]).changed(target=2000)
    games = [Game.start([f"P{n}" for n in range(1 + seed % 12)], rules, roll_off=seed % 3 == 0)]
    while games[-1].turn:
        assert len(games) < 5000
        with suppress(IllegalMoveError):
            games.append(random_move(rng, games[-1]))
    for before, game in pairwise(games):
        was, changes = (
            {seat.id: seat for seat in before.position.seats},
            dict(game.last.outcome.changes),
        )
        for seat in game.position.seats:
            assert seat.score == (was[seat.id].score if seat.id in was else 0) + changes.get(
                seat.id, 0
            )
            assert seat.opened or seat.id not in was or not was[seat.id].opened
        assert bool(game.dice) == bool(game.legal_keeps)
        assert game.dice or not game.turn_points
        assert (game.position.due is not None) == (max(game.scores.values()) >= 2000)
        if game.last.outcome.ending == "banked" and not was[before.position.mover].opened:
            assert changes[before.position.mover] >= rules.opening
    game = games.pop()
    assert game.scores[game.winner] == max(game.scores.values()) >= 2000
    while games:
        game = game.undo()
        assert game == games.pop()
