"""A game of Farkle, as an immutable value."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from farkle_pi.errors import IllegalMoveError
from farkle_pi.game import moves
from farkle_pi.game.dice import Dice, Faces, faces_of
from farkle_pi.game.judge import dice_after, judge, throw_sizes
from farkle_pi.game.moves import Move, Played, Position
from farkle_pi.game.rules import Rules
from farkle_pi.game.scoring import Keep, legal_keeps
from farkle_pi.game.seating import seated


@dataclass(frozen=True)
class Game:
    """Every move gives a new game, which remembers the one before.

    Make one with `Game.start`. The manual lists the members that are public.
    """

    rules: Rules
    position: Position
    before: "Game | None" = field(default=None, compare=False, repr=False)
    last: Played | None = field(default=None, compare=False, repr=False)
    step: int = field(default=0, compare=False)

    @classmethod
    def start(
        cls, players: Iterable[str], rules: Rules | None = None, *, roll_off: bool = False
    ) -> "Game":
        """Players sit in order of play. With `roll_off`, each first throws one die."""
        seats = seated(players)
        contenders = tuple((seat.id, 0) for seat in seats) if roll_off and len(seats) > 1 else ()
        return cls(rules or Rules.load(), Position(seats, seats[0].id, roll_off=contenders))

    @property
    def scores(self) -> dict[str, int]:
        return {seat.name: seat.score for seat in self.position.seats}

    @property
    def turn(self) -> str | None:
        """Who is to play, or None when the game is over."""
        mover = self.position.mover
        return None if mover is None else self.position.seat(mover).name

    @property
    def turn_points(self) -> int:
        """The sum of this turn's keeps, before the throw on the table."""
        return self.position.turn_points

    @property
    def dice(self) -> Faces:
        """The throw on the table. There is none between turns."""
        return self.position.dice

    @property
    def winners(self) -> list[str]:
        return [self.position.seat(seat).name for seat in self.position.winners]

    @property
    def winner(self) -> str | None:
        return next(iter(self.winners), None)

    @property
    def legal_keeps(self) -> list[Keep]:
        """Highest first, and fewer dice first among equals."""
        return list(legal_keeps(self.rules, self.dice))

    @property
    def throw_sizes(self) -> set[int]:
        """How many dice the next throw may have."""
        return throw_sizes(self.rules, self.position)

    def dice_after(self, keep: Keep) -> int:
        return dice_after(self.rules, self.position, keep)

    def throw(self, dice: Dice, keep: Keep | Dice | None = None) -> "Game":
        """Throw, keeping `keep` of the last throw: by default, the highest that fits the count."""
        faces = faces_of(dice)
        if self.position.roll_off and len(faces) == 1:
            return self.play(moves.RollOff(faces[0]))
        if keep is None:
            keep = next((k for k in self.legal_keeps if self.dice_after(k) == len(faces)), ())
        return self.play(moves.Throw(faces, _faces(keep)))

    def bank(self, keep: Keep | Dice | None = None) -> "Game":
        """Bank the turn with `keep` of the last throw: by default, the highest."""
        return self.play(
            moves.Bank(_faces(next(iter(self.legal_keeps), ()) if keep is None else keep))
        )

    def give_up(self) -> "Game":
        """End the turn with no points and no farkle."""
        return self.play(moves.GiveUp())

    def undo(self) -> "Game":
        if self.before is None:
            raise IllegalMoveError("Nothing to undo")
        return self.before

    def play(self, move: Move) -> "Game":
        unstarted = isinstance(move, moves.Reseat) and not self.begun
        return self.apply(
            Played(move, judge(self.rules, self.position, move, self.step + 1, unstarted))
        )

    def apply(self, played: Played) -> "Game":
        """Take an outcome as given, so that a saved game never changes with the scoring."""
        rules = played.move.rules if isinstance(played.move, moves.NewRules) else self.rules
        return Game(rules, played.outcome.position, self, played, self.step + 1)

    def history(self) -> Iterator["Game"]:
        """This game and each one before it, latest first."""
        game: Game | None = self
        while game is not None:
            yield game
            game = game.before

    @property
    def begun(self) -> bool:
        turn_moves = (moves.Throw, moves.Points, moves.RollOff)
        return any(game.last and isinstance(game.last.move, turn_moves) for game in self.history())

    def since(self, other: "Game") -> tuple[int, list["Game"]]:
        """How many of `other`'s moves to take back, and the games that then lead to this one."""
        mine, theirs, ahead = self, other, []
        while mine is not theirs and (mine.step or theirs.step):
            if mine.step >= theirs.step:
                ahead.append(mine)
                mine = mine.undo()
            else:
                theirs = theirs.undo()
        ahead.reverse()
        # Two stories may have come to the same moves, each by itself.
        back = [
            game for game, _ in zip(other.history(), range(other.step - theirs.step), strict=False)
        ]
        while ahead and back and ahead[0].last == back[-1].last:
            del ahead[0], back[-1]
        return len(back), ahead


def _faces(keep: Keep | Dice) -> Faces:
    return keep.dice if isinstance(keep, Keep) else faces_of(keep)
