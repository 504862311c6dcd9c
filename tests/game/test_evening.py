"""Corrections, players who come and go, and games that end by the round."""

import shutil
from contextlib import suppress
from random import Random

import pytest

from farkle_pi import Game, IllegalMoveError, InvalidInputError, Rules, RulesError
from farkle_pi.game import moves
from farkle_pi.game.combination_names import combination_name, main_combination
from farkle_pi.game.dice import faces_of
from farkle_pi.game.moves import Away, Back, Correct, Join, LastRound, Leave
from farkle_pi.game.scoring import why_impossible
from farkle_pi.game.turns import turns
from farkle_pi.store import saved_format
from farkle_pi.store.game_files import open_games
from farkle_pi.view.move_announcements import announcements_of
from tests.helpers import ROOT

ANN, BOB, CY = range(3)


def start(preset="boxed", players=("Ann", "Bob", "Cy"), **keys):
    return Game.start(players, Rules.load(preset).changed(**{"opening": 0, "target": 1000} | keys))


def after(game, *steps):
    for step in steps:
        game = game.enter(step) if isinstance(step, int) else game.play(step)
    return game


def said(game):
    return [announcement.text for announcement in announcements_of(game)]


def test_a_correction_is_one_move_that_leaves_the_turn_in_play_alone():
    before = after(start(), 300, 200, 0).throw("1 2 3 3 4 6")
    game = after(before, Correct(1, 500), Correct(1, 450))
    assert (game.scores, game.turn, game.dice) == (
        {**before.scores, "Ann": 450},
        "Ann",
        before.dice,
    )
    assert (turns(game)[0].points, turns(game)[0].struck_out) == (450, (300, 500))
    assert said(game) == ["Ann's turn in round 1 is now 450, not 500. Ann has 450"]
    assert game.undo().undo() is before


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ([Correct(3, 100)], "no turn 3"),
        ([Correct(0, 100)], "no turn 0"),
        ([Correct(1, -50)], "worth 0 to"),
        ([Correct(1, 300)], "already worth 300"),
        ([Correct(1, 1050)], "past the exact target"),
        ([Leave(ANN), Correct(1, 100)], "Add Ann again"),
    ],
)
def test_a_correction_that_cannot_be_is_refused(steps, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        after(start(exact_target=True), 300, 200, *steps)


def test_a_correction_opens_or_closes_a_score():
    game = after(start(opening=500, target=5000), 500, 0, 0, Correct(1, 0), Correct(2, 600))
    assert [seat.opened for seat in game.position.seats] == [False, True, False]


def test_a_correction_changes_the_count_of_farkles_and_of_cards():
    game = after(start(players=["Ann"], third_farkle=500), 100, 0, 0)
    assert after(game, Correct(2, 50), 0).scores == {"Ann": 150}
    assert said(after(game, 0, Correct(2, 50)))[-1] == "The third farkle in round 4 still counts"
    assert after(game, 0, Correct(4, 50)).scores == {"Ann": 150}
    assert after(game, 50, Correct(4, -500), 0, 0).scores == {"Ann": -400}
    assert after(start("flip", ["Ann"]), 0, 0, Correct(1, 100)).card_bonus == 100


def test_a_corrected_gift_stays_with_whoever_was_given_it():
    game = start("twisted").enter(300).determine("left two")
    assert after(game, Correct(1, 400)).scores == {"Ann": 0, "Bob": 0, "Cy": 400}
    assert after(game, Correct(1, 1000)).loser == "Cy"


def test_a_piggyback_on_offer_goes_on_from_the_corrected_bank():
    game = start(piggyback=True).throw("1 2 3 3 4 6").bank()
    assert after(game, Correct(1, 200)).throw("1 2 3 4 6").turn_points == 200


def test_a_correction_begins_and_calls_off_a_last_round():
    game = after(start(), 900, 100, Correct(1, 1000))
    assert (game.turn, said(game)[-1]) == ("Cy", "Ann leads with 1000")
    assert after(game, 0, 0).winner == "Ann"
    game = after(game, Correct(1, 950))
    assert said(game)[-1] == "The last round is off, and play goes on"
    assert after(game, 0, 0, 0).turn == "Cy"


@pytest.mark.parametrize(
    ("ending", "steps", "turn", "winner"),
    [
        ("none", [0, 1000, Correct(2, 900)], "Cy", None),
        ("once", [1000, 0, 0, Correct(1, 900)], "Ann", None),
        ("once", [1000, 900, 0, Correct(2, 1100)], None, "Bob"),
        ("once", [1000, 1100, 0, Correct(1, 900)], "Ann", None),
        ("once", [1000, 1100, 0, Correct(1, 900), 0], None, "Bob"),
        ("repeating", [1000, 900, 0, Correct(2, 1100), 0], None, "Bob"),
        ("repeating", [1000, 1100, 0, 0, Correct(2, 900)], None, "Ann"),
        ("equal", [900, 0, 0, Correct(1, 1000)], None, "Ann"),
        ("equal", [900, 0, Correct(1, 1000)], "Cy", None),
    ],
)
def test_the_end_of_the_game_follows_a_correction(ending, steps, turn, winner):
    game = after(start(last_round=ending), *steps)
    assert (game.turn, game.winner) == (turn, winner)


def test_a_win_that_is_taken_back_gives_back_the_turn_that_it_cut_short():
    before = after(start(last_round="none"), 900).throw("1 2 3 3 4 6")
    game = after(before, Correct(1, 1000), Correct(1, 900))
    assert (game.position, game.round) == (before.position, 1)
    assert said(game)[-1] == "The win is taken back. Bob is to play"


def test_the_last_round_does_not_wait_but_gives_a_turn_to_one_who_is_back_in_time():
    game = after(start(), Away(BOB), 1000)
    assert after(game, 0).winner == "Ann"
    assert after(game, Back(BOB), 0, 1100).winner == "Bob"


def test_with_everybody_away_the_game_is_paused_and_no_bot_plays_on():
    game = after(start(players=["Ann", "Bob", Join("Robo", "cautious")]), Away(ANN), Away(BOB))
    assert (game.is_paused, game.is_bots_turn) == (True, False)
    assert said(game)[-1] == "Everybody is away, so the game is paused"
    with pytest.raises(IllegalMoveError, match="paused"):
        game.enter(100)
    assert after(game, Back(BOB)).turn == "Bob"


def test_going_away_in_mid_turn_gives_the_turn_up():
    game = after(start().throw("1 2 3 3 4 6"), Away(ANN))
    assert (game.turn, turns(game)[0].ending) == ("Bob", "gave up")


def test_the_roll_off_passes_over_the_absent_and_a_tie_is_announced():
    game = after(Game.start(["Ann", "Bob", "Cy"], roll_off=True), Away(BOB)).throw("4").throw("4")
    assert said(game)[-1] == "A tie: Ann and Cy throw again"
    assert game.throw("2").throw("3").turn == "Cy"


def test_a_player_who_is_added_again_is_the_same_person():
    before = after(start(), 100, 200, 300)
    game = after(before, Leave(BOB), Join("bob", start=50), moves.Rename(BOB, "Bob"))
    assert game.position.seats == before.position.seats
    assert said(game.undo()) == ["bob is back with 200"]


def test_leaving_and_coming_back_gives_no_second_last_turn():
    assert after(start(), 1000, 0, Leave(BOB), Join("Bob"), 0).winner == "Ann"


def test_a_head_start_lasts_into_the_next_game_and_a_late_start_does_not():
    game = after(start(players=["Ann", Join("Bob", start=600)], opening=500), 700, 50)
    game = after(game, Join("Cy", start=game.level_start))
    assert game.scores == {"Ann": 700, "Bob": 650, "Cy": 650}
    assert game.rematch(roll_off=False).scores == {"Ann": 0, "Bob": 600, "Cy": 0}
    with pytest.raises(IllegalMoveError, match="0 to 999"):
        game.play(Join("Di", start=1000))


def test_rounds_are_counted_from_the_starter_through_absence():
    steps = (0, 0, 0, Away(ANN), 0, 0, Back(ANN), 0, Leave(ANN), 0, 0, Join("Ann"), 0, 0, 0)
    rounds = [turn.round for turn in turns(after(start(), *steps))]
    assert rounds == [1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5]


def test_a_game_of_rounds_ignores_the_target_and_shares_a_tie():
    game = after(start(rounds=2, last_round="none"), 2000, 0, 0)
    assert (game.is_last_round, said(game)[-1]) == (True, "Ann leads with 2000")
    assert after(game, 0, 2000, 0).winners == ["Ann", "Bob"]
    assert after(game, 0, 2000, 0, Correct(6, 2050)).winners == ["Cy"]
    assert after(start("twisted", rounds=1), 0, 0).give_up().winners == ["Cy"]


def test_last_round_now_lets_everybody_have_as_many_turns():
    game = after(start(), 100, 200, 300, 100, LastRound())
    assert (after(game, 0).turn, after(game, 0, 0).winner) == ("Cy", "Cy")
    assert after(game, moves.Reseat(ANN, 1), 0).turn == "Cy"
    with pytest.raises(IllegalMoveError, match="already"):
        game.play(LastRound())


@pytest.mark.parametrize("dice", ["1 2 3 4 5 6", "2 2 3 3 4 4"])
def test_a_straight_or_three_pairs_must_be_proved(dice):
    game = start(prove_straight=300, target=5000).throw(dice)
    for unproved in (game, game.throw("1 1 2 3 4 6")):
        with pytest.raises(IllegalMoveError, match="before a bank"):
            unproved.bank()
    game = game.throw("1 1 2 3 4 6").throw("1 2 3 4").bank()
    assert game.throw("5 2 3 3 4 6").bank().scores == {"Ann": 1800, "Bob": 50, "Cy": 0}


@pytest.mark.parametrize(
    ("preset", "keys"),
    [
        ("boxed", {"rounds": 5, "exact_target": True}),
        ("minimal", {"prove_straight": 500}),
        ("greed", {"prove_straight": 500}),
        ("flip", {"prove_straight": 500}),
    ],
)
def test_the_new_keys_are_refused_where_they_cannot_work(preset, keys):
    with pytest.raises(RulesError, match=next(reversed(keys))):
        Rules.load(preset).changed(**keys)


@pytest.mark.parametrize(
    ("preset", "dice", "name", "main"),
    [
        ("boxed", "1 2 3 4 5 6", "Straight", "Straight"),
        ("boxed", "1 1 2 2 5 5", "Three pairs", "Three pairs"),
        ("boxed", "5 5 5 5", "Four 5s", "Four 5s"),
        ("boxed", "1 1 4 4 4", "Three 4s + Two 1s", "Three 4s"),
        ("minimal", "2 2 2 3 3 3", "Three 2s + Three 3s", "Three 2s"),
        ("spicy", "1r 5", "1 + 5", ""),
        ("boxed", "5", "Single 5", ""),
        ("zilch", "2 2 3 4 6 6", "Six of nothing", "Six of nothing"),
        ("boxed", "2 3", "", ""),
    ],
)
def test_a_keep_is_named_for_what_scored(preset, dice, name, main):
    rules, keep = Rules.load(preset), faces_of(dice)
    assert (combination_name(rules, keep), main_combination(rules, keep)) == (name, main)


def test_points_that_no_turn_can_score_are_named_as_such():
    assert "steps of 50" in why_impossible(Rules.load(), 523)
    assert why_impossible(Rules.load().changed(single_five=5), 525) is None


def test_a_game_of_cards_has_no_bots():
    with_a_bot = start(players=["Ann", Join("Robo", "cautious")])
    for attempt in (
        lambda: start("flip").play(Join("Robo", "cautious")),
        lambda: start("flip").play(moves.Recast(ANN, "cautious", True)),
        lambda: with_a_bot.play(moves.NewRules(Rules.load("flip"))),
        lambda: with_a_bot.rematch(False, Rules.load("flip")),
    ):
        with pytest.raises(IllegalMoveError, match="cannot be a bot"):
            attempt()


def any_step(rng, game):
    seat = rng.choice(game.position.seats).id
    if rng.random() < 0.35 or not game.turn:
        correction = Correct(rng.randint(1, game.progress.turns + 1), rng.randrange(0, 1200, 100))
        joining = Join(rng.choice(["Ann", "Bob", "Cy", "Di"]), start=rng.choice([0, 300]))
        others = [Away(seat), Back(seat), Back(seat), Leave(seat), moves.Reseat(seat, 0)]
        rare = [LastRound(), moves.Adjust(seat, 100), moves.GiveUp()]
        return game.play(rng.choice([correction, joining, *others] * 3 + rare))
    if game.position.gift:
        return game.give(game.tied[0]) if game.tied else game.determine("left one")
    if game.position.roll_off:
        return game.throw([rng.randint(1, 2)])
    return (
        game.throw("1 2 3 3 4 6") if rng.random() < 0.3 else game.enter(rng.choice([0, 200, 500]))
    )


@pytest.mark.parametrize("seed", range(120))
def test_any_evening_adds_up_and_opens_again(seed):
    rng = Random(seed)
    keys = {"rounds": rng.choice([0, 0, 4]), "target": 1500}
    if seed % 4:
        keys |= {"last_round": rng.choice(["none", "once", "repeating", "equal"])}
        keys |= {"third_farkle": rng.choice([0, 500])}
    rules = start("boxed" if seed % 4 else "twisted", **keys).rules
    game = Game.start(["Ann", "Bob", "Cy"], rules, roll_off=seed % 2 == 1)
    outside_turns = {}
    for _ in range(70):
        with suppress(IllegalMoveError, InvalidInputError):
            game = any_step(rng, game)
            played = game.last
            if isinstance(played.move, Join | moves.Adjust):
                for seat, points in played.outcome.changes:
                    outside_turns[seat] = outside_turns.get(seat, 0) + points
            assert all(said(game))
        sheet = turns(game)
        for seat in game.position.seats:
            in_turns = sum(turn.points for turn in sheet if turn.receiver == seat.id)
            assert seat.score == in_turns + outside_turns.get(seat.id, 0)
        assert len({(turn.round, turn.seat) for turn in sheet}) == len(sheet)
        assert not (
            game.mover and game.mover.away and not game.is_paused and not game.position.gift
        )
        at_the_target = not rules.rounds and max(game.scores.values()) >= rules.target
        assert at_the_target == (game.position.due is not None) or not game.turn
        assert game.turn or at_the_target or game.final_round
        assert game.round <= (game.final_round or game.round)
    opening, first = saved_format.start_of(game)
    step = saved_format.encode(saved_format.step_between(first, game))
    restored = saved_format.restore(saved_format.encode(opening), [step], "the game")
    assert (restored, restored.progress, turns(restored)) == (game, game.progress, turns(game))


@pytest.mark.parametrize("seed", range(40))
def test_a_corrected_game_is_the_game_that_had_the_right_figure_all_along(seed):
    rng = Random(seed)
    figures = [rng.choice([0, 500, 650, 1000]) for _ in range(9)]
    number = rng.randrange(9)
    wrong = [*figures[:number], 700, *figures[number + 1 :]]
    fresh = start(opening=500, target=10_000)
    corrected = after(fresh, *wrong, Correct(number + 1, figures[number]))
    assert corrected.position == after(fresh, *figures).position


@pytest.mark.parametrize("release", ["9ebff01", "fdade77"])
def test_stored_games_get_their_turns_and_can_be_corrected(release, tmp_path):
    folder = shutil.copytree(ROOT / "fixtures/formats" / release / "data", tmp_path / "data")
    with open_games(folder / "games.sqlite") as file:
        records = [stored.lines for _, stored in file.played_games()]
    games = [saved_format.restore(first, steps, release) for first, *steps in records]
    assert any(map(turns, games))
    for game in filter(turns, games):
        sheet = turns(game)
        *later, played_again = game.history()
        played_again = after(played_again, *(past.last.move for past in reversed(later)))
        assert (played_again.position, turns(played_again)) == (game.position, sheet)
        seated = {seat.id for seat in game.position.seats}
        turn = next(turn for turn in sheet if turn.receiver in seated and turn.ending)
        corrected = game.play(Correct(turn.number, 0 if turn.points else 50))
        change = turns(corrected)[turn.number - 1].points - turn.points
        assert sum(corrected.scores.values()) == sum(game.scores.values()) + change
