"""The review of a game: how the chances of winning went, and which choices cost the most."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from farkle_pi.game import moves
from farkle_pi.game.dice import Faces, spell
from farkle_pi.game.game import Game
from farkle_pi.strategy.advice import Adviser
from farkle_pi.strategy.choices import (
    Choice,
    expected_points,
    for_most_points,
    legal_choices,
    mover_of,
    sensible_choices,
)

SLIPS_SHOWN = 3
NO_COST = 1e-6
FEWEST_POINTS_WORTH_SAYING = 5


class Slip(Struct, frozen=True):
    """A choice that was not the best."""

    turn: int  # from 1, counting everybody's
    dice: Faces  # none if the choice was whether to piggyback
    turn_points: int
    done: str
    better: str
    cost: float  # in chance of winning
    exact: bool
    words: str  # What it cost, as a sentence.
    points_lost: float = 0.0  # On average. It is counted only for a player who is alone.


class Player(Struct, frozen=True):
    """One player's part of a review."""

    name: str
    chances: list[float | None]  # at the start and after each turn; None while not in the game
    slips: list[Slip]  # costliest first


class Review(Struct, frozen=True):
    """The review of a whole game."""

    players: list[Player]
    turns: list[str]  # who took each
    exact: bool  # all of it
    winners: list[str]


def review(game: Game, adviser: Adviser) -> Review:
    """Review every move that stands in a game."""
    games = list(game.history())[::-1]
    names = {seat.id: seat.name for each in games for seat in each.position.seats}
    slips: dict[int, list[Slip]] = {seat: [] for seat in names}
    moments = [games[0]]
    movers: list[int] = []
    for before, after in pairwise(games):
        assert after.last
        for slip in _slips(before, after.last.move, len(movers) + 1, adviser):
            slips[mover_of(before).id].append(slip)
        if after.last.outcome.ending or (before.turn and not after.turn):
            moments.append(after)
            movers.append(mover_of(before).id)
        elif not movers and not after.dice and not after.position.gift:
            moments[0] = after  # the table is still being set

    chances, exact = zip(*map(adviser.chances, moments), strict=True)
    players = [
        Player(
            name,
            [snapshot.get(seat) for snapshot in chances],
            sorted(slips[seat], key=lambda slip: (-slip.cost, -slip.points_lost))[:SLIPS_SHOWN],
        )
        for seat, name in names.items()
        if any(seat in snapshot for snapshot in chances)
    ]
    all_exact = all(exact) and all(slip.exact for player in players for slip in player.slips)
    return Review(players, [names[seat] for seat in movers], all_exact, game.winners)


def _slips(game: Game, move: moves.Move, turn: int, adviser: Adviser) -> Iterator[Slip]:
    """The slip that this move was, if it was one."""
    is_alone = len(game.position.seats) == 1
    if game.dice and isinstance(move, moves.Throw | moves.Bank):
        if is_alone:
            yield from _slip_of_a_lone_player(game, move, turn)
        else:
            yield from _slip_in_keeping(game, move, turn, adviser)
    elif isinstance(move, moves.Throw):
        yield from _slip_in_piggybacking(game, move, turn, adviser)


def _slip_in_keeping(
    game: Game, move: moves.Throw | moves.Bank, turn: int, adviser: Adviser
) -> Iterator[Slip]:
    chances = adviser.weigh(game)
    done = _choice_made(game, move)
    if not done:
        return
    advice = adviser.advise(game)
    cost = advice.win - chances[done]
    if advice.keep and cost > NO_COST:
        better = Choice(advice.keep, advice.action == "bank")
        words = _cut_the_chance(_doing(game, done), advice.win, chances[done])
        yield Slip(
            turn, game.dice, game.turn_points, str(done), str(better), cost, advice.exact, words
        )


def _slip_of_a_lone_player(game: Game, move: moves.Throw | moves.Bank, turn: int) -> Iterator[Slip]:
    """Whoever plays alone is sure to win, so each choice is judged by the points that it gives."""
    done = _choice_made(game, move)
    if not done or game.rules.points_are_bad:
        return
    better = for_most_points(game, sensible_choices(game))
    lost = expected_points(game, better) - expected_points(game, done)
    if lost >= FEWEST_POINTS_WORTH_SAYING:
        words = f"{_doing(game, done)} here cost you about {lost:,.0f} points, on average."
        yield Slip(
            turn, game.dice, game.turn_points, str(done), str(better), 0.0, True, words, lost
        )


def _choice_made(game: Game, move: moves.Throw | moves.Bank) -> Choice | None:
    """None if the game was saved under other scoring, and the choice is not legal now."""
    made = (move.keep, isinstance(move, moves.Bank))
    return next((each for each in legal_choices(game) if (each.keep.dice, each.bank) == made), None)


def _doing(game: Game, choice: Choice) -> str:
    if choice.bank:
        return f"Banking {game.turn_points + choice.keep.points:,}"
    return f"Keeping {spell(choice.keep.dice) or 'nothing'} and throwing again"


def _cut_the_chance(doing: str, best: float, chance: float) -> str:
    if f"{best:.0%}" == f"{chance:.0%}":
        return f"{doing} here cut your chance of winning a tiny bit, by less than 1%."
    return f"{doing} here cut your chance of winning from {best:.0%} to {chance:.0%}."


def _slip_in_piggybacking(
    game: Game, throw: moves.Throw, turn: int, adviser: Adviser
) -> Iterator[Slip]:
    leftovers = game.position.leftovers
    if not leftovers:
        return
    chances = adviser.first_throws(game)
    words = {leftovers.dice: "piggyback", game.rules.dice: "start afresh"}
    thrown = len(throw.dice)
    best = max(chances, key=lambda dice: chances[dice])
    cost = chances[best] - chances[thrown]
    if cost > NO_COST:
        doing = "Piggybacking" if thrown == leftovers.dice else "Starting afresh"
        sentence = _cut_the_chance(doing, chances[best], chances[thrown])
        yield Slip(turn, (), leftovers.points, words[thrown], words[best], cost, False, sentence)
