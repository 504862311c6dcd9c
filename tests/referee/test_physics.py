import pytest

pytest.importorskip("mujoco", reason="pip install mujoco, or the dev extra")

from tests.referee import filmed_physics, physical_games
from tests.referee.evening import ALL

LYING = "kept dice left lying"


def test_kept_dice_that_physics_knocks_and_tips_are_scored_right():
    figures = physical_games.measure(LYING, games=2, seed=1)
    assert figures.turns["kept die tipped"], "no die was tipped, so nothing was tried"
    assert figures.wrong[ALL] == 0


def test_in_a_filmed_game_whose_dice_collide_the_account_is_true(reader):
    camera, with_accounts, _ = filmed_physics.play(LYING, 7, 2, reader)
    assert camera.tally["knocked", "true"] > 0
    assert camera.tally["lifted", "said"] > 0
    assert camera.tally["rolled", "said"] > 0
    assert [word for (word, kind), count in camera.tally.items() if kind == "wrong" and count] == []
    assert (with_accounts.questions[ALL], with_accounts.wrong[ALL]) == (0, 0)
