"""What a player may do with the throw on the table."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from farkle_pi.game.combinations import FULL_SET, scoring_combinations
from farkle_pi.game.dice import spell
from farkle_pi.game.game import Game
from farkle_pi.game.moves import Seat
from farkle_pi.game.rules import Rules
from farkle_pi.game.scoring import Keep, points_of
from farkle_pi.strategy.odds import long_run, most_points
from farkle_pi.strategy.throws import Handful, handful_after, handful_of


class Choice(NamedTuple):
    """A keep, and whether to bank it or to roll on."""

    keep: Keep
    bank: bool

    def __str__(self) -> str:
        if not self.keep.dice:
            return "roll the last die again"
        return f"keep {spell(self.keep.dice)} and {'bank' if self.bank else 'roll'}"


def mover_of(game: Game) -> Seat:
    """The seat that is to play, in a game that is not over."""
    return game.position.seat(game.position.mover)


def next_handful(game: Game, keep: Keep) -> Handful:
    """What the mover throws next, after this keep."""
    return handful_after(game.rules, game.dice, game.position.aside, keep)


def first_handfuls(game: Game) -> dict[Handful, int]:
    """What a turn may start with, and the points then at stake: a full set, or the leftovers."""
    stakes = {Handful(game.rules.dice): game.turn_points}
    leftovers = game.position.leftovers
    if leftovers:
        stakes[handful_of(leftovers.dice, leftovers.aside)] = leftovers.points
    return stakes


def first_throw_penalty(game: Game) -> int:
    """What a farkle on the turn's first throw would cost the mover."""
    penalty = game.rules.first_throw_farkle
    return min(penalty, max(mover_of(game).score, 0)) if game.rules.zero_floor else penalty


def legal_choices(game: Game) -> list[Choice]:
    """Every choice, in the order of the keeps, with a bank before a roll."""
    choices = []
    for keep in game.legal_keeps:
        if not game.why_not_bank(keep):
            choices.append(Choice(keep, bank=True))
        choices.append(Choice(keep, bank=False))
    return choices


def sensible_choices(game: Game) -> list[Choice]:
    """A bank that wins the game if there is one, and never one that gives up the last round."""
    choices = legal_choices(game)
    mover = mover_of(game)
    if game.rules.points_are_bad:
        return choices
    if game.rules.exact_target:
        return _short_of_an_exact_target(game, choices)

    def score(choice: Choice) -> int:
        return mover.score + game.turn_points + choice.keep.points

    for choice in choices:
        finishes = choice.bank and (game.is_last_round or score(choice) >= game.rules.target)
        if finishes and not game.is_paused and game.bank(choice.keep).winners == [mover.name]:
            return [choice]
    if not game.is_last_round:
        return choices
    return [c for c in choices if not c.bank or score(c) > game.position.leader.score]


def _short_of_an_exact_target(game: Game, choices: list[Choice]) -> list[Choice]:
    """A bank that hits the target, or else the choices from which it can still be hit."""
    needed = game.points_to_target - game.turn_points
    banks = [choice for choice in choices if choice.bank]
    hits = [choice for choice in banks if choice.keep.points == needed]
    short = [choice for choice in choices if choice.keep.points < needed]
    if game.position.due is not None:
        short = [choice for choice in short if not choice.bank]
    hopeful = [
        choice for choice in short if _can_be_scored(game.rules, needed - choice.keep.points)
    ]
    # A bank past the target scores nothing, but it ends the turn with no farkle.
    over = [choice for choice in banks if choice.keep.points > needed]
    rolls = [choice for choice in choices if not choice.bank]
    return hits[:1] or hopeful or over[:1] or rolls


def _can_be_scored(rules: Rules, points: int) -> bool:
    """Whether some keeps add up to just these points. None do to 50, if a 5 scores nothing."""
    return points > rules.target or bool(_sums_of_keeps(rules)[points])


@lru_cache(maxsize=8)
def _sums_of_keeps(rules: Rules) -> NDArray[np.bool_]:
    """For each total up to the target, whether some keeps add up to it."""
    possible = [dice for dice in scoring_combinations(rules) if len(dice) <= rules.dice]
    worths = {points_of(rules, dice) for dice in possible}
    if rules.dice == FULL_SET and rules.six_of_nothing:
        worths.add(rules.six_of_nothing)
    is_a_sum = np.zeros(rules.target + 1, dtype=bool)
    is_a_sum[0] = True
    for worth in worths:
        multiple = worth
        while multiple <= rules.target:  # 1, 2, 4, ... of a keep add up to any number of it.
            is_a_sum[multiple:] |= is_a_sum[:-multiple]
            multiple *= 2
    return is_a_sum


def throwing_points(game: Game, total: int, handful: Handful) -> float:
    """What the mover can expect from a throw, with the cost of one more farkle counted in."""
    rules = game.rules
    mover = mover_of(game)
    cost = long_run(rules).farkle_costs[mover.farkles] + rules.farkle_gift
    if rules.zero_floor:
        cost = min(cost, max(mover.score, 0) + rules.farkle_gift)
    return float(most_points(rules, mover.opened, cost).throwing(total, handful))


def expected_points(game: Game, choice: Choice) -> float:
    """What the turn is worth on average after this choice."""
    total = game.turn_points + choice.keep.points
    if choice.bank:
        return total
    return throwing_points(game, total, next_handful(game, choice.keep))


def for_most_points(game: Game, choices: list[Choice]) -> Choice:
    """The one of these choices that is worth the most points on average."""
    if len(choices) == 1:
        return choices[0]
    return max(choices, key=lambda choice: expected_points(game, choice))
