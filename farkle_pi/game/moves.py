"""Moves, and where they leave the game. Their tags and field names are the saved format."""

from typing import Literal, TypeAlias

from msgspec import Struct

from farkle_pi.game.dice import Faces
from farkle_pi.game.rules import Rules, Sending
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _

Strength: TypeAlias = Literal["cautious", "most points", "best play"]
Way: TypeAlias = Literal["out", "aside", "lying", "scooped"]
Ending: TypeAlias = Literal["banked", "farkle", "gave up", "went over"]


class _Move(Struct, frozen=True, tag_field="move"):
    pass


class Throw(_Move, frozen=True, tag="throw"):
    """Keep some of the dice on the table, if there are any, and throw."""

    dice: Faces
    keep: Faces = ()


class Bank(_Move, frozen=True, tag="bank"):
    """Keep some of the dice on the table, and bank the turn."""

    keep: Faces


class Points(_Move, frozen=True, tag="points"):
    """Bank a whole turn that was counted by hand. 0 is a farkle."""

    points: int


class GiveUp(_Move, frozen=True, tag="giveup"):
    """End the turn with nothing, and no farkle. In the roll-off, end the roll-off."""


class Determine(_Move, frozen=True, tag="determine"):
    """The determinator shows who is given the bank."""

    face: Sending


class Give(_Move, frozen=True, tag="give"):
    """The thrower settles a tie for the determinator's high or low score."""

    seat: int


class RollOff(_Move, frozen=True, tag="rolloff"):
    """Throw one die to decide who starts."""

    face: int


class Join(_Move, frozen=True, tag="join", omit_defaults=True):
    """Add a player or a bot, in the last seat. One who had left gets their own seat back."""

    name: str
    bot: Strength | None = None
    box_throws: bool = False
    start: int = 0  # a newcomer's score


class Recast(_Move, frozen=True, tag="recast"):
    """Change who chooses for a seat, and whose dice it uses."""

    seat: int
    bot: Strength | None
    box_throws: bool


class Leave(_Move, frozen=True, tag="leave"):
    """Remove a player."""

    seat: int


class Away(_Move, frozen=True, tag="away"):
    """Pass a player over until they are back. They keep their seat and their score."""

    seat: int


class Back(_Move, frozen=True, tag="back"):
    """A player who was away plays again, when their turn next comes."""

    seat: int


class Rename(_Move, frozen=True, tag="rename"):
    """Give a player another name."""

    seat: int
    name: str


class Reseat(_Move, frozen=True, tag="reseat"):
    """Move a player to another place in the order of play."""

    seat: int
    place: int  # from 0


class Adjust(_Move, frozen=True, tag="adjust"):
    """Add points to a score, or take some away."""

    seat: int
    points: int


class Correct(_Move, frozen=True, tag="correct"):
    """A turn that has ended is now worth this much. What came after it stands."""

    turn: int  # its number in `turns.turns`
    points: int


class LastRound(_Move, frozen=True, tag="lastround"):
    """End the game with the round in play, so that everybody has had as many turns."""


class NewRules(_Move, frozen=True, tag="newrules"):
    """Play by other rules from now on."""

    rules: Rules


TurnMove: TypeAlias = Throw | Bank | Points | GiveUp | Determine | Give | RollOff
SeatMove: TypeAlias = Join | Recast | Leave | Away | Back | Rename | Reseat
Move: TypeAlias = TurnMove | SeatMove | Adjust | Correct | LastRound | NewRules


class Seat(Struct, frozen=True, omit_defaults=True):
    """One player, and how they stand."""

    id: int  # stays the same whoever comes, goes or is renamed
    name: str
    score: int = 0
    opened: bool = False
    farkles: int = 0  # in a row
    since: int = 0  # the move that brought this score, for ties
    cards: int = 0  # Farkle cards held
    bot: Strength | None = None
    box_throws: bool = False  # it has no dice at the table
    away: bool = False


class Aside(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """What earlier throws mean for the dice that are thrown next. Only house rules use it."""

    of_a_kind: Faces = ()  # the kept set that a later die may add to
    straight: Faces = ()  # the five dice kept to try for a straight
    misses: int = 0  # how often the lone die has been thrown in vain


NOTHING_ASIDE = Aside()


class Leftovers(Struct, frozen=True, omit_defaults=True):
    """What a bank leaves for the next player to piggyback on."""

    faces: Faces
    points: int
    aside: Aside = NOTHING_ASIDE

    @property
    def dice(self) -> int:
        """How many dice were left."""
        return len(self.faces)


class Position(Struct, frozen=True, omit_defaults=True):
    """The whole state of a game at one moment, apart from its rules."""

    seats: tuple[Seat, ...]
    mover: int | None  # None once the game is over
    turn_points: int = 0  # kept before the throw on the table
    dice: Faces = ()
    due: tuple[int, ...] | None = None  # in the last round, the seats with a turn to come
    roll_off: tuple[tuple[int, int], ...] = ()  # the seats still in it, and their face or 0
    winners: tuple[int, ...] = ()
    leftovers: Leftovers | None = None
    gift: int = 0  # a bank that waits for the determinator
    tied: tuple[int, ...] = ()  # the seats that the thrower may give it to
    aside: Aside = NOTHING_ASIDE  # as it was when `dice` were thrown
    first_throw: bool = False  # `dice` are the turn's first throw, and the rules care
    starter: int | None = None  # who took the first turn, where the rules care
    proved_at: int = 0  # the turn's points from which a straight or three pairs may be banked
    called_round: int = 0  # the round that was called as the last

    def seat(self, seat_id: int | None) -> Seat:
        """The seat with this id.

        Raises:
            IllegalMoveError: Its player has left.
        """
        for seat in self.seats:
            if seat.id == seat_id:
                return seat
        raise IllegalMoveError(_("That player has left"))

    @property
    def leader(self) -> Seat:
        """The player with the highest score. A tie goes to whoever got there first."""
        return max(self.seats, key=lambda seat: (seat.score, -seat.since))

    @property
    def is_paused(self) -> bool:
        """Whether everybody is away. Bots do not play on by themselves."""
        seats = self.seats
        return any(seat.away for seat in seats) and all(seat.away or seat.bot for seat in seats)


class Outcome(Struct, frozen=True, omit_defaults=True):
    """Where a move leaves the game."""

    position: Position
    ending: Ending | None = None  # if the move ended a turn
    changes: tuple[tuple[int, int], ...] = ()  # seats, and the points they won or lost


class Played(Struct, frozen=True, omit_defaults=True):
    """A move together with its outcome, as it is saved."""

    move: Move
    outcome: Outcome
    way: Way | None = None  # What was done with a throw's keep, if the camera left no doubt.
    picture: str | None = None  # The name of the camera's picture of a throw.

    @property
    def ends_a_turn(self) -> bool:
        """Whether the move ended a turn, as a throw that wins the game at once also does."""
        outcome = self.outcome
        return bool(outcome.ending or (outcome.position.winners and isinstance(self.move, Throw)))
