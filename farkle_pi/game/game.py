"""A game of Farkle, as an immutable value."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from math import gcd
from typing import cast

from farkle_pi.errors import IllegalMoveError
from farkle_pi.game import moves
from farkle_pi.game.dice import Dice, Faces, faces_of, pips, plain
from farkle_pi.game.judge import dice_after, judge, throw_sizes
from farkle_pi.game.moves import Move, Played, Position, Seat
from farkle_pi.game.rules import Rules, Sending
from farkle_pi.game.scoring import Keep, card_bonus, legal_keeps
from farkle_pi.game.seating import seated
from farkle_pi.names import tidy_name


@dataclass(frozen=True)
class Game:
    """Every move gives a new game, which remembers the one before.

    Make one with `Game.start`. The manual lists the members that are public.
    """

    rules: Rules
    position: Position
    before: "Game | None" = field(default=None, compare=False, repr=False)
    last: Played | None = field(default=None, compare=False, repr=False)
    move_number: int = field(default=0, compare=False)
    begun: bool = field(default=False, compare=False, repr=False)  # Somebody has thrown or scored.

    @classmethod
    def start(
        cls, players: Iterable[str], rules: Rules | None = None, *, roll_off: bool = False
    ) -> "Game":
        """Players sit in order of play. With `roll_off`, each first throws one die."""
        return cls._with_seats(seated(players), rules or Rules.load(), roll_off)

    @classmethod
    def _with_seats(cls, seats: tuple[Seat, ...], rules: Rules, roll_off: bool) -> "Game":
        thrown_for = roll_off and len(seats) > 1 and not rules.cards
        contenders = tuple((seat.id, 0) for seat in seats if thrown_for)
        return cls(rules, Position(seats, seats[0].id, roll_off=contenders))

    def rematch(self, roll_off: bool, rules: Rules | None = None) -> "Game":
        """A new game for the same players, bots and all."""
        seats = tuple(
            Seat(place, seat.name, bot=seat.bot, box_throws=seat.box_throws)
            for place, seat in enumerate(self.position.seats)
        )
        return self._with_seats(seats, rules or self.rules, roll_off)

    def seat_named(self, name: str) -> Seat:
        for seat in self.position.seats:
            if seat.name.casefold() == tidy_name(name).casefold():
                return seat
        raise IllegalMoveError(f"Nobody is called {name}: the players are {', '.join(self.scores)}")

    @property
    def mover(self) -> Seat | None:
        return None if self.position.mover is None else self.position.seat(self.position.mover)

    @property
    def scores(self) -> dict[str, int]:
        return {seat.name: seat.score for seat in self.position.seats}

    @property
    def turn(self) -> str | None:
        """Who is to play, or None when the game is over."""
        return mover.name if (mover := self.mover) else None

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
    def loser(self) -> str | None:
        """Where points are bad, the player who ended the game by reaching the target."""
        leader, winners = self.position.leader, self.position.winners
        lost = self.rules.points_are_bad and winners and leader.id not in winners
        return leader.name if lost else None

    @property
    def bank_awaits_receiver(self) -> bool:
        """Whether a bank has been made, and the determinator has yet to say who gets it."""
        return bool(self.position.gift)

    @property
    def is_bots_turn(self) -> bool:
        """Whether a bot chooses the keeps of this turn."""
        return bool(self.mover and self.mover.bot and self.rules.allows_bots)

    @property
    def mover_throws_real_dice(self) -> bool:
        """Whether this turn is played with dice that the camera can see."""
        return bool(self.mover and not self.mover.box_throws and not self.rules.turns_are_entered)

    @property
    def may_be_thrown_in_the_tray(self) -> bool:
        """Whether dice that land in the tray now can be part of the game."""
        if self.rules.turns_are_entered:
            return False
        # Once a bank awaits its receiver the turn is over, and the next player may throw.
        return not self.mover or not self.mover.box_throws or self.bank_awaits_receiver

    @property
    def card_bonus(self) -> int:
        """What the mover's Farkle cards will add to a bank. It is 0 in a game of dice."""
        return card_bonus(self.rules, self.mover.cards) if self.mover and self.rules.cards else 0

    @property
    def points_to_lead(self) -> int:
        """In the last round, the least bank that takes the lead. At other times it is 0."""
        rules = self.rules
        if not self.mover or self.position.due is None:
            return 0
        behind = self.position.leader.score - self.mover.score
        unit = gcd(100, rules.single_one, rules.single_five, rules.three_ones, rules.three_pairs)
        return (behind // unit + 1) * unit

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
        faces = self.faces_of(dice)
        if self.position.roll_off and len(faces) == 1:
            return self.play(moves.RollOff(pips(faces[0])))
        if keep is None:
            keep = next((k for k in self.legal_keeps if self.dice_after(k) == len(faces)), ())
        return self.play(moves.Throw(faces, self.faces_of(keep)))

    def bank(self, keep: Keep | Dice | None = None) -> "Game":
        """Bank the turn with `keep` of the last throw: by default, the highest."""
        return self.play(
            moves.Bank(self.faces_of(next(iter(self.legal_keeps), ()) if keep is None else keep))
        )

    def enter(self, points: int) -> "Game":
        """Bank a whole turn that was counted by hand. 0 is a farkle, or a Farkle card."""
        return self.play(moves.Points(points))

    def determine(self, face: str) -> "Game":
        """Where points are bad, give the bank to the player that the determinator shows."""
        return self.play(moves.Determine(cast(Sending, face)))

    def give(self, name: str) -> "Game":
        """Give the bank to one of the players who are `tied` for it."""
        return self.play(moves.Give(self.seat_named(name).id))

    @property
    def tied(self) -> list[str]:
        return [self.position.seat(seat).name for seat in self.position.tied]

    def faces_of(self, dice: Keep | Dice) -> Faces:
        """Red counts for nothing unless the rules say so."""
        faces = dice.dice if isinstance(dice, Keep) else faces_of(dice)
        return faces if self.rules.red_faces else plain(faces)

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
            Played(move, judge(self.rules, self.position, move, self.move_number + 1, unstarted))
        )

    def apply(self, played: Played) -> "Game":
        """Take an outcome as given, so that a saved game never changes with the scoring."""
        rules = played.move.rules if isinstance(played.move, moves.NewRules) else self.rules
        begun = self.begun or isinstance(played.move, moves.Throw | moves.Points | moves.RollOff)
        return Game(rules, played.outcome.position, self, played, self.move_number + 1, begun)

    def history(self) -> Iterator["Game"]:
        """This game and each one before it, latest first."""
        game: Game | None = self
        while game is not None:
            yield game
            game = game.before

    def since(self, other: "Game") -> tuple[int, list["Game"]]:
        """How many of `other`'s moves to take back, and the games that then lead to this one."""
        mine, theirs, ahead = self, other, []
        while mine is not theirs and (mine.move_number or theirs.move_number):
            if mine.move_number >= theirs.move_number:
                ahead.append(mine)
                mine = mine.undo()
            else:
                theirs = theirs.undo()
        ahead.reverse()
        # Two stories may have come to the same moves, each by itself.
        back = list(islice(other.history(), other.move_number - theirs.move_number))
        while ahead and back and ahead[0].last == back[-1].last:
            del ahead[0], back[-1]
        return len(back), ahead
