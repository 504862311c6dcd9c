import pytest

from farkle_pi import Rules
from farkle_pi.game.rules import presets
from farkle_pi.store.journal import Journal
from farkle_pi.support.errors import StaleError
from farkle_pi.table.advice_worker import AdviceWorker
from tests.helpers import THROW, Seated

DICE_PRESETS = [name for name in presets() if not Rules.load(name).cards]


@pytest.fixture
def wait(tmp_path):
    advice_worker = AdviceWorker(tmp_path)

    def wait(table, seconds):
        for _ in range(round(2 * seconds)):
            table.now += 0.5
            if command := advice_worker.think(
                table.table.snapshot, table.now, table.settings_store.current.hints
            ):
                table.send(command)
        return table

    return wait


@pytest.mark.parametrize("preset", DICE_PRESETS)
def test_bots_of_each_strength_play_every_preset_to_the_end(preset, wait):
    table = Seated(preset=preset, target=2000)
    table.do(
        "make Ann, cautious, remote", "make Bob, most points, remote", "add Cy, best play, remote"
    )
    table.menu("Game", "New game", "Yes")
    assert table.game.position.roll_off
    assert wait(table, 1500).game.winner
    assert not [item for item in table.announcements if item.kind == "refused"]


def test_a_bot_is_added_from_the_menu_and_its_turn_is_its_own(wait, tmp_path):
    table = Seated(tmp_path, ["Ann"]).menu(
        "Players", "Add a player", "A bot", "Goes for points", "Its own dice"
    )
    table.do("points 100", "dice 1 1 1 2 3 4")
    before = table.game
    table.do("press BANK", "press NEXT", "press ROLL", THROW, "hold NEXT").choose(
        "Enter the points", "Farkle: no points"
    )
    assert [item.text for item in table.announcements[-4:]] == ["Bot 1 is playing"] * 4
    assert table.game is before
    assert Journal(tmp_path / "games.sqlite").latest().mover.bot == "most points"
    assert wait(table, 1).game is before  # people get time to see the dice
    assert wait(table, 60).game.turn == "Ann"
    assert wait(table.do("press UNDO"), 5).game.turn == "Bot 1"  # and to go on undoing
    assert wait(table, 60).game.turn == "Ann"
    assert list(table.menu("Players", "Remove a player", "Bot 1").game.scores) == ["Ann"]


def test_a_bot_waits_while_a_menu_is_open_and_its_late_command_is_refused(wait, tmp_path):
    table = Seated().do("make Ann, cautious, remote")
    late = AdviceWorker(tmp_path).think(table.table.snapshot, table.now + 5, hints=False)
    assert wait(table.do("hold UNDO"), 20).game.move_number == 1
    with pytest.raises(StaleError):
        table.send(late)


def test_a_person_throws_for_a_bot_and_cannot_change_its_keep(wait):
    table = wait(Seated().do("make Ann, most points", THROW), 10)
    assert (table.screen.keep, table.screen.to_throw) == (100, 5)
    table.do("tray", "tray 5@20,20 5@70,70 5@130,30 2@40,150")
    assert table.screen.note == "I see 4 dice, not 5"
    table.do("tray 5@20,20 5@70,70 5@130,30 2@40,150 5@170,170")
    assert wait(table, 10).game.scores["Ann"] == 1100


def test_hints_are_off_at_first_and_mark_the_advised_keep(wait):
    table = wait(Seated(opening=500).do(THROW), 1)
    assert table.screen.note == "First bank needs 500"
    wait(table.menu("Extras", "Turn hints on"), 1)
    assert (table.screen.keep, table.screen.advised, table.screen.note) == (
        150,
        False,
        "Best: ROLL, keep 1",
    )
    table.do("press NEXT")
    assert (table.screen.keep, table.screen.advised, table.screen.note) == (
        100,
        True,
        "Best: ROLL, risk 8%",
    )
    assert wait(table.do("add Cy"), 1).screen.note.startswith("Estimate: ")
