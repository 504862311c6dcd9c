"""A photograph as a throw."""

import pytest

from farkle_pi import IllegalMoveError
from tests.helpers import Seated

SIX = "photo 1@10,10 5@40,10 2@70,10 3@10,40 3@40,40 6@70,40"
UNSURE = SIX.replace("6@", "6?@")


def test_each_photo_is_a_throw_even_if_its_dice_lie_where_the_last_ones_did():
    seated = Seated().do(SIX, "photo 1@10,10 5@40,10 2@70,10 3@10,40")
    assert (seated.game.turn_points, seated.game.dice) == (150, (1, 2, 3, 5))


def test_an_unsure_photo_waits_for_a_press():
    seated = Seated().do(UNSURE)
    assert not seated.game.dice
    assert [die.face for die in seated.screen.dice if die.unsure] == [6]
    assert seated.do("press BANK").game.scores["Ann"] == 150


def test_a_second_photo_of_unsure_dice_takes_the_place_of_the_first():
    seated = Seated().do(UNSURE, SIX.replace("6@", "4@"))
    assert (seated.game.turn_points, seated.game.dice) == (0, (1, 2, 3, 3, 4, 5))


def test_a_photo_of_the_next_throw_accepts_the_unsure_one():
    seated = Seated().do(UNSURE, "photo 2@10,10 2@40,10 2@70,10 4@10,40")
    assert (seated.game.turn_points, seated.game.dice) == (150, (2, 2, 2, 4))


def test_a_photo_with_a_die_missing_is_shown_and_not_played():
    seated = Seated().do(SIX.removesuffix(" 6@70,40"))
    assert not seated.game.dice
    assert "5 dice" in seated.screen.note
    assert seated.do(SIX).game.dice == (1, 2, 3, 3, 5, 6)


def test_six_dice_in_mid_turn_bring_the_question_about_a_forgotten_bank():
    assert Seated().do(SIX, SIX).table.referee.question


def test_a_photo_with_no_dice_is_refused():
    with pytest.raises(IllegalMoveError, match="no dice"):
        Seated().do("photo")


def test_the_same_photo_twice_is_one_throw_even_after_a_bank():
    seated = Seated().do(f"{SIX} in a.jpg", f"{SIX} in a.jpg", "press BANK", f"{SIX} in a.jpg")
    assert (seated.game.scores, seated.game.dice) == ({"Ann": 150, "Bob": 0}, ())
    assert seated.do(f"{SIX} in b.jpg").game.last.picture == "b.jpg"


def test_a_retake_with_a_die_fewer_replaces_an_unsure_photo():
    seated = Seated().do(SIX.replace("2@", "1@"), "photo 1@9,9 2?@40,9 6@70,9 6@9,40")
    seated.do("photo 1@9,9 6@70,9 6@9,40")
    assert (seated.game.turn_points, seated.game.dice) == (250, (1, 6, 6))


def test_a_photo_that_still_shows_the_kept_dice_has_a_right_answer():
    seated = Seated().do(SIX, "photo 1@10,10 5@40,10 2@70,10 2@10,40 2@40,40 4@70,40")
    labels = [answer.label for answer in seated.table.referee.question.answers]
    seated.do(f"answer {labels.index('Kept 1 5, threw 2 2 2 4: 350 points') + 1}", "press BANK")
    assert seated.game.scores["Ann"] == 350


def test_two_dice_that_a_photo_missed_are_added_one_at_a_time():
    seated = Seated().do("photo 1@10,10 5@40,10 2@70,10 3@10,40", "fixdie 5 3")
    assert seated.do("fixdie 6 6").game.dice == (1, 2, 3, 3, 5, 6)


def test_a_recording_with_photos_replays(tmp_path, farkle_pi):
    seated = Seated(tmp_path, record=True).do(UNSURE, f"{SIX} in 00001.jpg", "press BANK")
    seated.recorder.finish()
    result = farkle_pi("replay", *seated.recorder.written, "--json").lines[-1]
    assert result["scores"] == {"Ann": 150, "Bob": 0}
