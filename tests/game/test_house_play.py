"""The house rules that change the course of a turn or of the game, and their mixes."""

import pytest

from farkle_pi import Game, IllegalMoveError, Keep, Rules
from farkle_pi.game import moves
from farkle_pi.game.scoring import entry_steps

NOTHING = "2 2 3 3 4 6"
TENS = {
    "single_one": 10,
    "single_five": 5,
    "three_ones": 100,
    "triple": 10,
    "four_of_a_kind": "2T",
    "five_of_a_kind": "4T",
    "six_of_a_kind": "8T",
    "straight": 150,
    "three_pairs": 150,
    "four_and_a_pair": 0,
    "two_triples": 0,
}


def start(preset="standard", players=("Ann", "Bob"), roll_off=False, **keys):
    rules = Rules.load(preset).changed(**{"opening": 0, **keys})
    return Game.start(players, rules, roll_off=roll_off)


def ending(game):
    return game.last.outcome.ending


@pytest.mark.parametrize(
    ("table", "throw", "points"),
    [
        ({"a a a b b": 1500}, "2 2 2 3 3 4", 1500),
        ({"a a b b": 400}, "3 3 3 3 2 4", 1000),
        ({"1 1 1": 200}, "1 1 1 2 3 4", 300),
        ({"a a a a": 2000, "2 2 2 2": 250}, "2 2 2 2 3 4", 250),
        ({"a a a a": 0}, "6 6 6 6 2 3", 600),
        ({"2 2 2": 900}, "2 2 2 1 3 4", 1000),
    ],
)
def test_an_entry_replaces_the_usual_worth_and_the_best_split_stands(table, throw, points):
    assert start(combinations=table).throw(throw).bank().scores["Ann"] == points


@pytest.mark.parametrize("throw", ["1 1 1 1 1 3", "1 1 1 1 1 1"])
def test_a_winning_combination_ends_the_game_as_it_lands(throw):
    game = start(combinations={"1 1 1 1 1": "win"}).enter(9000).throw(throw)
    assert (game.winner, game.scores) == ("Bob", {"Ann": 9000, "Bob": 0})


def test_a_family_that_counts_in_tens():
    game = start(**TENS)
    assert game.throw("4 4 4 4 5 2").bank().scores["Ann"] == 85
    assert entry_steps(game.rules) == (5, 10, 50, 100, 500)
    assert entry_steps(start(triple=10).rules)[0] == 10
    assert {entry_steps(Rules.load(name)) for name in ("greed", "flip")} == {(50, 100, 500, 1000)}


def test_a_set_grows_until_a_full_set_is_thrown():
    game = start("doubling", add_to_sets=True).throw("4 4 4 2 3 6").throw("4 2 3").throw("1 2")
    hot = game.throw("4")
    assert hot.bank().scores["Ann"] == 1600 + 100
    assert ending(hot.throw("4 2 2 3 3 6")) == "farkle"


def test_single_dice_from_several_throws_are_no_set():
    game = start("doubling", add_to_sets=True).throw("5 5 2 3 4 4").throw("5 2 3 4").throw("5 2 3")
    assert game.bank().scores["Ann"] == 200


def test_a_later_die_is_no_use_where_four_of_a_kind_do_not_score():
    assert (
        ending(start("minimal", add_to_sets=True).throw("4 4 4 2 3 6").throw("4 2 3")) == "farkle"
    )


def test_a_later_red_die_doubles_its_set():
    game = start("spicy", add_to_sets=True).throw("4 4 4 2 3 6").throw("4r 2 3")
    assert game.bank().scores["Ann"] == 2000


def test_a_piggyback_adds_to_the_set_that_lies_there():
    banked = start(add_to_sets=True, piggyback=True).throw("4 4 4 2 3 6").bank()
    assert banked.throw("4 2 3").bank().scores == {"Ann": 400, "Bob": 1000}
    assert ending(banked.throw(NOTHING)) == "farkle"


