import pytest

from farkle_pi import IllegalMoveError
from farkle_pi.events import actions
from farkle_pi.events.button import Button
from farkle_pi.events.events import Command
from farkle_pi.support.errors import StaleError
from tests.helpers import THROW, Seated

ROLL, BANK, UNDO = (actions.Tap(button) for button in (Button.ROLL, Button.BANK, Button.UNDO))


def from_page(table, action, seat=None, step=None):
    table.send(Command(table.now + 2, action, "page", step or table.table.snapshot.step, seat))
    return table


def test_a_stale_or_repeated_tap_is_refused_but_motion_makes_none_stale():
    table = Seated().do(THROW)
    step = table.table.snapshot.step
    from_page(table.do("motion", THROW), actions.Tap(Button.NEXT), step=step)
    with pytest.raises(StaleError):
        from_page(table, actions.Tap(Button.NEXT), step=step)
    step = table.table.snapshot.step
    table.do("press BANK", "press UNDO")
    with pytest.raises(StaleError):
        from_page(table, BANK, step=step)


def test_a_remote_seat_has_the_box_throw_and_acts_only_on_its_turn():
    table = Seated().do("make Bob, remote", THROW)
    with pytest.raises(IllegalMoveError, match="It is Ann's turn"):
        from_page(table, BANK, seat=1)
    table.do("press BANK", "tray", THROW.replace("6@", "4@"))
    assert (table.game.turn, table.game.dice) == ("Bob", ())  # the tray is not his
    for cheat in (
        UNDO,
        actions.Dice((1,) * 6),
        actions.Leave("Ann"),
        actions.Tap(Button.NEXT, held=True),
    ):
        with pytest.raises(IllegalMoveError, match="Only the table"):
            from_page(table, cheat, seat=1)
    table.do("hold UNDO")
    with pytest.raises(IllegalMoveError, match="busy"):
        from_page(table, ROLL, seat=1)
    assert len(from_page(table.do("press UNDO"), ROLL, seat=1).game.last.move.dice) == 6
    assert list(from_page(table, actions.Leave("Bob"), seat=1).game.scores) == ["Ann"]


def test_a_remote_seat_chooses_whether_to_piggyback():
    table = from_page(
        Seated(preset="spicy").do("make Bob, remote", THROW, "press BANK"), ROLL, seat=1
    )
    assert table.screen.items == ("Throw all 6", "Throw 4, start at 150")
    assert len(from_page(table, actions.Choose(1), seat=1).game.last.move.dice) == 4


def test_a_question_is_answered_by_choosing():
    table = Seated().do(THROW, "tray", THROW.replace("6@", "4@"))
    with pytest.raises(IllegalMoveError, match="no such choice"):
        from_page(table, actions.Choose(9))
    from_page(table, actions.Choose(table.screen.items.index("Stopped with 0 points")))
    assert (table.game.turn, table.game.scores["Ann"]) == ("Bob", 0)
