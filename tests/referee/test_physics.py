import pytest

pytest.importorskip("mujoco", reason="pip install mujoco, or the dev extra")

from benchmarks import filmed_physics, physics
from benchmarks.habits import ALL

LYING = "kept dice left lying"


def test_kept_dice_that_physics_knocks_and_tips_are_scored_right():
    figures = physics.measure(LYING, games=2, seed=1)
    assert figures.turns["kept die tipped"] >= 3
    assert figures.wrong[ALL] == 0
    assert figures.questions[ALL] <= 4


def test_in_a_filmed_game_whose_dice_collide_the_account_is_true(reader):
    camera, with_accounts, _ = filmed_physics.play(LYING, 7, 2, reader)
    assert camera.tally["knocked", "true"] > 0
    assert min(camera.tally["lifted", "said"], camera.tally["rolled", "said"]) >= 5
    assert [word for (word, kind), count in camera.tally.items() if kind == "wrong" and count] == []
    assert (with_accounts.questions[ALL], with_accounts.wrong[ALL]) == (0, 0)
