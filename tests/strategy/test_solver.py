from collections import Counter
from functools import cache
from itertools import product

import pytest

from farkle_pi import Rules
from farkle_pi.game.scoring import legal_keeps, wins_at_once
from farkle_pi.strategy import solver, solver_cost, table_files
from farkle_pi.strategy.advice import Adviser
from farkle_pi.strategy.from_scores import suppose
from farkle_pi.support.errors import InvalidInputError

SPARE = 1500  # points past what is needed, at which the iteration stops following a turn


class Iteration:
    """Plain value iteration, which knows only the game's scoring."""

    def __init__(self, rules):
        self.rules, self.throws, self.wins = rules, {}, {}
        for dice in range(1, rules.dice + 1):
            throws = Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=dice))
            self.throws[dice] = Counter()
            for throw, ways in throws.items():
                keeps = {(keep.points, dice - len(keep.dice)) for keep in legal_keeps(rules, throw)}
                self.throws[dice][frozenset(keeps), wins_at_once(rules, throw)] += ways / 6**dice

        # A last round is the same game for every pair of scores that are as far apart.
        self.behind = range(0, rules.target + 2 * SPARE, 50)
        chases = [(rules.target, rules.target + gap) for gap in self.behind]
        firsts = [(0, rules.target + gap) for gap in self.behind]
        for states in (chases, firsts) if rules.last_round != "none" else ():
            self.settle(states)
        self.scores = range(0, rules.target, 50)
        for mine, theirs in product(self.scores[::-1], repeat=2):
            self.settle([(mine, theirs), (theirs, mine)])

    def settle(self, states):
        change = 1
        while change > 1e-9:
            change = 0
            for state in states:
                before, self.wins[state] = self.wins.get(state, 0), self.turn(*state)(0, 0)
                change = max(change, abs(self.wins[state] - before))

    def ended(self, mine, theirs):
        """The chance of the player who has just had a turn."""
        target, ending = self.rules.target, self.rules.last_round
        if theirs >= target and mine <= theirs:
            return 0
        if mine < target:
            return 1 - self.wins.get((theirs, mine), 0)
        if ending == "none" or (ending == "once" and theirs >= target):
            return 1
        return 1 - self.wins.get((target, target + mine - theirs) if theirs else (0, mine), 0)

    def turn(self, mine, theirs):
        rules, farkled = self.rules, self.ended(mine, theirs)
        least = max(rules.least_bank, 0 if mine else rules.opening)
        cap = max(max(rules.target, theirs) - mine, least) + SPARE

        @cache
        def holding(total, left):
            banked = self.ended(mine + total, theirs)
            if total >= cap:
                return banked
            may_bank = total >= least and (left or not rules.throw_hot_dice)
            if may_bank and banked == 1:
                return 1
            return max(banked if may_bank else 0, throwing(total, left))

        def throwing(total, left):
            value = 0
            for (keeps, wins), chance in self.throws[left or rules.dice].items():
                worths = [holding(total + points, rest) for points, rest in keeps]
                value += chance * (1 if wins else max(worths, default=farkled))
            return value

        return throwing


@pytest.mark.parametrize(
    "changes",
    [
        {"dice": 6, "target": 300, "opening": 450, "last_round": "none", "six_ones_win": True},
        {"dice": 3, "target": 280, "opening": 0, "last_round": "none", "least_bank": 150},
        {"dice": 2, "target": 250, "opening": 0, "last_round": "none", "throw_hot_dice": True},
        {"dice": 3, "target": 300, "opening": 200, "last_round": "once"},
        {"dice": 3, "target": 250, "opening": 400, "last_round": "repeating", "least_bank": 150},
    ],
)
def test_chances_agree_with_value_iteration(changes):
    rules = Rules.load().changed(**changes)
    plain, solution, adviser = Iteration(rules), solver.solve(rules), Adviser(None)
    adviser.learn(solution)
    for mine, theirs in product(plain.scores, repeat=2):
        win = pytest.approx(plain.wins[mine, theirs], abs=1e-7)
        assert solution.wins[mine // 50, theirs // 50] == win
    last_round = [] if rules.last_round == "none" else [(0, 300), (200, 350), (300, 300), (50, 900)]
    for mine, theirs in [(0, 0), (50, 200), (200, 0), *last_round]:
        advice = adviser.advise(suppose(rules, [mine, theirs]))
        assert advice.exact
        assert advice.win == pytest.approx(plain.turn(mine, theirs)(0, 0), abs=1e-7)


@pytest.mark.parametrize(("second", "win"), [(0, 0.536953), (200, 0.504002)])
def test_known_chances_of_minimal(second, win):
    advice = Adviser(None).advise(suppose(Rules.load("minimal"), [0, second]))
    assert (round(advice.win, 6), advice.exact) == (win, True)


@pytest.mark.parametrize("preset", ["standard", "boxed", "minimal"])
def test_shipped_tables_are_small_and_one_more_turn_changes_nothing(preset):
    rules = Rules.load(preset).changed(name="ours")
    path, solution = table_files.find(rules, None)
    assert path.stat().st_size <= 1_000_000
    adviser = Adviser(None)
    for mine, theirs in product([0, 10, 97, 160, 199], repeat=2):
        win = adviser.advise(suppose(rules, [50 * mine, 50 * theirs])).win
        assert win == pytest.approx(solution.wins[mine, theirs], abs=1e-8)


def test_rules_that_only_borrow_a_name_get_no_table():
    assert not Adviser(None).solved(Rules.load().changed(straight=1000))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"target": 1_000_000}, "20,000 steps of 50 away"),
        ({"single_five": 49}, "10,000 steps of 1 away"),
        ({"six_of_a_kind": 1_000_000}, "turns can run"),
        ({"opening": 50_000}, "hardly any turn"),
        ({"third_farkle": 500}, "farkles in a row"),
    ],
)
def test_what_cannot_be_solved_is_refused_with_the_reason(changes, reason):
    with pytest.raises(InvalidInputError, match=reason):
        solver.solve(Rules.load().changed(**changes))


def test_a_longer_game_needs_more_memory():
    short, long = (
        solver_cost.memory_needed(Rules.load().changed(target=n)) for n in (10_000, 25_000)
    )
    assert short < long < 300_000_000
