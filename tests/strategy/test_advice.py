from itertools import repeat
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from farkle_pi import Game, Rules
from farkle_pi.game import moves
from farkle_pi.game.rules import presets
from farkle_pi.strategy import bots, solver, table_files
from farkle_pi.strategy.advice import Adviser
from farkle_pi.strategy.from_scores import suppose
from farkle_pi.strategy.odds import long_run
from farkle_pi.support.errors import IllegalMoveError, RulesError
from tests.strategy.bot_games import play

STRENGTHS = ("cautious", "most points", "best play")
DICE_PRESETS = [name for name in presets() if not Rules.load(name).cards]
adviser = Adviser(None)


def advice_on(preset, scores, points=0, dice=(), farkles=0):
    return adviser.advise(suppose(Rules.load(preset), scores, points, dice, farkles))


def test_the_best_keep_is_often_not_the_highest():
    advice = advice_on("standard", [500, 500], 0, (1, 2, 3, 3, 5, 6))
    assert (advice.keep.dice, advice.action, advice.risk) == ((1,), "roll", 600 / 7776)


@pytest.mark.parametrize("others", [1, 2])
def test_the_leader_banks_what_the_straggler_risks(others):
    ahead = advice_on("standard", [8000] + [2000] * others, 350, (1, 2, 3, 4))
    behind = advice_on("standard", [2000] + [8000] * others, 350, (1, 2, 3, 4))
    assert (ahead.action, behind.action, ahead.exact) == ("bank", "roll", others == 1)
    assert behind.win < 0.1 < 0.9 < ahead.win


def test_a_tie_is_no_use_in_the_last_round():
    actions = [advice_on("boxed", [9000, 10_000], kept, (1, 2)).action for kept in (900, 950)]
    assert actions == ["roll", "bank"]


@given(
    st.sampled_from(["standard", "boxed", "doubling", "spicy", "zilch", "ten-thousand"]),
    st.lists(st.integers(-2000, 9999), min_size=1, max_size=3),
    st.integers(0, 40_000),
    st.integers(1, 12_000),
    st.lists(st.integers(1, 6), max_size=5),
)
def test_nobody_banks_a_losing_total_or_spurns_a_win(preset, scores, over, points, dice):
    rules = Rules.load(preset)
    mover, *others = scores
    game = suppose(
        rules, [mover, rules.target + over % 3000 * 50, *others], points, (1, *sorted(dice))
    )
    if over % 2:  # near enough to pass the leader
        near = game.position.leader.score - mover - 100 + over % 5 * 25
        game = Game(rules, replace(game.position, turn_points=near))

    def wins(keep):
        try:
            return game.bank(keep).winner == "P1"
        except IllegalMoveError:
            return False

    for strength in STRENGTHS:
        keep, bank = bots.choose(game, strength, adviser)
        assert not bank or game.bank(keep).position.leader.name == "P1"
        assert (bank and wins(keep)) == any(map(wins, game.legal_keeps))
    assert 0 <= adviser.advise(game).win <= 1


def test_two_farkles_in_a_row_bring_caution():
    clean, shaky = (advice_on("doubling", [3000, 3000], 200, (1, 2, 3, 4), n) for n in (0, 2))
    assert (clean.action, shaky.action, clean.exact) == ("roll", "bank", False)


@pytest.mark.parametrize(("scores", "points"), [([4025, 4000], 100), ([4000, 4000], 125)])
def test_scores_off_the_grid_get_an_estimate_near_the_truth(scores, points):
    off = advice_on("standard", scores, points, (1, 2, 3))
    on = advice_on("standard", [4000, 4000], 100, (1, 2, 3))
    assert (off.exact, on.exact) == (False, True)
    assert off.win == pytest.approx(on.win, abs=0.02)


def test_where_points_are_bad_the_low_score_is_the_favourite():
    assert (
        advice_on("twisted", [2000, 8000]).win > 0.8 > 0.2 > advice_on("twisted", [8000, 2000]).win
    )


