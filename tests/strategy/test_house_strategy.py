"""Odds, advice and bots under the house rules, against plain recursion over real games."""

from collections import Counter
from functools import cache
from itertools import product, repeat
from random import Random

import pytest
from msgspec.structs import replace

from farkle_pi import Game, IllegalMoveError, Rules, RulesError
from farkle_pi.game import moves
from farkle_pi.strategy import bots, solver
from farkle_pi.strategy.advice import Adviser
from farkle_pi.strategy.from_scores import suppose
from farkle_pi.strategy.odds import odds_of
from farkle_pi.strategy.review import review
from tests.strategy.bot_games import play

STRENGTHS = ("cautious", "most points", "best play")
THROWS = {
    count: Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=count))
    for count in range(1, 7)
}


def by_recursion(rules, banked, farkled, cap):
    """The worth of a turn that is played through `Game` alone, with a bank forced at `cap`."""
    start = Game.start(["Ann", "Bob"], rules.changed(target=1_000_000))

    @cache
    def options(dice, aside):
        """For each keep: its points, whether it banks, and the dice and aside that follow."""
        game, found = Game(start.rules, replace(start.position, dice=dice, aside=aside)), set()
        for keep in game.legal_keeps:
            left = game.dice_after(keep)
            afters = (game.throw([face] * left, keep) for face in range(1, 7))
            next_aside = next(after.position.aside for after in afters if after.dice)
            try:
                banks = game.bank(keep).last.outcome.ending == "banked"
            except IllegalMoveError:
                banks = False
            found.add((keep.points, banks, left, next_aside))
        return frozenset(found)

    @cache
    def offered(count, aside):
        chances = Counter()
        for dice, ways in THROWS[count].items():
            chances[options(dice, aside)] += ways / 6**count
        return chances

    @cache
    def holding(total, banks, left, aside):
        if total >= cap:
            return banked(total)
        return max(banked(total) if banks else 0, throwing(total, left, aside))

    @cache
    def throwing(total, count, aside):
        return sum(
            chance * max((holding(total + gain, *then) for gain, *then in keeps), default=farkled)
            for keeps, chance in offered(count, aside).items()
        )

    return throwing(0, rules.dice, moves.NOTHING_ASIDE)


HOUSES = [
    {"dice": 4, "add_to_sets": True, "last_die_tries": 2},
    {"dice": 4, "prove_sets": True, "four_of_a_kind": "T+1000", "combinations": {"a a b b": 250}},
    {"straight_try": True, "single_five": 0, "high_run": 500, "four_of_a_kind": 0},
]


def house(keys):
    return Rules.load("minimal").changed(**{"straight": 1500, **keys})


@pytest.mark.parametrize("keys", HOUSES)
def test_the_odds_follow_the_rules_exactly(keys):
    found = odds_of(house(keys))
    wanted = by_recursion(house(keys), lambda total: total, 0, cap=9000)
    assert (found.turn_value, found.exact) == (pytest.approx(wanted, abs=1e-3), True)


