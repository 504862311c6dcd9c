"""Odds and advice, for other programs."""

import pytest

from farkle_pi import Game, InvalidInputError, Rules, advise, odds

THROW = [1, 5, 2, 3, 3, 6]


def test_the_odds_are_those_of_the_command(farkle_pi):
    (printed,) = farkle_pi("odds", "--rules", "zilch", "--json").lines
    found = odds(Rules.load("zilch"))
    assert (found.farkle, found.bank_at) == (printed["farkle"], printed["bank_at"])
    assert odds().farkle[0] == pytest.approx(4 / 6)


def test_advice_needs_no_scores_and_is_that_of_the_command(farkle_pi):
    (printed,) = farkle_pi("advise", *THROW, "--json").lines
    advice = advise(THROW)
    assert advice == advise(THROW, scores=[0, 0]) == advise(Game.start(["A", "B"]).throw(THROW))
    assert (list(advice.keep.dice), advice.action) == (printed["keep"], printed["action"])
    assert advice.win == printed["win"]


def test_advice_follows_the_scores_and_the_turn():
    assert advise(THROW, scores=[9000, 500]).win > advise(THROW, scores=[500, 9000]).win
    assert advise([1, 2, 3], turn_points=2000).action == "bank"


@pytest.mark.parametrize(
    ("position", "more"), [([7], {}), (THROW, {"scores": []}), (Game.start(["A"]), {"scores": [5]})]
)
def test_a_position_that_makes_no_sense_is_refused(position, more):
    with pytest.raises(InvalidInputError):
        advise(position, **more)
