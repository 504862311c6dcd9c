"""What the referee makes of play that the camera may have missed."""

import pytest

from farkle_pi.view.notes import blind_note
from tests.helpers import Seated

SIX = "tray 1@30,40 5@80,45 2@120,60 3@60,110 3@150,130 6@100,160"
FOUR = "tray 1@20,20 2@60,20 3@100,20 4@140,20"
FOUR_REVEALED = f"{FOUR} revealed 20,20 60,20 100,20 140,20"


def answers(seated):
    question = seated.table.referee.question
    return [answer.label for answer in question.answers] if question else None


def test_bank_while_blind_names_the_dice_and_one_more_press_answers():
    seated = Seated().do(SIX, "tray", "blind covered", "press BANK")
    assert blind_note(seated.table.referee) == "The camera is covered"
    assert answers(seated)[0] == "Threw 1 2 3 3 5 6: 150 points"
    assert seated.do("press BANK").game.scores["Ann"] == 150


def test_a_throw_that_was_missed_is_entered_and_then_banked_with_no_question():
    seated = Seated().do(SIX, "blind dark", "press BANK", "dice 2 2 2 4", "press BANK")
    assert (seated.game.scores["Ann"], answers(seated)) == (350, None)


@pytest.mark.parametrize(("then", "asks"), [(SIX, False), ("tray", True)])
def test_blindness_is_forgotten_only_if_the_dice_still_lie_there(then, asks):
    assert bool(answers(Seated().do(SIX, "blind covered", then, "press BANK"))) == asks


def test_a_moment_s_blindness_hides_no_throw():
    seated = Seated().do(SIX, "blind dark", "wait 0.5", "tray", "press BANK")
    assert seated.game.scores["Ann"] == 150


@pytest.mark.parametrize(("press", "score"), [("press BANK", 0), ("other", 250)])
def test_dice_that_came_unseen_are_offered_and_never_passed_over(press, score):
    seated = Seated().do(SIX, "blind no_pictures", FOUR, press, "wait 0.1", "press BANK")
    assert seated.game.scores["Ann"] == score
    assert score or answers(seated)[0] == "Kept 1 5, threw 1 2 3 4: 250 points"


def test_kept_dice_that_come_into_view_are_no_throw():
    seated = Seated().do(SIX, "tray", "tray 1@190,20 5@190,50 revealed 190,20 190,50", "press BANK")
    assert seated.game.scores["Ann"] == 150


def test_the_last_throw_is_known_again_in_a_new_view():
    turned = "tray 1@9,9 5@9,40 2@9,70 3@9,100 3@9,130 6@9,160"
    places = " ".join(word.partition("@")[2] for word in turned.split()[1:])
    seated = Seated().do(SIX, "blind away", f"{turned} revealed {places} newview", "press BANK")
    assert seated.game.scores["Ann"] == 150


@pytest.mark.parametrize("sign", ["lost 199,50", "hidden 0.1", "unsure"])
@pytest.mark.parametrize("then", ["press BANK", "tray", "tray 5@20,90 4@60,90 6@100,90"])
def test_a_larger_keep_is_not_inferred_from_a_throw_that_may_lack_a_die(sign, then):
    seated = Seated().do(SIX, "tray", f"{FOUR} {sign}", then)
    assert answers(seated)[0] == "Kept 1 5, threw 1 2 3 4: 250 points"
    assert (seated.game.turn_points, seated.game.scores["Ann"]) == (0, 0)


@pytest.mark.parametrize(
    "steps",
    [
        ("tray", f"{FOUR} hidden 0.1", FOUR),
        ("tray", f"{FOUR} lost 199,50", "press ROLL"),
        ("tray 2@120,60 3@60,110 3@150,130 6@100,160", "tray", f"{FOUR} lost 199,50"),
    ],
    ids=["the hand goes", "ROLL vouches for it", "the keep was seen"],
)
def test_the_doubt_about_a_die_is_settled_without_a_question(steps):
    assert Seated().do(SIX, *steps, "press BANK").game.scores["Ann"] == 250


