import sys

import pytest

from farkle_pi import Game, Rules
from farkle_pi.game import moves
from farkle_pi.recording.parse import parse


def steps_of(text):
    return [step for _, step in parse(text, "script", None, ["Ann"], Rules.load()).steps]


@pytest.mark.parametrize("dice", ["112345", "112 345", "1,1,2345"])
def test_dice_need_no_spaces(dice, farkle_pi):
    assert farkle_pi("keeps", *dice.split(), "--json").lines[0]["dice"] == [1, 1, 2, 3, 4, 5]
    assert steps_of(f"dice {dice}") == steps_of("dice 1 1 2 3 4 5")


def test_red_dice_need_no_spaces_and_a_wrong_face_is_still_named(farkle_pi):
    assert farkle_pi("keeps", "1R25r", "--rules", "spicy", "--json").lines[0]["red"] == [1, 5]
    assert "'127' is not a die" in farkle_pi("keeps", "127").err
    assert "1 to 6 dice, not 7" in farkle_pi("keeps", "1123456").err


@pytest.mark.parametrize(
    "line",
    [
        "tray 1@1,1 _ 5@9,9 _ unsure _ in _ a.jpg",
        "rename Ann _ , _ Bob",
        "bank _ # c",
        "seat A _ 1",
    ],
)
def test_a_long_run_of_spaces_reads_as_one(line):
    assert steps_of(line.replace("_", " " * 1200)) == steps_of(line.replace("_", ""))


def test_a_line_separator_in_a_comment_starts_no_step():
    assert len(steps_of("# one\u2028two\x0cthree\nbank")) == 1


def calls_to_reseat(game):
    calls = []
    sys.setprofile(lambda *_: calls.append(1))
    game.play(moves.Reseat(0, 1))
    sys.setprofile(None)
    return len(calls)


def test_changing_seats_takes_no_more_work_after_many_moves():
    game = Game.start(["Ann", "Bob"]).play(moves.Reseat(0, 1))
    at_first = calls_to_reseat(game)
    for _ in range(200):
        game = game.play(moves.Reseat(0, 1))
    assert calls_to_reseat(game) == at_first
