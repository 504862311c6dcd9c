"""What a player may do with the throw on the table."""

from typing import NamedTuple

from farkle_pi.game.dice import spell
from farkle_pi.game.game import Game
from farkle_pi.game.moves import Seat
from farkle_pi.game.scoring import Keep
from farkle_pi.strategy.odds import least_bank, long_run, most_points


class Choice(NamedTuple):
    keep: Keep
    bank: bool

    def __str__(self) -> str:
        return f"keep {spell(self.keep.dice)} and {'bank' if self.bank else 'roll'}"


def mover_of(game: Game) -> Seat:
    return game.position.seat(game.position.mover)


def legal_choices(game: Game) -> list[Choice]:
    """Highest keep first, and a bank before a roll."""
    least = least_bank(game.rules, mover_of(game).opened)
    choices = []
    for keep in game.legal_keeps:
        must_throw = game.rules.throw_hot_dice and keep.dice == game.dice
        if game.turn_points + keep.points >= least and not must_throw:
            choices.append(Choice(keep, bank=True))
        choices.append(Choice(keep, bank=False))
    return choices


def sensible_choices(game: Game) -> list[Choice]:
    """A bank that wins the game if there is one, and never one that gives up the last round."""
    choices, mover = legal_choices(game), mover_of(game)
    if game.rules.points_are_bad:
        return choices

    def score(choice: Choice) -> int:
        return mover.score + game.turn_points + choice.keep.points

    for choice in choices:
        finishes = choice.bank and score(choice) >= game.rules.target
        if finishes and game.bank(choice.keep).winner == mover.name:
            return [choice]
    if game.position.due is None:
        return choices
    return [c for c in choices if not c.bank or score(c) > game.position.leader.score]


def throwing_points(game: Game, total: int, dice: int) -> float:
    """What the mover can expect from a throw, with the cost of one more farkle counted in."""
    rules, mover = game.rules, mover_of(game)
    cost = long_run(rules).farkle_costs[mover.farkles] + rules.farkle_gift
    if rules.zero_floor:
        cost = min(cost, max(mover.score, 0) + rules.farkle_gift)
    return float(most_points(rules, mover.opened, cost).throwing(total, dice))


def for_most_points(game: Game, choices: list[Choice]) -> Choice:
    def points(choice: Choice) -> float:
        total = game.turn_points + choice.keep.points
        return total if choice.bank else throwing_points(game, total, game.dice_after(choice.keep))

    return max(choices, key=points) if choices[1:] else choices[0]
