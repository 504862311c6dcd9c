from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest

from farkle_pi import Rules
from farkle_pi.game.dice import face_with, in_order
from farkle_pi.game.scoring import legal_keeps, wins_at_once
from farkle_pi.strategy.odds import long_run, odds_of
from farkle_pi.strategy.throws import Handful, offers


@pytest.mark.parametrize(
    ("preset", "opened", "value", "bank_at"),
    [
        ("standard", True, 542.06324, [300, 250, 400, 950, 2800, 16800]),
        ("doubling", True, 551.55400, [300, 250, 450, 1050, 3100, 16500]),
        ("minimal", True, 446.57144, [250, 250, 400, 1000, 2900, 10050]),
        ("standard", False, 510.19531, [500, 500, 500, 950, 2800, 16800]),
        ("kingdom-come", True, 564.43762, [300, 250, 450, 1050, 3400, 12950]),
    ],
)
def test_known_turns(preset, opened, value, bank_at):
    found = odds_of(Rules.load(preset), opened)
    assert (round(found.turn_value, 5), found.bank_at, found.exact) == (value, bank_at, True)


def test_known_farkle_chances():
    ways = [4, 16, 60, 204, 600, 1080]
    assert odds_of(Rules.load()).farkle == [way / 6**dice for dice, way in enumerate(ways, 1)]
    assert odds_of(Rules.load("minimal")).farkle[5] == 1440 / 46656


def test_toxic_twos_add_farkles():
    plain, toxic = (odds_of(Rules.load().changed(toxic_twos=on)).farkle for on in (False, True))
    assert Fraction(toxic[3] - plain[3]).limit_denominator(6**4) == Fraction(1, 6**4)


def test_zilchs_published_average_and_its_safe_six_dice():
    zilch = Rules.load("zilch")
    assert round(long_run(zilch).average, 3) == 620.855
    assert (odds_of(zilch).farkle[5], odds_of(zilch).bank_at[5]) == (0, None)


def by_recursion(rules, cap):
    """The value of throwing, with a bank forced at `cap`."""
    throws = {
        dice: Counter(tuple(sorted(throw)) for throw in product(range(1, 7), repeat=dice))
        for dice in range(1, rules.dice + 1)
    }

    def holding(total, left):
        if total >= cap:
            return total
        may_bank = total >= rules.least_bank and (left or not rules.throw_hot_dice)
        return max(total if may_bank else 0, throwing(total, left or rules.dice))

    @cache
    def throwing(total, dice):
        value = 0
        for throw, ways in throws[dice].items():
            keeps = legal_keeps(rules, throw)
            worths = [holding(total + keep.points, dice - len(keep.dice)) for keep in keeps]
            value += ways * max(worths, default=0) / 6**dice
        return value

    return throwing


@pytest.mark.parametrize(
    ("changes", "cap"),
    [
        ({"dice": 5, "full_house": 250, "low_run": 500, "toxic_twos": True}, 4500),
        ({"dice": 3, "throw_hot_dice": True}, 7000),
        ({"dice": 4, "least_bank": 425}, 1500),
        ({"dice": 3, "single_one": 101, "single_five": 47}, 700),
    ],
)
def test_house_rules_agree_with_plain_recursion(changes, cap):
    rules = Rules.load().changed(**changes)
    found, throwing = odds_of(rules), by_recursion(rules, cap)
    assert found.turn_value == pytest.approx(throwing(0, rules.dice), abs=1e-5)
    assert (found.bank_at[-1] is None) == rules.throw_hot_dice
    assert found.bank_at[1] >= max(throwing(found.bank_at[1], 2), rules.least_bank)


@pytest.mark.parametrize("count", [1, 3, 4])
def test_red_faces_agree_with_throwing_every_handful(count):
    rules, handfuls = Rules.load("spicy"), list(combinations(range(1, 7), count))
    counted = Counter()
    for reds, faces in product(handfuls, product(range(1, 7), repeat=count)):
        throw = in_order(
            face_with(face, face == red) for face, red in zip(faces, reds, strict=True)
        )
        assert not wins_at_once(rules, throw)
        counted[max((keep.points for keep in legal_keeps(rules, throw)), default=0)] += 1
    chances = Counter()
    for offer, chance in offers(rules)[Handful(count)].items():
        chances[max((way.points for way in offer.ways), default=0)] += chance * counted.total()
    assert chances == pytest.approx(counted)


@pytest.mark.parametrize("preset", ["spicy", "ten-thousand"])
def test_one_throw_of_six_wins_at_once(preset):
    chances = offers(Rules.load(preset))[Handful(6)]
    assert sum(chance for offer, chance in chances.items() if offer.wins) == pytest.approx(6**-6)


def test_values_too_far_apart_are_rounded_and_say_so():
    found = odds_of(Rules.load().changed(single_one=1_000_000, single_five=1))
    assert (found.exact, found.turn_value > 1_000_000) == (False, True)