def test_a_set_must_be_proved_but_a_keep_without_it_may_be_banked():
    game = start(prove_sets=True).throw("4 4 4 1 2 3")
    with pytest.raises(IllegalMoveError, match="Throw on after three of a kind"):
        game.bank()
    assert game.bank([1]).scores["Ann"] == 100
    assert ending(game.throw("2 3")) == "farkle"
    with pytest.raises(IllegalMoveError, match="Throw on"):
        game.throw("6 6 6", keep="4 4 4").bank()


def test_a_later_die_proves_its_own_set():
    game = start(prove_sets=True, add_to_sets=True).throw("4 4 4 2 3 6").throw("4 2 3")
    assert game.bank().scores["Ann"] == 1000


def test_only_the_missing_face_saves_a_straight_try():
    game = start(straight_try=True, last_die_tries=3).throw("1 2 3 4 6 6")
    assert game.legal_keeps == [Keep((1,), 100), Keep((1, 2, 3, 4, 6), 0)]
    assert [ending(game.throw([face])) for face in (1, 2)] == ["farkle", "farkle"]
    assert game.throw([5]).throw("1 2 2 3 4 6").bank().scores["Ann"] == 1600
    assert game.bank().scores["Ann"] == 100
    with pytest.raises(IllegalMoveError, match="try for the straight"):
        game.bank("1 2 3 4 6")


def test_five_dice_that_score_as_a_run_lose_nothing_by_the_try():
    game = start("kingdom-come", straight_try=True).throw("1 2 3 4 5 3")
    assert [game.throw([face]).bank().scores["Ann"] for face in (6, 1)] == [1500, 600]


@pytest.mark.parametrize(
    "decline", [Game.bank, Game.give_up, lambda game: game.enter(0)], ids=["bank", "give up", "0"]
)
def test_a_farkle_waits_until_the_try_is_made_or_declined(decline):
    game = start(straight_try=True, single_five=0, first_throw_farkle=100).throw("2 3 4 5 6 6")
    assert (game.turn, game.farkle_waits) == ("Ann", True)
    assert (ending(decline(game)), decline(game).scores["Ann"]) == ("farkle", -100)
    assert (ending(game.throw([2])), game.throw([2]).scores["Ann"]) == ("farkle", 0)
    assert game.throw([1]).bank().scores["Ann"] == 1500
    assert game.throw("1 2 2 3 4 6").bank().scores == {"Ann": -100, "Bob": 100}


def test_a_lone_die_has_its_tries_each_time():
    missed = start(last_die_tries=2).throw("1 1 1 5 5 2").throw("3")
    assert (missed.turn, missed.tries_left, missed.turn_points) == ("Ann", 1, 400)
    assert ending(missed.throw("3")) == "farkle"
    with pytest.raises(IllegalMoveError, match="Throw the last die again"):
        missed.bank()
    again = missed.throw("1").throw("1 1 1 5 5 2").throw("4")
    assert again.throw("5").bank().scores["Ann"] == 950
    assert ending(start(last_die_tries=2).throw("1 1 5 5 2 3").throw("2 3")) == "farkle"


def test_only_a_first_throw_pays_the_first_throw_penalty():
    game = start(first_throw_farkle=500)
    assert game.throw(NOTHING).scores["Ann"] == -500
    assert game.throw("1 2 3 4 5 6").throw(NOTHING).scores["Ann"] == 0
    assert game.throw("1 2 2 3 4 6").enter(0).scores["Ann"] == 0
    assert game.enter(0).scores["Ann"] == 0
    offered = start(first_throw_farkle=500, piggyback=True).throw("1 1 1 5 2 3").bank()
    assert offered.throw("2 3").scores["Bob"] == -500


@pytest.mark.parametrize(("floor", "score"), [(False, -700), (True, 0)])
def test_both_penalties_add_up_and_share_the_floor(floor, score):
    game = start(players=["Ann"], first_throw_farkle=500, third_farkle=1000, zero_floor=floor)
    assert game.enter(800).enter(0).enter(0).throw(NOTHING).scores["Ann"] == score