def test_a_farkle_that_may_lack_a_die_does_not_end_the_turn():
    seated = Seated().do(SIX, "tray", "tray 6@20,20 2@60,20 3@100,20 4@140,20 lost 199,50", "tray")
    assert seated.game.turn == "Ann"
    assert seated.do("dice 1 2 3 4 6", "press BANK").game.scores["Ann"] == 200


@pytest.mark.parametrize(("die", "asks"), [("6?4", False), ("6?1", True), ("6??", True)])
def test_a_guessed_face_is_asked_about_if_it_matters(die, asks):
    assert bool(answers(Seated().do(SIX.replace("6@", f"{die}@"), "press BANK"))) == asks


def test_an_unknown_face_is_asked_for_and_undo_asks_again():
    seated = Seated().do(SIX.replace("6@", "6*@"))
    assert seated.table.referee.question.die.unknown
    assert seated.do("answer 1").game.dice == (1, 1, 2, 3, 3, 5)
    assert seated.do("press UNDO").table.referee.question.text == "Which face is this?"


def test_an_unknown_thing_beside_the_throw_can_be_left_out():
    assert Seated().do(f"{SIX} 4*@180,180", "answer 7").game.dice == (1, 2, 3, 3, 5, 6)


def test_a_recording_of_unseen_play_is_rejudged_as_it_was_played(tmp_path, farkle_pi):
    seated = Seated(tmp_path, record=True)
    seated.do(SIX, "blind away", f"{FOUR_REVEALED} newview", "press BANK", "press BANK", "tray")
    seated.do(SIX.replace("6@", "6?1@"), "press BANK", "press BANK", "tray")
    seated.do(SIX, "tray", f"{FOUR} lost 199,50 hidden 0.1", "press BANK")
    seated.recorder.finish()
    result = farkle_pi("replay", *seated.recorder.written, "--rejudge", "--json").lines[-1]
    assert (result["differences"], result["questions"], result["asking"]) == (0, 3, True)


OTHER_SIX = "tray 1@25,75 1@65,80 2@105,95 3@145,85 4@175,150 6@45,175"
OTHER_PLACES = " ".join(word.partition("@")[2] for word in OTHER_SIX.split()[1:])
ANN_BANKS = (SIX, "press BANK", "tray")


@pytest.mark.parametrize("cause", ["no_pictures", "covered"])
@pytest.mark.parametrize(("answer", "scores"), [(1, (150, 200)), (2, (350, 0))])
def test_a_throw_after_a_blind_spell_between_turns_may_be_the_next_player_s(cause, answer, scores):
    seated = Seated().do(*ANN_BANKS, f"blind {cause}", "wait 20", "tray", OTHER_SIX, "press BANK")
    assert answers(seated)[1] == "Ann: Threw 1 1 2 3 4 6: 200 points"
    assert tuple(seated.do(f"answer {answer}").game.scores.values()) == scores


@pytest.mark.parametrize(("answer", "scores"), [(1, (150, 300)), (2, (450, 0))])
def test_play_that_goes_on_from_dice_that_came_unseen_is_not_given_to_anybody(answer, scores):
    seated = Seated().do(*ANN_BANKS, "blind no_pictures", "wait 20", OTHER_SIX, "tray", FOUR)
    assert seated.table.referee.question.text == "Did I miss a throw before 1 1 2 3 4 6?"
    assert tuple(seated.do(f"answer {answer}", "press BANK").game.scores.values()) == scores


@pytest.mark.parametrize(
    "steps",
    [
        ("tray", "blind no_pictures", "wait 2", "tray"),
        ("blind no_pictures", "wait 20", SIX, "tray"),
        ("tray", "blind no_pictures", "points 0", "points 0", "wait 20", "tray"),
    ],
    ids=["it was brief", "the dice lie as they did", "the turns were entered"],
)
def test_a_camera_that_was_down_has_missed_no_turn(steps):
    assert Seated().do(SIX, "press BANK", *steps, OTHER_SIX, "press BANK").game.scores["Bob"] == 200


