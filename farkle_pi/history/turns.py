"""A game as a list of its turns, with the changes of score that came between them."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from farkle_pi.game import moves
from farkle_pi.game.dice import Faces
from farkle_pi.game.game import Game

ADJUSTED = "adjusted"
ROLL_OFF = "roll-off"  # In some games, the die of the roll-off is the starting score.


class PastTurn(Struct, frozen=True):
    """One row of a score sheet: a turn, or a change of score that was no turn."""

    seat: int
    name: str  # At that time.
    throws: tuple[Faces, ...]
    ending: str  # An outcome's ending, "won" for a throw that wins at once, ADJUSTED or ROLL_OFF.
    points: int  # Banked, lost to a penalty, or adjusted.
    receiver: str  # Who got the points. In some games that is another player.
    scores: dict[int, int]  # By seat, afterwards.

    @property
    def was_played(self) -> bool:
        """Whether this row is a turn that somebody played."""
        return self.ending not in (ADJUSTED, ROLL_OFF)


def in_order_of_play(game: Game) -> list[Game]:
    """The game at its start, and after each move."""
    return list(game.history())[::-1]


def names_in(game: Game) -> dict[int, str]:
    """Everybody who took part, by seat, under the name that they had last."""
    return {seat.id: seat.name for past in in_order_of_play(game) for seat in past.position.seats}


def turns_of(game: Game) -> list[PastTurn]:
    """Every row of the game's score sheet, in order of play."""
    return list(_latest_first(game))[::-1]


def recent_turns(game: Game, count: int) -> list[PastTurn]:
    """The last few rows, the latest first. It takes no longer in a long game."""
    return list(islice(_latest_first(game), count))


def best_turn(game: Game) -> PastTurn | None:
    """The game's largest bank, or the first of several, if anybody has banked."""
    banks = (turn for turn in turns_of(game) if turn.ending == "banked")
    return max(banks, key=lambda turn: turn.points, default=None)


def _latest_first(game: Game) -> Iterator[PastTurn]:
    for after in game.history():
        if not after.last:
            return
        ending = _ending_of(after.last)
        if not ending:
            continue
        before, changes = after.undo(), after.last.outcome.changes
        between_turns = ending in (ADJUSTED, ROLL_OFF)
        player = before.position.seat(changes[0][0] if between_turns else before.position.mover)
        receiver = before.position.seat(changes[0][0]) if changes else player
        yield PastTurn(
            seat=player.id,
            name=player.name,
            throws=() if between_turns else _throws_of_last_turn(after),
            ending=ending,
            points=sum(points for _, points in changes),
            receiver=receiver.name,
            scores={seat.id: seat.score for seat in after.position.seats},
        )


def _ending_of(played: moves.Played) -> str | None:
    """What a move puts on the score sheet, if anything."""
    outcome = played.outcome
    if outcome.ending:
        return outcome.ending
    if isinstance(played.move, moves.Throw) and outcome.position.winners:
        return "won"
    if outcome.changes:
        return ROLL_OFF if isinstance(played.move, moves.RollOff) else ADJUSTED
    return None


def _throws_of_last_turn(game: Game) -> tuple[Faces, ...]:
    """The throws of the turn that the game's last move ended."""
    mover = game.undo().position.mover
    throws = []
    for past in game.history():
        if not past.last:
            break
        if past is not game and (past.last.outcome.ending or past.position.mover != mover):
            break
        if isinstance(past.last.move, moves.Throw):
            throws.append(past.last.move.dice)
    return tuple(reversed(throws))
