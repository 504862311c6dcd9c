"""A game as a pencil would keep it: a column for each person, and a line for each score."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from farkle_pi.game import moves
from farkle_pi.game.game import Game
from farkle_pi.game.moves import Ending, Seat
from farkle_pi.game.turns import Turn, turns
from farkle_pi.support.names import comparable

Kind = Literal[Ending, "won", "adjusted", "roll-off", "start"]


@dataclass(eq=False)
class Column:
    """One person, whatever they were called and however often they left."""

    seat: int  # the last one that they had
    name: str
    score: int = 0
    left: bool = False
    away_in: set[int] = field(default_factory=set)  # the rounds that they missed by being away


class Line(NamedTuple):
    """A turn as it stands after any correction, or a change of score that was no turn."""

    kind: Kind
    player: Column
    receiver: Column  # Where points are bad, it can be another player.
    points: int
    scores: dict[Column, int]  # afterwards, of those who were in the game
    round: int
    move: int
    turn: Turn | None


def corrected_ending(ending: Ending | None, points: int) -> Ending:
    """How a turn is taken to have ended, once it is corrected to these points."""
    if points > 0:
        return "banked"
    return "farkle" if ending in ("banked", None) else ending


class Ledger:
    """The columns and lines of a game. Each column's lines add up to its score."""

    def __init__(self, game: Game) -> None:
        self.lines: list[Line] = []
        self.column_of: dict[int, Column] = {}  # by every seat that the person has had
        ended_by = {turn.after.move_number: turn for turn in turns(game)}
        for past in reversed(list(game.history())):
            self._follow(past, ended_by.get(past.move_number))
        for line in self.lines:
            if line.turn:
                line.player.away_in.discard(line.round)
        seated = [self.column_of[seat.id] for seat in game.position.seats]
        self.columns = list(dict.fromkeys([*seated, *self.column_of.values()]))

    def _follow(self, game: Game, turn: Turn | None) -> None:
        position, played = game.position, game.last
        for seat in position.seats:
            if seat.away and position.mover is not None:
                self._column(seat).away_in.add(game.round)
        if turn:
            self._write_turn(game, turn)
        if not played or isinstance(played.move, moves.SeatMove):
            self._seat_the_players(game)
        elif not turn and not isinstance(played.move, moves.Correct):
            kind: Kind = "roll-off" if isinstance(played.move, moves.RollOff) else "adjusted"
            for seat_id, points in played.outcome.changes:
                self._write_change(game, kind, self.column_of[seat_id], points)

    def _column(self, seat: Seat) -> Column:
        if seat.id not in self.column_of:
            # In format 1, somebody who was removed and added again had a new seat.
            gone = (column for column in self.column_of.values() if column.left)
            name = comparable(seat.name)
            earlier = next((column for column in gone if comparable(column.name) == name), None)
            self.column_of[seat.id] = earlier or Column(seat.id, seat.name)
        return self.column_of[seat.id]

    def _seat_the_players(self, game: Game) -> None:
        seats = game.position.seats
        known = set(self.column_of.values())
        newcomers = [seat for seat in seats if seat.id not in self.column_of]
        seated = {self._column(seat): seat for seat in seats}
        for column in self.column_of.values():
            column.left = column not in seated
        for column, seat in seated.items():
            column.seat, column.name = seat.id, seat.name
        for seat in newcomers:
            column = self.column_of[seat.id]
            if seat.score != column.score:
                kind: Kind = "adjusted" if column in known else "start"
                self._write_change(game, kind, column, seat.score - column.score)

    def _write_turn(self, game: Game, turn: Turn) -> None:
        kind: Kind = turn.ending or "won"
        if turn.struck_out and turn.points != turn.struck_out[0]:
            kind = corrected_ending(turn.ending, turn.points)
        player, receiver = self.column_of[turn.seat], self.column_of[turn.receiver]
        scores = self._credited(receiver, turn.points)
        self.lines.append(
            Line(kind, player, receiver, turn.points, scores, turn.round, game.move_number, turn)
        )

    def _write_change(self, game: Game, kind: Kind, column: Column, points: int) -> None:
        scores, round_ = self._credited(column, points), (game.before or game).round
        self.lines.append(
            Line(kind, column, column, points, scores, round_, game.move_number, None)
        )

    def _credited(self, receiver: Column, points: int) -> dict[Column, int]:
        receiver.score += points
        return {column: column.score for column in self.column_of.values() if not column.left}
