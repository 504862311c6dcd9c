import pytest
from msgspec.structs import replace

from farkle_pi.box.panels.canvas import SMALL, WIDTH, width_of
from farkle_pi.events import actions
from farkle_pi.events.camera_events import Account, Die, Reason, Still, ViewShift
from farkle_pi.events.events import Command
from farkle_pi.recording import write
from farkle_pi.recording.parse import parse
from farkle_pi.support.errors import IllegalMoveError, InvalidInputError
from tests.helpers import THROW, Seated

FOUR = "tray 2@50,70 3@95,100 4@140,30 6@70,150"
TIPPED = "tray 1@30,40 1@98,50 5@30,170 3@170,170 4@130,120 6@175,20"
KEPT_5_IS_TIPPED = (THROW, "tray 1@30,40 5@80,45", TIPPED)


def board(table):
    return table.table.view(table.now).board


def test_the_panel_and_the_page_say_that_a_tipped_die_keeps_its_face():
    table = Seated().do(*KEPT_5_IS_TIPPED)
    assert (table.screen.bank, table.screen.note) == (200, "Tipped 5 counts. UNDO: no")
    assert width_of(table.screen.note, SMALL - 1) <= WIDTH
    assert board(table).assumption.text == "A kept 5 was tipped over. It still counts as a 5."
    assert board(table).assumption.other == "No. Kept 1, threw 1 3 4 5 6: 250 points"


def test_one_press_takes_the_other_reading_and_the_next_undoes_the_throw():
    table = Seated().do(*KEPT_5_IS_TIPPED, "press UNDO")
    assert (table.screen.bank, board(table).assumption) == (250, None)
    assert table.do("press UNDO").game.dice == (1, 2, 3, 3, 5, 6)


def test_the_line_outlasts_a_passing_hand_but_not_the_bank():
    table = Seated().do(*KEPT_5_IS_TIPPED, "motion", TIPPED)
    assert board(table).assumption
    assert board(table.do("press BANK")).assumption is None
    with pytest.raises(IllegalMoveError, match="no other reading"):
        table.send(Command(table.now, actions.OtherReading(), "page"))


def test_the_line_goes_once_the_die_is_turned_back():
    table = Seated().do(*KEPT_5_IS_TIPPED, TIPPED.replace("1@98", "5@98"))
    assert (table.screen.bank, board(table).assumption) == (200, None)


def test_a_die_that_was_only_put_back_need_not_save_a_farkle():
    table = Seated().do(THROW, "tray", FOUR, f"{FOUR} 5@160,160")
    assert table.screen.note == "Late die counts. UNDO: no"
    assert table.do("press UNDO").game.turn == "Bob"


def test_the_other_reading_is_recorded(tmp_path, farkle_pi):
    table = Seated(tmp_path, record=True).do(*KEPT_5_IS_TIPPED, "press UNDO", "press BANK")
    table.recorder.finish()
    assert farkle_pi("replay", *table.recorder.written, "--json").lines[-1]["scores"]["Ann"] == 250


def test_a_recording_remembers_dice_that_were_hidden_when_it_began(tmp_path, farkle_pi):
    table = Seated(tmp_path).do(THROW, "tray", "press BANK", "motion", "wait 70")
    table.do(THROW.replace(",40", ",41"), "press BANK").recorder.save_minute()
    result = farkle_pi("replay", *table.recorder.written, "--json").lines[-1]
    assert result["scores"] == table.game.scores == {"Ann": 150, "Bob": 0}


def test_dice_thrown_together_in_the_roll_off_are_told_to_go_one_at_a_time(tmp_path, farkle_pi):
    script = tmp_path / "roll-off.txt"
    stills = [
        "2@50,50 6@120,120",
        "6@120,120",
        "6@120,120 5@20,150",
        "5@20,150",
        "5@20,150 3@170,30",
    ]
    lines = ["players Ann, Bob", "rolloff", *(f"tray {dice}" for dice in stills)]
    script.write_text("\n".join([*lines, "expect turn Ann", "expect questions 0"]))
    ran = farkle_pi("replay", script)
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.count("One die at a time. Ann, throw yours again") == 1


def test_an_unsure_throw_says_what_to_do_about_its_cause():
    unsure = THROW.replace("6@", "6?@")
    assert Seated().do(f"{unsure} because cocked").screen.note == "Throw the tilted die again"
    assert Seated().do(f"{unsure} because too_dark").screen.note == "More light"


def test_the_optional_parts_of_a_still_are_written_and_read_again():
    account = Account(lifted=((1.5, -2), (30, 40)), rolled=((7, 8),))
    still = Still(0, (Die(5, 7, 8),), False, "1.jpg", account=account, reason=Reason.BLURRED)
    still = replace(still, view_shift=ViewShift(1, 1e-05, 3.5, 0, 1, -2))
    text = "\n".join(write.lines([still]))
    assert parse(text, "again", None, ["Ann"], Seated().game.rules).steps[-1][1] == still


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ("lifted 30", "not a place"),
        ("rolled", "not a place"),
        ("placed nan,1", "not a place"),
        ("view 1,0,0", "not a move of the view"),
        ("view 0,0,0,0,0,0", "no size"),
        ("because foggy", "reason"),
    ],
)
def test_a_wrong_optional_part_is_named(words, error):
    with pytest.raises(InvalidInputError, match=f"line 2: .*{error}"):
        Seated().do(f"tray 1@30,40 {words}")