def test_a_tied_bank_goes_to_somebody_else():
    game = Game.start(["Ann", "Bob"], Rules.load("twisted")).enter(1000).determine("low score")
    assert (game.tied, bots.give_to(game)) == (["Ann", "Bob"], "Bob")
    assert adviser.advise(game).win > 0.5


@pytest.mark.parametrize("strength", STRENGTHS)
def test_bots_piggyback_on_much_and_not_on_little(strength):
    game = Game.start(["Ann", "Bob"], Rules.load("spicy").changed(opening=0))
    much = game.throw([6, 6, 6, 1, 1, 1]).throw([1, 2, 3, 4, 6, 6]).bank()
    little = game.throw([1, 1, 5, 5, 2, 3]).throw([5, 2]).bank()
    assert [bots.piggybacks(offer, strength, adviser) for offer in (much, little)] == [True, False]


def test_a_table_is_used_once_it_appears_and_not_when_damaged(tmp_path):
    rules, waiting = Rules.load("minimal").changed(target=500), Adviser(tmp_path)
    game, path = Game.start(["Ann", "Bob"], rules), table_files.place_for(rules, tmp_path)
    path.parent.mkdir()
    table = table_files.packed(solver.solve(rules))
    for damaged in (b"", table[:-1], table[:500] + bytes([table[500] ^ 1]) + table[501:]):
        path.write_bytes(damaged)
        assert (waiting.solvable(rules), waiting.advise(game).exact) == (True, False)
    path.write_bytes(table)
    assert (waiting.solved(rules), waiting.advise(game).exact) == (True, True)


def test_there_is_advice_in_the_roll_off_and_alone_but_not_at_the_end():
    assert adviser.advise(Game.start("ABCD", roll_off=True)).win == 0.25
    alone = Game.start(["Ann"]).enter(500).throw([1, 1, 1, 1, 2, 3])
    assert (adviser.advise(alone).win, adviser.advise(alone).action) == (pytest.approx(1), "bank")
    with pytest.raises(IllegalMoveError, match="over"):
        adviser.advise(alone.bank().enter(10_000))


def test_a_leader_who_is_still_due_a_turn_is_advised():
    game = Game.start(["Ann", "Bob", "Cy"], Rules.load("boxed")).throw([1, 1, 1, 5, 5, 5])
    advice = adviser.advise(game.play(moves.Adjust(0, 15_000)))
    assert (advice.exact, advice.win > 0.99) == (False, True)


@pytest.mark.parametrize("preset", DICE_PRESETS)
def test_bots_finish_every_preset(preset):
    game = play(Rules.load(preset), STRENGTHS, adviser, repeat(Random(preset)))
    assert game.winners


OPTIONS = {
    "dice": [2, 3, 5],
    "opening": [0, 725],
    "least_bank": [0, 300],
    "last_round": ["none", "once", "repeating"],
    "third_farkle": [0, 500],
    "single_five": [0, 33],
    "six_of_nothing": [500],
    "farkle_gift": [0],
    **{switch: [True] for switch in ("zero_floor", "toxic_twos", "throw_hot_dice", "piggyback")},
}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("preset", DICE_PRESETS)
def test_bots_finish_any_mix_of_options(preset, seed):
    rng, rules = Random(f"{preset} {seed}"), Rules.load(preset).changed(target=1500)
    for name in rng.sample(sorted(OPTIONS), 4):
        try:
            rules = rules.changed(**{name: rng.choice(OPTIONS[name])})
        except RulesError:
            continue
    if long_run(rules).average <= 0:  # the penalty outruns any play, so nobody could finish
        rules = rules.changed(zero_floor=True)
    game = play(rules, rng.choices(STRENGTHS, k=rng.randint(1, 4)), adviser, repeat(rng))
    assert game.winners
    for snapshot in game.history():
        chances = adviser.chances(snapshot)[0].values()
        assert (min(chances) >= 0, sum(chances)) == (True, pytest.approx(1))


def test_best_play_does_not_stall_where_farkles_are_free():
    rules = Rules.load("twisted").changed(farkle_gift=0, determinator=["left two"], target=2000)
    assert play(rules, ["best play"] * 2, adviser, repeat(Random(0))).winners
