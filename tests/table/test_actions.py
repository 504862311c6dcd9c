import pytest

from farkle_pi.events import actions
from tests.helpers import Seated


def test_no_two_actions_share_an_order_or_a_step():
    declared = list(actions.declared())
    steps = [action.step() for action in declared if action.line]
    assert len({action.order() for action in declared}) == len(declared)
    assert len(set(steps)) == len(steps)


@pytest.mark.parametrize(
    "line",
    [
        'seat "Bob, Jr" 1',
        'add "Robo", best play, remote',
        "fixdie 3 none",
        "fix 5 1 2r",
        "answer 2",
        'set last_round = "none"; name = "Ours"',
        "photo 1@30.0,40.0 5?@80.0,45.0 in 1.jpg",
        "other",
    ],
)
def test_an_action_prints_the_line_that_it_was_read_from(line):
    step, _, words = line.partition(" ")
    (kind,) = (action for action in actions.declared() if action.line and action.step() == step)
    assert str(kind.parse(words)) == line


@pytest.mark.parametrize(
    ("doubt", "fix", "faces"),
    [
        ("", "3 1 5 2", [3, 1, 5, 2]),
        ("", "5 1 3 2", [5, 1, 3, 2]),
        ("?", "1 2 3 5", [5, 1, 3, 2]),
        ("?", "3 1 5 2", [3, 1, 5, 2]),
    ],
)
def test_a_fix_changes_the_die_that_was_meant(doubt, fix, faces):
    table = Seated(preset="minimal", dice=5).do(
        f"tray 3{doubt}@10,10 1@50,10 3@90,10 2@130,10 6@10,60", f"fix {fix} 6"
    )
    assert [die.face for die in table.table.referee.story.landing.dice] == [*faces, 6]