@pytest.mark.parametrize("keys", HOUSES)
def test_solved_advice_follows_the_rules_exactly(keys):
    rules, adviser = house({**keys, "target": 400}), Adviser(None)
    solution = solver.solve(rules)
    adviser.learn(solution)
    step = 400 // len(solution.wins)

    def banked(total):
        return 1 if total >= 400 else 1 - solution.wins[100 // step, total // step]

    advice = adviser.advise(suppose(rules, [0, 100]))
    wanted = by_recursion(rules, banked, banked(0), cap=6000)
    assert (advice.win, advice.exact) == (pytest.approx(wanted, abs=1e-6), True)


def test_the_risk_is_that_of_the_very_dice_to_be_thrown():
    adviser = Adviser(None)
    game = Game.start("AB", house({"last_die_tries": 3})).throw("1 1 1 5 5 2").throw("3")
    assert adviser.advise(game).risk == pytest.approx((4 / 6) ** 2)
    keys = {"add_to_sets": True, "prove_sets": True, "four_of_a_kind": "2T"}
    advice = adviser.advise(Game.start("AB", house(keys)).throw("4 4 4 2 3 6"))
    assert (advice.action, advice.risk) == ("roll", pytest.approx(24 / 216))


def test_a_first_throw_penalty_lowers_a_turns_worth_and_the_chance():
    plain, costly = (house({"first_throw_farkle": cost, "target": 9000}) for cost in (0, 1000))
    lost = odds_of(plain).turn_value - odds_of(costly).turn_value
    assert lost == pytest.approx(1000 * 1440 / 46656)
    wins = [
        Adviser(None).advise(suppose(r, [0, 0], 0, (2, 2, 3, 3, 4, 6))).win for r in (plain, costly)
    ]
    assert wins[1] < wins[0] - 0.05


@pytest.mark.parametrize(
    "keys", [{"first_throw_farkle": 100}, {"exact_target": True}, {"last_round": "equal"}]
)
def test_what_the_solver_leaves_out_is_never_called_exact(keys):
    rules, adviser = Rules.load().changed(**keys), Adviser(None)
    assert (adviser.solvable(rules), adviser.advise(suppose(rules, [0, 0])).exact) == (False, False)


@pytest.mark.parametrize("strength", STRENGTHS)
def test_bots_hit_an_exact_target_and_do_not_pass_it(strength):
    rules, adviser = house({"exact_target": True}), Adviser(None)
    hit = bots.choose(suppose(rules, [9900, 0], 0, (1, 1, 2, 3, 3, 5)), strength, adviser)
    short = bots.choose(suppose(rules, [9700, 0], 0, (1, 2, 3, 6, 6, 6)), strength, adviser)
    assert (hit.keep.points, hit.bank, short.keep.dice) == (100, True, (1,))


@pytest.mark.parametrize("strength", STRENGTHS)
def test_bots_do_not_bank_to_a_score_from_which_no_keeps_reach_the_target(strength):
    rules = house({"exact_target": True, "single_five": 0, "three_pairs": 750, "target": 1000})
    game = suppose(rules, [200, 0], 0, (2, 2, 3, 3, 4, 4))
    assert not bots.choose(game, strength, Adviser(None)).bank


def test_with_equal_turns_the_last_seat_need_fear_no_reply():
    game = Game.start("AB", house({"last_round": "equal"})).enter(9900)
    last = game.enter(9900).enter(0).throw("1 2 2 3 4 6")
    first = game.enter(9900).throw("1 2 2 3 4 6")
    assert Adviser(None).advise(last).win == 1 > 0.9 > Adviser(None).advise(first).win


OPTIONS = {
    "combinations": [{"a a a b b": 1500, "1 1 1 1": "win"}],
    "triple": [10],
    "rounds": [3],
    "prove_straight": [300],
    "single_five": [0],
    "last_die_tries": [3],
    "first_throw_farkle": [200],
    "last_round": ["equal"],
    **{key: [True] for key in ("add_to_sets", "prove_sets", "straight_try", "exact_target")},
    **{key: [True] for key in ("piggyback_hot_dice", "piggyback_needs_opening", "red_faces")},
}


@pytest.mark.parametrize("seed", range(1, 6))
def test_bots_finish_any_mix_and_the_game_can_be_reviewed(seed):
    rng, adviser = Random(seed), Adviser(None)
    rules = Rules.load().changed(target=2000, piggyback=True)
    for key in rng.sample(sorted(OPTIONS), 6):
        try:
            rules = rules.changed(**{key: rng.choice(OPTIONS[key])})
        except RulesError:
            continue
    game = play(rules, STRENGTHS, adviser, repeat(rng))
    players = review(game, adviser).players
    for chances in zip(*(player.chances for player in players), strict=True):
        assert (min(chances) >= 0, sum(chances)) == (True, pytest.approx(1))


def test_in_a_game_of_rounds_a_lead_counts_for_more_as_the_end_comes_near():
    chances = []
    for rounds in (20, 5, 2):
        game = Game.start("AB", Rules.load("boxed").changed(rounds=rounds)).enter(1500).enter(0)
        advice = Adviser(None).advise(game)
        assert not advice.exact
        chances.append(advice.win)
    assert 0.5 < chances[0] < chances[1] < chances[2] < 1


@pytest.mark.parametrize("strength", STRENGTHS)
def test_in_a_round_called_as_the_last_a_bot_banks_a_win_and_nothing_less(strength):
    game = (
        Game.start("AB", Rules.load("boxed").changed(opening=0)).enter(550).play(moves.LastRound())
    )
    assert not bots.choose(game.throw("5 5 5 2 3 4"), strength, Adviser(None)).bank
    assert bots.choose(game.throw("6 6 6 2 3 4"), strength, Adviser(None)).bank


def test_advice_is_an_estimate_where_the_table_leaves_something_out():
    game, adviser = Game.start("AB"), Adviser(None)
    assert adviser.advise(game).exact
    assert not adviser.advise(game.play(moves.LastRound())).exact
    proving = Rules.load().changed(prove_straight=500)
    advice = adviser.advise(Game.start("AB", proving).throw("1 2 3 4 5 6").throw("1 2 3 3 4 6"))
    assert (advice.action, advice.exact, odds_of(proving).exact) == ("roll", False, False)
    assert not adviser.solvable(proving)
