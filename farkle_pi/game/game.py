"""A game of Farkle, as an immutable value."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import cast

from msgspec.structs import replace

from farkle_pi.game import moves, rounds, turn_moves
from farkle_pi.game.combinations import point_step
from farkle_pi.game.dice import Dice, Faces, faces_of, pips, plain
from farkle_pi.game.judge import judge
from farkle_pi.game.moves import Move, Played, Position, Seat
from farkle_pi.game.rounds import Progress
from farkle_pi.game.rules import Rules, Sending
from farkle_pi.game.scoring import Keep, card_bonus
from farkle_pi.game.seating import last_seen, seated
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.names import tidy_name
from farkle_pi.support.words import _, joined


@dataclass(frozen=True)
class Game:
    """A game of Farkle. Every move gives a new game, which remembers the one before.

    Make one with `Game.start`. docs/library.md lists the members that are public.
    """

    rules: Rules
    position: Position
    before: "Game | None" = field(default=None, compare=False, repr=False)
    last: Played | None = field(default=None, compare=False, repr=False)
    move_number: int = field(default=0, compare=False)
    begun: bool = field(default=False, compare=False, repr=False)  # Somebody has thrown or scored.
    progress: Progress = field(default=Progress(), compare=False, repr=False)

    @classmethod
    def start(
        cls,
        players: Iterable[str | moves.Join],
        rules: Rules | None = None,
        *,
        roll_off: bool = False,
    ) -> "Game":
        """A new game.

        Args:
            players: The names, in order of play. A `Join` gives a bot or a head start.
            rules: By default, the `standard` preset.
            roll_off: Each player first throws one die, and the highest starts.

        Raises:
            InvalidInputError: There are too few or too many names, or one is not allowed.
            IllegalMoveError: The rules do not allow a bot or a head start.
        """
        rules = rules or Rules.load()
        seats = seated(players, rules)
        thrown_for = roll_off and len(seats) > 1 and not rules.cards
        contenders = tuple((seat.id, 0) for seat in seats if thrown_for)
        return cls(rules, Position(seats, seats[0].id, roll_off=contenders))

    def rematch(self, roll_off: bool, rules: Rules | None = None) -> "Game":
        """A new game for the same players, with their head starts. Nobody is away."""
        starts = self.head_starts
        players = (
            moves.Join(seat.name, seat.bot, seat.box_throws, starts.get(seat.id, 0))
            for seat in self.position.seats
        )
        return self.start(players, rules or self.rules, roll_off=roll_off)

    @property
    def head_starts(self) -> dict[int, int]:
        """By seat, the scores of those who sat down with points before play began."""
        starts: dict[int, int] = {}
        for game in self.history():
            if not game.last:
                starts |= {seat.id: seat.score for seat in game.position.seats if seat.score}
            elif isinstance(game.last.move, moves.Join) and not game.begun:
                starts |= game.last.outcome.changes
        return starts

    @property
    def level_start(self) -> int:
        """The score with which a late player is level with whoever is last."""
        last = max if self.rules.points_are_bad else min
        return max(last(seat.score for seat in self.position.seats), 0)

    def score_left_by(self, name: str) -> int | None:
        """The score that a player who has left would get back, or None if nobody so called has."""
        known = last_seen(name, (game.position for game in self.history()))
        return known[0].score if known else None

    def seat_named(self, name: str) -> Seat:
        """The seat of the player with this name, in any letter case.

        Raises:
            IllegalMoveError: Nobody has that name.
        """
        for seat in self.position.seats:
            if seat.name.casefold() == tidy_name(name).casefold():
                return seat
        raise IllegalMoveError(
            _(
                "Nobody is called {name}: the players are {names}",
                name=name,
                names=joined(", ", self.scores),
            )
        )

    @property
    def mover(self) -> Seat | None:
        """The seat that is to play, or None when the game is over."""
        return None if self.position.mover is None else self.position.seat(self.position.mover)

    @property
    def scores(self) -> dict[str, int]:
        """Each player's score by name, in order of play."""
        return {seat.name: seat.score for seat in self.position.seats}

    @property
    def turn(self) -> str | None:
        """Who is to play, or None when the game is over."""
        return self.mover.name if self.mover else None

    @property
    def turn_points(self) -> int:
        """What is at stake before the throw on the table: this turn's keeps, and any piggyback."""
        return self.position.turn_points

    @property
    def dice(self) -> Faces:
        """The throw on the table. There is none between turns."""
        return self.position.dice

    @property
    def round(self) -> int:
        """The number of the round in play, from 1."""
        return self.progress.round

    @property
    def final_round(self) -> int:
        """The round with which the game will end whatever the scores, or 0 if none is set."""
        return rounds.final_round(self.rules, self.position)

    @property
    def is_last_round(self) -> bool:
        """Whether the last round is on: for the target, by the count of rounds, or as called."""
        is_final = rounds.is_final(self.rules, self.position, self.progress)
        return bool(self.mover) and (is_final or self.position.due is not None)

    @property
    def is_under_way(self) -> bool:
        """Whether anything has been thrown or scored, beyond the roll-off and the head starts."""
        if self.progress.turns or self.dice or self.position.gift:
            return True
        return any(isinstance(g.last.move, moves.Adjust) for g in self.history() if g.last)

    @property
    def is_paused(self) -> bool:
        """Whether play waits because everybody is away."""
        return bool(self.mover) and self.position.is_paused

    @property
    def winners(self) -> list[str]:
        """Who has won. There are several after a shared win, and none until the end."""
        return [self.position.seat(seat).name for seat in self.position.winners]

    @property
    def winner(self) -> str | None:
        """The first of the `winners`, or None until the end."""
        return next(iter(self.winners), None)

    @property
    def loser(self) -> str | None:
        """Where points are bad, the player who ended the game by reaching the target."""
        leader = self.position.leader
        winners = self.position.winners
        lost = self.rules.points_are_bad and winners and leader.id not in winners
        return leader.name if lost else None

    @property
    def bank_awaits_receiver(self) -> bool:
        """Whether a bank has been made, and the determinator has yet to say who gets it."""
        return bool(self.position.gift)

    @property
    def is_bots_turn(self) -> bool:
        """Whether a bot chooses the keeps of this turn."""
        return bool(self.mover and self.mover.bot and self.rules.allows_bots and not self.is_paused)

    @property
    def mover_throws_real_dice(self) -> bool:
        """Whether this turn is played with dice that the camera can see."""
        return bool(self.mover and not self.mover.box_throws and not self.rules.turns_are_entered)

    @property
    def may_be_thrown_in_the_tray(self) -> bool:
        """Whether dice that land in the tray now can be part of the game."""
        if self.rules.turns_are_entered or self.is_paused:
            return False
        # Once a bank awaits its receiver the turn is over, and the next player may throw.
        return not self.mover or not self.mover.box_throws or self.bank_awaits_receiver

    @property
    def card_bonus(self) -> int:
        """What the mover's Farkle cards will add to a bank. It is 0 in a game of dice."""
        return card_bonus(self.rules, self.mover.cards) if self.mover and self.rules.cards else 0

    @property
    def points_to_lead(self) -> int:
        """In the last round, the least bank that leads or hits an exact target. Otherwise 0."""
        if not self.mover or not self.is_last_round or self.rules.points_are_bad:
            return 0
        behind = self.position.leader.score - self.mover.score
        if self.position.due is None and self.position.leader == self.mover and self.mover.score:
            return 0
        if self.rules.exact_target and self.position.due is not None:
            return behind
        step = point_step(self.rules)
        return (behind // step + 1) * step

    @property
    def legal_keeps(self) -> list[Keep]:
        """The keeps of the throw on the table: highest first, and fewer dice first among equals.

        Those that would pass an exact target come after the others that score.
        """
        keeps = list(turn_moves.keeps_of(self.rules, self.position))
        if self.rules.exact_target:
            keeps.sort(key=lambda keep: (not keep.points, self.goes_over(keep)))
        return keeps

    @property
    def farkle_waits(self) -> bool:
        """Whether the throw scores nothing, and is a farkle unless one more die is tried."""
        return turn_moves.farkle_waits(self.rules, self.position)

    @property
    def tries_left(self) -> int:
        """How often a lone die that has just missed may still be thrown. At other times it is 0."""
        if not self.farkle_waits or len(self.dice) > 1:
            return 0
        return self.rules.last_die_tries - self.position.aside.misses - 1

    @property
    def points_to_target(self) -> int:
        """How far the mover's score is from the target."""
        return self.rules.target - self.mover.score if self.mover else 0

    def goes_over(self, keep: Keep) -> bool:
        """Whether a bank with this keep would pass an exact target, and so score nothing."""
        points = self.turn_points + keep.points
        return bool(self.mover and turn_moves.goes_over(self.rules, self.mover, points))

    def must_throw_after(self, keep: Keep) -> bool:
        """Whether the rules let nobody bank this keep, however much is at stake."""
        return turn_moves.why_not_yet(self.rules, self.position, keep) is not None

    def points_to_prove(self, keep: Keep) -> int:
        """What the turn must still add after this keep, to prove a straight or three pairs."""
        proved_at = turn_moves.proved_at(self.rules, self.position, keep)
        return max(proved_at - self.turn_points - keep.points, 0)

    def bank_worth(self, keep: Keep) -> int:
        """What a bank with this keep would score. Past an exact target that is nothing."""
        return 0 if self.goes_over(keep) else self.turn_points + keep.points

    def why_not_bank(self, keep: Keep) -> str | None:
        """Why the turn cannot be banked with this keep, or None if it can."""
        mover = self.position.seat(self.position.mover)
        too_few = turn_moves.why_too_few(self.rules, mover, self.turn_points + keep.points)
        return turn_moves.why_not_yet(self.rules, self.position, keep) or too_few

    @property
    def throw_sizes(self) -> set[int]:
        """How many dice the next throw may have."""
        return turn_moves.throw_sizes(self.rules, self.position)

    def dice_after(self, keep: Keep) -> int:
        """How many dice this keep leaves to throw: with hot dice, all."""
        return turn_moves.dice_after(self.rules, self.position, keep)

    def throw(self, dice: Dice, keep: Keep | Dice | None = None) -> "Game":
        """The game after a throw.

        A full set after a throw that only allows a try declines the try, and starts the next turn.

        Args:
            dice: The faces thrown, such as `[1, 5, 2]` or `"1 5r 2"`.
            keep: What is kept of the last throw. By default, the highest keep that fits the count.

        Raises:
            IllegalMoveError: The keep or the number of dice is not allowed.
            InvalidInputError: One of the dice is no face.
        """
        faces = self.faces_of(dice)
        if self.position.roll_off and len(faces) == 1:
            return self.play(moves.RollOff(pips(faces[0])))
        if keep is None and self.declines_the_try(len(faces)):
            farkled = self.give_up()
            return farkled.throw(faces) if farkled.turn else farkled
        if keep is None:
            keep = next((k for k in self.legal_keeps if self.dice_after(k) == len(faces)), ())
        return self.play(moves.Throw(faces, self.faces_of(keep)))

    def declines_the_try(self, count: int) -> bool:
        """Whether a throw of so many dice is the next player's, after a farkle that was waiting."""
        return self.farkle_waits and count == self.rules.dice and count not in self.throw_sizes

    def bank(self, keep: Keep | Dice | None = None) -> "Game":
        """The game after the turn is banked.

        Args:
            keep: What is kept of the last throw. By default, the first of `legal_keeps`.

        Raises:
            IllegalMoveError: There is no throw, the keep is not legal, or it cannot be banked.
        """
        if keep is None:
            keep = next(iter(self.legal_keeps), ())
        return self.play(moves.Bank(self.faces_of(keep)))

    def enter(self, points: int) -> "Game":
        """Bank a whole turn that was counted by hand. 0 is a farkle, or a Farkle card.

        Raises:
            IllegalMoveError: The points are too few to bank, or the game is over.
        """
        return self.play(moves.Points(points))

    def determine(self, face: str) -> "Game":
        """Where points are bad, give the bank as the determinator's face says, such as "left one".

        Raises:
            IllegalMoveError: No bank is waiting, or there is no such face.
        """
        return self.play(moves.Determine(cast(Sending, face)))

    def give(self, name: str) -> "Game":
        """Give the bank to one of the players who are `tied` for it.

        Raises:
            IllegalMoveError: That player is not one of them.
        """
        return self.play(moves.Give(self.seat_named(name).id))

    @property
    def tied(self) -> list[str]:
        """The players among whom the thrower must choose who is given the bank."""
        return [self.position.seat(seat).name for seat in self.position.tied]

    def faces_of(self, dice: Keep | Dice) -> Faces:
        """The faces as this game counts them: red counts for nothing unless the rules say so."""
        faces = dice.dice if isinstance(dice, Keep) else faces_of(dice)
        return faces if self.rules.red_faces else plain(faces)

    def give_up(self) -> "Game":
        """End the turn with no points. It is no farkle, unless it declines a try after one.

        Raises:
            IllegalMoveError: The game is over.
        """
        return self.play(moves.GiveUp())

    def undo(self) -> "Game":
        """The game before the last move.

        Raises:
            IllegalMoveError: No move has been made.
        """
        if self.before is None:
            raise IllegalMoveError(_("Nothing to undo"))
        return self.before

    def play(self, move: Move) -> "Game":
        """The game after any kind of move.

        Raises:
            FarkleError: The move is not allowed.
        """
        return self.apply(Played(move, judge(self, self._with_starter(move), move)))

    def _with_starter(self, move: Move) -> Position:
        """The position, saying who started if the rules need to know when `move` is made."""
        position = self.position
        rules = move.rules if isinstance(move, moves.NewRules) else self.rules
        seats = {seat.id for seat in position.seats}
        if rules.last_round != "equal" or position.starter in seats:
            return position
        made = [(self, move)]
        made += [
            (game.before, game.last.move) for game in self.history() if game.before and game.last
        ]
        # If the first player has left, the round starts with the next one who took a turn.
        movers = (
            game.position.mover for game, its_move in reversed(made) if game._is_play(its_move)
        )
        return replace(position, starter=next((seat for seat in movers if seat in seats), None))

    def _is_play(self, move: Move) -> bool:
        """Whether a move made now is part of a turn."""
        skips_a_turn = isinstance(move, moves.GiveUp) and not self.position.roll_off
        return skips_a_turn or isinstance(move, moves.Throw | moves.Points)

    def apply(self, played: Played) -> "Game":
        """Take an outcome as given, so that a saved game never changes with the scoring."""
        rules = played.move.rules if isinstance(played.move, moves.NewRules) else self.rules
        begun = self.begun or isinstance(played.move, moves.Throw | moves.Points | moves.RollOff)
        progress = self.progress.after(rules, self.position, played)
        position = played.outcome.position
        return Game(rules, position, self, played, self.move_number + 1, begun, progress)

    def history(self) -> Iterator["Game"]:
        """This game and each one before it, latest first."""
        game: Game | None = self
        while game is not None:
            yield game
            game = game.before

    def since(self, other: "Game") -> tuple[int, list["Game"]]:
        """How many of `other`'s moves to take back, and the games that then lead to this one."""
        mine, theirs = self, other
        ahead = []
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