def test_going_over_an_exact_target_is_no_farkle_and_leaves_no_piggyback():
    keys = {"exact_target": True, "last_round": "none", "third_farkle": 500, "piggyback": True}
    game = start(target=1000, **keys).enter(900).enter(50).enter(0).enter(50).enter(0).enter(50)
    over = game.throw("2 2 2 3 4 6").bank()
    assert (ending(over), over.scores["Ann"], over.throw_sizes) == ("went over", 900, {6})
    assert ending(game.enter(150)) == "went over"


def test_the_suggested_keep_does_not_pass_an_exact_target():
    game = start(target=1000, exact_target=True, last_round="none").enter(900).enter(0)
    assert game.throw("1 1 5 2 3 3").bank().winner == "Ann"


def test_a_last_turn_can_share_an_exact_win():
    game = start(target=1000, exact_target=True, last_round="once").enter(100).enter(1000)
    assert (game.points_to_lead, game.enter(950).winners) == (900, ["Bob"])
    assert game.enter(900).winners == ["Bob", "Ann"]


def equal(**keys):
    return start(players=["Ann", "Bob", "Cy"], target=1000, last_round="equal", **keys)


def test_equal_turns_end_with_the_last_seat():
    assert equal().enter(0).enter(0).enter(1000).winner == "Cy"
    assert equal().enter(1000).enter(1000).enter(0).winner == "Ann"
    assert equal().enter(1000).enter(1050).enter(0).winner == "Bob"
    assert start(players=["Ann"], target=1000, last_round="equal").enter(1000).winner == "Ann"


def test_equal_turns_count_from_whoever_won_the_roll_off():
    game = equal(roll_off=True).throw([2]).throw([6]).throw([3])
    assert game.enter(0).enter(1000).turn == "Ann"
    assert game.enter(0).enter(0).enter(1000).winner == "Ann"


def test_equal_turns_hold_when_the_rule_comes_late_or_the_starter_leaves():
    game = start(players=["Ann", "Bob", "Cy"], roll_off=True).throw([2]).throw([6]).throw([3])
    late = game.enter(50).play(moves.NewRules(equal().rules))
    assert late.enter(0).enter(1000).winner == "Ann"
    without_ann = equal().enter(0).enter(0).play(moves.Leave(0))
    assert without_ann.enter(1000).winner == "Cy"


def test_an_adjustment_to_the_target_lets_only_this_round_finish():
    assert equal().enter(0).enter(0).enter(0).play(moves.Adjust(1, 1000)).winner == "Bob"
    in_mid_round = equal().enter(0).play(moves.Adjust(0, 1000))
    assert (in_mid_round.turn, in_mid_round.enter(0).enter(0).winner) == ("Bob", "Ann")


def test_only_hot_dice_that_were_banked_pass_on_to_a_full_set():
    game = start(piggyback=True, piggyback_hot_dice=True)
    passed_on = game.throw("1 2 3 4 5 6").bank()
    assert (passed_on.turn_points, passed_on.throw_sizes) == (1500, {6})
    assert passed_on.throw(NOTHING).turn_points == 0
    assert passed_on.play(moves.NewRules(start().rules)).turn_points == 0
    assert game.enter(1500).turn_points == 0
    assert game.throw("1 2 2 3 4 6").bank().throw("5 2 2 3 4 6").bank().scores["Bob"] == 50
    alone = start(players=["Ann"], piggyback=True, piggyback_hot_dice=True)
    assert alone.throw("1 2 3 4 5 6").bank().turn_points == 0


def test_a_piggyback_can_need_an_opened_score():
    game = start(opening=500, piggyback=True, piggyback_hot_dice=True, piggyback_needs_opening=True)
    assert game.throw("1 2 3 4 5 6").bank().turn_points == 0
    banked = game.throw("6 6 6 2 3 4").bank()
    assert banked.throw_sizes == {6}
    assert banked.throw("6 6 6 2 3 4").bank().throw_sizes == {3, 6}
