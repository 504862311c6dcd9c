"""A game made up from its scores alone, to ask for advice on."""

from farkle_pi.game.dice import Faces, plain
from farkle_pi.game.game import Game
from farkle_pi.game.moves import Position, Seat
from farkle_pi.game.rules import MOST_POINTS, Rules
from farkle_pi.game.seating import MOST_PLAYERS
from farkle_pi.game.turn_moves import FARKLES_TO_A_PENALTY
from farkle_pi.strategy.throws import require_dice
from farkle_pi.support.errors import InvalidInputError

HIGHEST_SCORE = 10 * MOST_POINTS


def suppose(
    rules: Rules, scores: list[int], turn_points: int = 0, dice: Faces = (), farkles: int = 0
) -> Game:
    """A game with these scores, and with `dice` on the table.

    Args:
        scores: In order of play, the mover's first. A player on 0 has not opened.
        turn_points: What the mover kept before this throw.
        farkles: The mover's farkles in a row.

    Raises:
        InvalidInputError: No game could be in this position.
    """
    require_dice(rules)
    for what, number, least, most in (
        ("the number of players", len(scores), 1, MOST_PLAYERS),
        *(("a score", score, -HIGHEST_SCORE, HIGHEST_SCORE) for score in scores),
        ("turn points", turn_points, 0, HIGHEST_SCORE),
        ("farkles in a row", farkles, 0, FARKLES_TO_A_PENALTY - 1),
    ):
        if not least <= number <= most:
            raise InvalidInputError(f"{what} must be {least:,} to {most:,}, not {number:,}")
    if len(dice) > rules.dice:
        raise InvalidInputError(f"a throw has 1 to {rules.dice} dice, not {len(dice)}")
    if turn_points and not dice:
        raise InvalidInputError("turn points need dice: with none, the turn is about to start")

    # The mover's score is taken to be the newest, so that a tie for the lead leaves a turn to play.
    mover = Seat(0, "P1", scores[0], scores[0] != 0, farkles, since=len(scores))
    others = (
        Seat(place, f"P{place + 1}", score, opened=score != 0, since=place)
        for place, score in enumerate(scores[1:], 1)
    )
    dice = dice if rules.red_faces else plain(dice)
    position = Position((mover, *others), 0, turn_points, dice, _due(rules, scores))
    return Game(rules, position, move_number=mover.since)


def _due(rules: Rules, scores: list[int]) -> tuple[int, ...] | None:
    """A score at the target means a last round, which lasts until play is back with its owner."""
    highest = max(scores)
    others = scores[1:]
    if highest < rules.target or rules.rounds:
        return None
    if rules.last_round == "none" or not others:
        raise InvalidInputError(f"the game is over: {highest:,} has reached the target")
    if highest not in others:
        raise InvalidInputError(f"the mover leads the last round on {highest:,}, so has no turn")
    owed = highest if rules.last_round == "repeating" else rules.target
    return tuple(range(next(place for place, score in enumerate(others, 1) if score >= owed)))
