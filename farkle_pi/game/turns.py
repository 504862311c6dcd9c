"""A game's turns and their numbers, as the score sheet shows them and `Correct` names them."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from farkle_pi.game import moves
from farkle_pi.game.moves import Ending
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _

if TYPE_CHECKING:
    from farkle_pi.game.game import Game


@dataclass(frozen=True)
class Turn:
    """A turn that has ended. An adjustment is none, nor is a turn cut short by leaving."""

    number: int  # from 1
    round: int  # from 1
    seat: int
    receiver: int  # The seat that got the points. Where points are bad it can be another.
    ending: Ending | None  # As it was played. None is a throw that won the game at once.
    points: int  # After any corrections. A penalty is below 0.
    struck_out: tuple[int, ...]  # What it was worth before each correction, oldest first.
    after: "Game" = field(compare=False, repr=False)  # The game as the turn ended.

    def steps(self) -> list["Game"]:
        """The game after each of the turn's throws, and then after its bank, if it has one."""
        found = []
        for game in self.after.history():
            if not (game.before and game.last) or game.before.progress.turns < self.number - 1:
                break
            if game.before.position.mover not in (self.seat, None):
                break
            if isinstance(game.last.move, moves.Throw | moves.Bank):
                found.append(game)
        return found[::-1]


def turns(game: "Game") -> list[Turn]:
    """Every turn that has ended, oldest first."""
    found: list[Turn] = []
    for past in reversed(list(game.history())):
        if past.last and isinstance(past.last.move, moves.Correct):
            place = past.last.move.turn - 1
            old = found[place]
            struck_out = (*old.struck_out, old.points)
            found[place] = replace(old, points=past.last.move.points, struck_out=struck_out)
        if past.progress.turns > len(found):
            found.append(_ended_by(past))
    return found


def numbered(all_turns: list[Turn], number: int) -> Turn:
    """The turn with this number.

    Raises:
        IllegalMoveError: There is none.
    """
    if not all_turns:
        raise IllegalMoveError(_("No turn has ended yet"))
    if not 1 <= number <= len(all_turns):
        raise IllegalMoveError(
            _(
                "There is no turn {number}: the last was turn {count}",
                number=number,
                count=len(all_turns),
            )
        )
    return all_turns[number - 1]


def _ended_by(game: "Game") -> Turn:
    before = game.undo()
    assert game.last
    outcome = game.last.outcome
    seat = before.position.seat(before.position.mover).id
    is_scored = outcome.changes and outcome.ending != "gave up"
    receiver, points = outcome.changes[0] if is_scored else (seat, 0)
    number, round_ = game.progress.turns, before.progress.round
    return Turn(number, round_, seat, receiver, outcome.ending, points, (), game)