@pytest.mark.parametrize(("then", "asks"), [("tray", True), ("tray newview", False)])
def test_the_first_throw_may_have_been_missed_unless_the_camera_was_being_aimed(then, asks):
    seated = Seated().do("tray", "blind covered", "wait 20", then, SIX, "press BANK")
    assert bool(answers(seated)) == asks


@pytest.mark.parametrize(
    "steps",
    [
        ("tray", FOUR, "wait 6", f"{FOUR} 6@160,160 rolled 160,160"),
        ("press ROLL", "tray", FOUR, f"{FOUR} 6@160,160"),
    ],
    ids=["it comes long after", "ROLL promised four"],
)
def test_a_die_that_rolls_in_beside_a_whole_throw_may_be_a_spare(steps):
    assert set(answers(Seated().do(SIX, *steps, "press BANK"))) == {
        "Kept 1, threw 1 2 3 4 6: 200 points",
        "Kept 1 5, threw 1 2 3 4: 250 points",
    }


def test_a_die_that_rolls_in_just_after_the_others_counts_with_no_question():
    steps = (FOUR, "wait 2", f"{FOUR} 6@160,160 rolled 160,160", "press BANK")
    assert Seated().do(SIX, "tray", *steps).game.scores["Ann"] == 200


def test_a_throw_in_two_handfuls_counts_with_no_question():
    first = "tray 1@20,20 2@60,20 rolled 20,20 60,20"
    seated = Seated().do(SIX, "tray", first, f"{FOUR} rolled 100,20 140,20", "press BANK")
    assert seated.game.scores["Ann"] == 250


@pytest.mark.parametrize("then", ["press BANK", "tray", SIX])
def test_a_handful_that_is_never_completed_is_asked_about(then):
    assert answers(Seated().do(SIX, "tray", "tray 1@20,20 2@60,20 rolled 20,20 60,20", then))


def test_dice_that_rolled_in_and_are_only_read_later_complete_their_throw():
    blurred = "tray 1@20,20 2@60,20 rolled 20,20 60,20 lost 100,20 140,20"
    seated = Seated().do(SIX, "tray", blurred, f"{FOUR} revealed 100,20 140,20", "press BANK")
    assert seated.game.scores["Ann"] == 250


@pytest.mark.parametrize(("seconds", "asks"), [(1, False), (3, True)])
def test_dice_that_have_long_been_gathered_may_have_been_thrown_out_of_view(seconds, asks):
    seated = Seated().do(SIX, "tray lifted 30,40 80,45", f"wait {seconds}", "press BANK")
    assert bool(answers(seated)) == asks
    assert (seated.do("press BANK") if asks else seated).game.scores["Ann"] == 150


@pytest.mark.parametrize("then", ["tray", SIX])
def test_a_first_throw_of_which_half_could_not_be_read_is_asked_about(then):
    assert answers(Seated().do("tray 4@20,20 4@60,20 4@100,20 lost 9,90 50,90 90,90", then))


def test_a_first_throw_that_rolled_through_the_view_is_asked_about():
    assert answers(Seated().do("tray lost 199,50 199,90", SIX, "press BANK"))


@pytest.mark.parametrize(
    ("steps", "scores"),
    [
        (["dice 2 2 2 4"], [350, 0]),
        (["press BANK", "dice 2 2 2 4"], [350, 0]),
        (["fix 1 1 2 3 3 6"], [200, 0]),
        (["bank", "dice 1 2 2 2 4 6"], [150, 300]),
        (["bank", "photo 1@30,40 5@80,45 2@120,60 3@60,110 4@150,130 4@100,160"], [150, 150]),
    ],
)
def test_a_throw_that_is_entered_after_the_dice_were_gathered_is_not_asked_about(steps, scores):
    seated = Seated().do(SIX, "tray lifted 30,40 80,45", "wait 3", *steps, "press BANK")
    assert (list(seated.game.scores.values()), answers(seated)) == (scores, None)


def test_a_die_that_was_seen_to_leave_is_no_spare():
    steps = (f"{FOUR} lost 199,50", f"{FOUR} 6@160,160 rolled 160,160", "press BANK")
    assert Seated().do(SIX, "tray", *steps).game.scores["Ann"] == 200
