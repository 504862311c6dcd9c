from itertools import repeat
from random import Random

import pytest

from farkle_pi import Game, Rules
from farkle_pi.game import moves
from farkle_pi.strategy.advice import Adviser
from farkle_pi.strategy.chart import chart
from farkle_pi.strategy.review import review
from tests.strategy.bot_games import play

adviser = Adviser(None)


def test_best_play_makes_no_slips_and_the_cautious_are_shown_three():
    game = play(Rules.load("minimal"), ["best play", "cautious"], adviser, repeat(Random(3)))
    found = review(game, adviser)
    best, cautious = found.players
    costs = [slip.cost for slip in cautious.slips]
    assert (found.exact, best.slips, len(costs)) == (True, [], 3)
    assert costs == sorted(costs, reverse=True)
    assert (round(best.chances[0], 6), best.chances[-1]) == (0.536953, game.winner == "0")
    assert len(best.chances) == len(found.turns) + 1


def test_a_slip_says_what_was_done_and_what_was_better_unless_undone():
    thrown = Game.start(["Ann", "Bob"], Rules.load("minimal")).throw([1, 2, 3, 4, 6, 6])
    found = review(thrown.bank(), adviser)
    (slip,) = found.players[0].slips
    assert (slip.turn, slip.done, slip.better) == (1, "keep 1 and bank", "keep 1 and roll")
    assert slip.cost == pytest.approx(adviser.advise(thrown).win - found.players[0].chances[1])
    assert not review(thrown.bank().undo().throw([2, 3, 4, 6, 6]), adviser).players[0].slips


def test_players_come_and_go_and_the_rules_change():
    game = Game.start(["Ann", "Bob"], roll_off=True).throw([6]).throw([2]).enter(600)
    game = game.play(moves.Join("Cy")).enter(0).play(moves.Leave(0)).give_up()
    game = game.play(moves.NewRules(Rules.load("kingdom-come"))).enter(4000)
    found = review(game.play(moves.Rename(1, "Rob")), adviser)
    assert (found.turns, found.winners, found.exact) == (
        ["Ann", "Rob", "Cy", "Rob"],
        ["Rob"],
        False,
    )
    present = [[chance is not None for chance in player.chances] for player in found.players]
    assert present == [[1, 1, 1, 0, 0], [1, 1, 1, 1, 1], [0, 0, 1, 1, 1]]


def test_cards_have_chances_and_no_choices():
    game = Game.start(["Ann", "Bob"], Rules.load("flip")).enter(5000).enter(0).enter(5000).enter(0)
    ann, bob = review(game, adviser).players
    assert (ann.slips, bob.slips, ann.chances[0] < ann.chances[1] < ann.chances[-1]) == (
        [],
        [],
        True,
    )


def test_a_piggyback_passed_up_is_a_slip():
    game = Game.start(["Ann", "Bob"], Rules.load("spicy"))
    game = game.throw([6, 6, 6, 1, 1, 1]).throw([1, 2, 3, 4, 6, 6]).bank().throw([2, 2, 3, 3, 4, 6])
    (slip,) = review(game, adviser).players[1].slips
    assert (slip.turn_points, slip.done, slip.better) == (2600, "start afresh", "piggyback")


def test_the_chart_ends_with_the_winner_on_top():
    lines = chart(review(Game.start(["Ann", "Bob"], Rules.load("minimal")).enter(10_000), adviser))
    assert (lines[0], lines[5], lines[10]) == ("100% |   A", " 50% |*", "  0% |   B")


def test_only_a_few_real_turning_points_are_told_with_the_round_and_the_stake():
    game = Game.start(["Ann", "Bob"], Rules.load("minimal")).enter(100).enter(50).enter(100)
    game = game.enter(4000).throw("6 6 6 5 5 5").throw("6 6 6 5 5 5")
    stake = game.turn_points + game.legal_keeps[0].points
    found = review(game.give_up().enter(6000), adviser)
    assert [(p.round, p.player, p.at_stake, p.done) for p in found.turning_points] == [
        (2, "Bob", 4000, ""),
        (3, "Ann", stake, "give up the turn"),
    ]
    assert (found.choices, review(game.undo().undo(), adviser).choices) == (2, 0)


def test_the_review_ends_with_the_winner_that_a_correction_made():
    game = Game.start(["Ann", "Bob", "Cy"], Rules.load("minimal")).enter(100).enter(900)
    game = game.play(moves.Leave(1)).play(moves.Join("Bob")).play(moves.Correct(2, 10_000))
    assert [(p.name, p.chances[-1]) for p in review(game, adviser).players] == [
        ("Ann", 0),
        ("Bob", 1),
        ("Cy", 0),
    ]
