"""Counts a game's turns and rounds, and ends a game that has a final round.

The count is worked out from the moves and never saved, so it is the same for every stored game.
"""

from typing import NamedTuple

from msgspec.structs import replace

from farkle_pi.game import moves, standings
from farkle_pi.game.moves import Played, Position
from farkle_pi.game.rules import Rules


class Progress(NamedTuple):
    """How far play has come. A round ends when play comes back to a seat that it has reached."""

    turns: int = 0  # that have ended
    round: int = 1  # of the turn in play
    played: frozenset[int] = frozenset()  # the seats whose turn in this round has ended
    reached: frozenset[int] = frozenset()  # those, the mover, and the seats that were passed over
    starter: int | None = None
    latest: int | None = None  # the mover, or the last one if the game is over

    def counting(self, before: Position, played: Played) -> "Progress":
        """With the turn that this move ended, if it ended one."""
        mover = before.mover
        if mover is None or not played.ends_a_turn:
            return self
        if not self.turns:
            return Progress(1, 1, frozenset([mover]), frozenset([mover]), mover, mover)
        return self._replace(turns=self.turns + 1, played=self.played | {mover})

    def after(self, rules: Rules, before: Position, played: Played) -> "Progress":
        """The count after a move, which leaves the game with these rules."""
        now, position = self.counting(before, played), played.outcome.position
        if not now.turns or position.mover is None:
            return now
        if isinstance(played.move, moves.Join) and now.starter not in _ids(before):
            # A starter who comes back begins the next round, and does not end this one.
            back = (seat for seat in _ids(position) if seat == now.starter)
            now = now._replace(reached=now.reached.union(back))
        if position.mover == before.mover and not played.ends_a_turn:
            return now
        if position.mover == now.latest and position.mover not in now.played:
            return now  # A win was taken back, and the turn that it cut short goes on.
        order = _ids(position if now.latest in _ids(position) else before)
        ring = standings.following(order, now.latest)
        passed = ring[: ring.index(position.mover)] if position.mover in ring else []
        steps = [*passed, position.mover]
        if position.mover not in now.reached or is_final(rules, position, now):
            return now._replace(reached=now.reached.union(steps), latest=position.mover)
        first = next(place for place, seat in enumerate(steps) if seat in now.reached)
        number = now.round + bool(now.played)
        reached = frozenset(steps[first:])
        return Progress(now.turns, number, frozenset(), reached, now.starter, position.mover)


def _ids(position: Position) -> list[int]:
    return [seat.id for seat in position.seats]


def final_round(rules: Rules, position: Position) -> int:
    """The round with which the game ends, by the rules or because it was called, or 0."""
    return position.called_round or rules.rounds


def is_final(rules: Rules, position: Position, progress: Progress) -> bool:
    """Whether the game ends with the round in play, whatever the scores."""
    return 0 < final_round(rules, position) <= progress.round


def turns_to_come(position: Position, progress: Progress) -> list[int]:
    """The seats at the table that have yet to finish a turn in this round."""
    return [seat for seat in standings.may_play(position) if seat not in progress.played]


def closed(rules: Rules, position: Position, progress: Progress) -> Position:
    """In the final round, give the turn to somebody who has not had it, or end the game."""
    if position.mover is None or position.is_paused or position.dice or position.gift:
        return position
    if not is_final(rules, position, progress):
        return position
    to_come = turns_to_come(position, progress)
    all_rounds_played = progress.round > final_round(rules, position) and not progress.played
    if all_rounds_played or not to_come:
        return standings.won(position, *standings.best_placed(rules, position))
    if position.mover in to_come:
        return position
    return replace(standings.cleared(position), mover=standings.next_among(position, to_come))
