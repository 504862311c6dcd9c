"""The names in docs/library.md. A release may add to these lists, and never take away."""

import inspect

import pytest

import farkle_pi
from farkle_pi import Game, Keep, Reader, Rules
from tests.promises.outside import RULE_KEYS

EXPORTS = (
    "FarkleError Game IllegalMoveError InvalidInputError Keep "
    "PictureError Reader Reading Rules RulesError advise odds throws"
)
SIGNATURES = {
    Game.start: "(players, rules=None, *, roll_off=False)",
    Game.throw: "(self, dice, keep=None)",
    Game.bank: "(self, keep=None)",
    Game.enter: "(self, points)",
    Game.determine: "(self, face)",
    Game.give: "(self, name)",
    Game.give_up: "(self)",
    Game.undo: "(self)",
    Keep: "(dice, points)",
    Reader: "(weights=None)",
    farkle_pi.advise: "(position=(), *, scores=None, turn_points=0, rules=None)",
    farkle_pi.odds: "(rules=None)",
    farkle_pi.throws: "(camera=0, *, reader=None)",
}


def test_the_exported_names():
    assert set(EXPORTS.split()) <= set(farkle_pi.__all__)
    assert all(hasattr(farkle_pi, name) for name in farkle_pi.__all__)


@pytest.mark.parametrize("call", SIGNATURES, ids=lambda call: call.__qualname__)
def test_the_signatures(call):
    parameters = inspect.signature(call).parameters.values()
    untyped = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    shown = SIGNATURES[call].removesuffix(")")  # More parameters may follow.
    assert str(inspect.Signature(untyped)).startswith((f"{shown})", f"{shown},"))


def test_the_members_of_a_game():
    game = Game.start(["Ann", "Bob"], Rules.load("doubling")).throw([1, 2, 3, 3, 5, 6])
    assert game.rules.name == "doubling"
    assert Rules.load().changed(target=500) == Rules.load("standard").changed(target=500)
    assert game.dice == (1, 2, 3, 3, 5, 6)
    assert game.legal_keeps[0] == Keep(dice=(1, 5), points=150)
    assert game.throw_sizes == {4, 5}
    game = game.throw([2, 2, 2, 4], keep=[1, 5])
    assert game.turn_points == 150
    game = game.bank()
    assert (game.scores, game.turn) == ({"Ann": 350, "Bob": 0}, "Bob")
    assert (game.tied, game.winner, game.winners) == ([], None, [])


def test_each_rule_key_is_an_attribute():
    assert {key for key in RULE_KEYS.split() if not hasattr(Rules.load(), key)} == set()


def test_the_members_of_a_reading(reader, pictures):
    reading = reader.read(pictures / "01.jpg")
    assert (reading.faces, reading.sure, reading.reason) == ([1, 2, 3, 3, 5, 6], True, None)
    again = reader.read(pictures / "01.jpg", die_size=None, view=reading.view)
    assert again.faces == reading.faces
    for member in ("face", "x", "y", "size", "confidence", "red", "sure"):
        assert hasattr(reading.dice[0], member)


def test_the_members_of_odds_and_advice():
    assert all(
        hasattr(farkle_pi.odds(), name) for name in ["farkle", "bank_at", "turn_value", "exact"]
    )
    assert all(
        hasattr(farkle_pi.advise(), name) for name in ["keep", "action", "risk", "win", "exact"]
    )


def test_the_kinds_of_error():
    assert issubclass(farkle_pi.IllegalMoveError, farkle_pi.FarkleError)
    assert issubclass(farkle_pi.InvalidInputError, farkle_pi.FarkleError)
    assert issubclass(farkle_pi.RulesError, farkle_pi.InvalidInputError)
    assert issubclass(farkle_pi.PictureError, farkle_pi.InvalidInputError)
