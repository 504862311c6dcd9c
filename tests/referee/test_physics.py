import pytest

pytest.importorskip("mujoco", reason="pip install mujoco, or the dev extra")

from tests.referee import filmed_physics, physical_games
from tests.referee.evening import ALL

LYING = "kept dice left lying"


def test_kept_dice_that_physics_knocks_and_tips_are_scored_right():
    figures = physical_games.measure(LYING, games=2, seed=1)
    assert figures.turns["kept die tipped"], "no die was tipped, so nothing was tried"
    assert figures.wrong[ALL] == 0


def test_filmed_turns_whose_dice_collide_are_scored_with_no_question(reader, monkeypatch):
    monkeypatch.setattr(filmed_physics, "CHANCE", 0)
    figures = filmed_physics.play(7, reader, most_turns=3)
    assert figures.turns[LYING] == 3
    assert (figures.questions[ALL], figures.wrong[ALL]) == (0, 0)
