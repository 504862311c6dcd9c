"""The odds of a rule set, and advice for a position."""

from collections.abc import Iterable, Sequence

from farkle_pi.game.dice import Face, faces_of
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.store.folders import data_folder
from farkle_pi.strategy.advice import Advice, Adviser
from farkle_pi.strategy.from_scores import suppose
from farkle_pi.strategy.odds import Odds, odds_of
from farkle_pi.strategy.throws import require_dice
from farkle_pi.support.errors import InvalidInputError

NO_SCORES = (0, 0)


def odds(rules: Rules | None = None) -> Odds:
    """The risk of a farkle with each number of dice, and when to bank for the most points.

    Args:
        rules: The standard rules, unless others are given.

    Raises:
        FarkleError: These rules are played without dice.
    """
    rules = rules or Rules.load()
    require_dice(rules)
    return odds_of(rules)


def advise(
    position: Game | Iterable[Face] = (),
    *,
    scores: Sequence[int] | None = None,
    turn_points: int = 0,
    rules: Rules | None = None,
) -> Advice:
    """What to keep, whether to roll or bank, and the chance of winning.

    Args:
        position: A game, or just the faces of the throw on the table.
        scores: In order of play, the mover's first. Without them, two players are on 0.
        turn_points: What was kept before this throw.
        rules: The standard rules, unless others are given.

    Raises:
        InvalidInputError: There can be no such position, or a game comes with other arguments.
        IllegalMoveError: The game is over.
    """
    if not isinstance(position, Game):
        all_scores = list(NO_SCORES if scores is None else scores)
        game = suppose(rules or Rules.load(), all_scores, turn_points, faces_of(position))
    elif scores is None and not turn_points and rules is None:
        game = position
    else:
        raise InvalidInputError("a game has its own scores, turn points and rules")
    return Adviser(data_folder(None)).advise(game)
