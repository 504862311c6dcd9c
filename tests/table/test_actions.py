import pytest

from farkle_pi import IllegalMoveError
from farkle_pi.events import actions
from tests.helpers import THROW, Seated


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


@pytest.mark.parametrize("ending", ["points 150", "away Ann"])
def test_a_bank_that_waits_is_only_for_its_own_turn(ending):
    table = Seated().do(THROW, "motion", "tap BANK", ending)
    table.do("wait 0.1", "tray 1@35,140 1@85,145 2@125,10 3@10,10 4@190,130 6@190,190", "wait 9")
    assert table.game.scores["Bob"] == 0


def test_redo_brings_back_a_fix_as_a_fix_and_a_guess_as_a_guess():
    table = Seated().do(THROW, "fixdie 1 2", "tap UNDO", "redo", "tap UNDO")
    assert table.game.dice == (1, 2, 3, 3, 5, 6)
    assert not Seated().do(THROW.replace("5@", "5?@"), "tap UNDO", "redo").game.dice


def test_undoing_a_bank_keeps_the_chosen_keep():
    assert Seated().do(THROW, "keep 5", "tap BANK", "tap UNDO", "tap BANK").game.scores["Ann"] == 50


@pytest.mark.parametrize(("line", "score"), [("lastround", 0), ("points 300", 300)])
def test_no_order_takes_an_unsure_farkle_as_read(line, score):
    table = Seated().do("tray 2?@30,40 4@80,45 2@120,60 3@60,110 3@150,130 6@100,160", line)
    assert table.game.scores == {"Ann": score, "Bob": 0}
    assert not any("farkle" in each.text for each in table.announcements)


def test_a_fix_does_not_announce_an_earlier_change_again():
    table = Seated().do(THROW, "adjust Bob 500", "fixdie 1 2", "tap UNDO")
    assert sum("+500" in each.text for each in table.announcements) == 1


def test_no_throw_is_handed_over_to_or_from_the_boxs_own_dice():
    for name in ("Ann", "Bob"):
        table = Seated().do(f"make {name}, remote", "dice 1 1 1 5 5 5", "dice 1 1 1 1 2 3")
        with pytest.raises(IllegalMoveError):
            table.do("handover")
