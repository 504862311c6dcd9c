"""The review of a game: how the chances of winning went, and where it turned."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from msgspec import Struct

from farkle_pi.game.dice import Faces, spell
from farkle_pi.game.game import Game
from farkle_pi.game.ledger import Column, Ledger, Line
from farkle_pi.game.moves import Bank, GiveUp, Throw
from farkle_pi.game.turns import Turn
from farkle_pi.strategy.advice import Adviser
from farkle_pi.strategy.choices import (
    Choice,
    expected_points,
    for_most_points,
    legal_choices,
    mover_of,
    sensible_choices,
)
from farkle_pi.support.words import _

SLIPS_KEPT = 3
NO_COST = 1e-6
FEWEST_POINTS_WORTH_SAYING = 5
# A turning point is one of the few largest swings or slips, and is at least this large.
SWINGS_SHOWN, REAL_SWING = 3, 0.15
SLIPS_SHOWN, REAL_COST, REAL_POINTS_LOST = 2, 0.01, 50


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


class TurningPoint(Struct, frozen=True):
    """A turn that swung the game, or a choice that cost much."""

    turn: int
    round: int
    player: str
    at_stake: int
    dice: Faces
    words: str
    done: str = ""  # These two are for a choice.
    better: str = ""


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
    turning_points: list[TurningPoint]  # in order of play
    choices: int  # How many throws left a choice to judge. A turn entered as points has none.


class _Slipped(NamedTuple):
    player: Column
    game: Game  # as the player saw it
    slip: Slip


def review(game: Game, adviser: Adviser) -> Review:
    """Review every move that stands in a game. A choice is judged by the scores then shown."""
    games = list(game.history())[::-1]
    ledger = Ledger(game)
    slipped = [
        _Slipped(ledger.column_of[mover_of(before).id], before, slip)
        for before, after in pairwise(games)
        for slip in _slips(before, after, adviser)
    ]
    slipped.sort(key=lambda each: (-each.slip.cost, -each.slip.points_lost))
    turns = [line for line in ledger.lines if line.turn]
    unplayed = takewhile(lambda past: not (past.progress.turns or _is_in_a_turn(past)), games)
    moments = [[games[0], *unplayed][-1], *(games[line.move] for line in turns)]
    if turns and game.winners:
        moments[-1] = game  # A correction may have ended it, or changed the winner.
    by_seat, exact = zip(*map(adviser.chances, moments), strict=True)
    chances = [{ledger.column_of[seat]: each[seat] for seat in each} for each in by_seat]
    players = [
        Player(
            column.name,
            [moment.get(column) for moment in chances],
            [each.slip for each in slipped if each.player is column][:SLIPS_KEPT],
        )
        for column in dict.fromkeys(ledger.column_of.values())
        if any(column in moment for moment in chances)
    ]
    all_exact = all(exact) and all(slip.exact for player in players for slip in player.slips)
    points = {point.turn: point for point in (*_swings(turns, chances), *_costly(slipped))}
    return Review(
        players,
        [line.player.name for line in turns],
        all_exact,
        game.winners,
        [points[turn] for turn in sorted(points)],
        sum(1 for past in games if past.dice and past.last and isinstance(past.last.move, Throw)),
    )


def _is_in_a_turn(game: Game) -> bool:
    return bool(game.dice or game.position.gift)


def _costly(slipped: list[_Slipped]) -> Iterator[TurningPoint]:
    """The costliest slips, with the worst last."""
    for player, game, slip in reversed(slipped[:SLIPS_SHOWN]):
        if slip.cost >= REAL_COST or slip.points_lost >= REAL_POINTS_LOST:
            at_stake = _on_the_table(game) or slip.turn_points
            told = (slip.dice, slip.words, slip.done, slip.better)
            yield TurningPoint(slip.turn, game.round, player.name, at_stake, *told)


def _on_the_table(game: Game) -> int:
    """The turn's points with the best keep of the last throw."""
    return game.turn_points + max((keep.points for keep in game.legal_keeps), default=0)


def _swings(turns: list[Line], chances: list[dict[Column, float]]) -> Iterator[TurningPoint]:
    """The turns that most changed the chance of whoever got their points, or got none."""
    swings = [
        (line, before[line.receiver], after[line.receiver])
        for line, (before, after) in zip(turns, pairwise(chances), strict=True)
        if before.keys() == after.keys() and line.receiver in before
    ]
    swings.sort(key=lambda swing: -abs(swing[2] - swing[1]))
    for line, before, after in swings[:SWINGS_SHOWN]:
        assert line.turn
        # A turn with points that cut the chance, or one without that raised it, was no cause.
        is_the_cause = line.turn.after.rules.points_are_bad or after < before or line.points > 0
        if abs(after - before) >= REAL_SWING and (is_the_cause or line.kind == "won"):
            at_stake = line.points if line.kind == "banked" else _lost_in(line.turn)
            words = _of_a_swing(line, before, after)
            yield TurningPoint(line.turn.number, line.round, line.player.name, at_stake, (), words)


def _lost_in(turn: Turn) -> int:
    """What a turn that was not banked had come to."""
    last, move = turn.after.undo(), turn.after.last and turn.after.last.move
    if not isinstance(move, Throw | Bank):
        return _on_the_table(last)
    return last.turn_points + sum(
        keep.points for keep in last.legal_keeps if keep.dice == move.keep
    )


def _of_a_swing(line: Line, before: float, after: float) -> str:
    values = {"name": line.receiver.name, "points": line.points, "before": before, "after": after}
    if line.receiver is not line.player:
        return _(
            "{name} was given {points:n}, and went from a {before:.0%} chance to {after:.0%}.",
            **values,
        )
    if line.kind == "banked":
        return _(
            "{name} banked {points:n}, and went from a {before:.0%} chance to {after:.0%}.",
            **values,
        )
    if line.kind == "farkle":
        return _("{name} farkled, and went from a {before:.0%} chance to {after:.0%}.", **values)
    if line.kind == "won":
        return _("{name} won with one throw, from a {before:.0%} chance.", **values)
    return _("{name} scored nothing, and went from a {before:.0%} chance to {after:.0%}.", **values)


def _slips(game: Game, after: Game, adviser: Adviser) -> Iterator[Slip]:
    """The slip that the move between these two games was, if it was one."""
    assert after.last
    move, turn = after.last.move, game.progress.turns + 1
    if game.dice and isinstance(move, GiveUp) and not game.farkle_waits:
        yield from _slip_in_giving_up(game, after, turn, adviser)
    elif game.dice and isinstance(move, Throw | Bank):
        if len(game.position.seats) == 1:
            yield from _slip_of_a_lone_player(game, move, turn)
        else:
            yield from _slip_in_keeping(game, move, turn, adviser)
    elif isinstance(move, Throw):
        yield from _slip_in_piggybacking(game, move, turn, adviser)


def _slip_in_giving_up(game: Game, after: Game, turn: int, adviser: Adviser) -> Iterator[Slip]:
    advice, points = adviser.advise(game), _on_the_table(game)
    if not advice.keep or game.rules.points_are_bad:
        return
    better = _choosing(Choice(advice.keep, advice.action == "bank"))
    told = (turn, game.dice, game.turn_points, _("give up the turn"), better)
    if len(game.position.seats) == 1:
        yield Slip(
            *told, 0.0, True, _("Giving up cost you {points:n} points.", points=points), points
        )
        return
    chances, exact = adviser.chances(after)
    chance = chances[mover_of(game).id]
    if advice.win - chance > NO_COST:
        words = _cut_the_chance(_("Giving up {points:n}", points=points), advice.win, chance)
        yield Slip(*told, advice.win - chance, exact and advice.exact, words)


def _slip_in_keeping(game: Game, move: Throw | Bank, turn: int, adviser: Adviser) -> Iterator[Slip]:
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
            turn,
            game.dice,
            game.turn_points,
            _choosing(done),
            _choosing(better),
            cost,
            advice.exact,
            words,
        )


def _slip_of_a_lone_player(game: Game, move: Throw | Bank, turn: int) -> Iterator[Slip]:
    """Whoever plays alone is sure to win, so each choice is judged by the points that it gives."""
    done = _choice_made(game, move)
    if not done or game.rules.points_are_bad:
        return
    better = for_most_points(game, sensible_choices(game))
    lost = expected_points(game, better) - expected_points(game, done)
    if lost >= FEWEST_POINTS_WORTH_SAYING:
        words = _(
            "{doing} here cost you about {points:n} points, on average.",
            doing=_doing(game, done),
            points=round(lost),
        )
        yield Slip(
            turn,
            game.dice,
            game.turn_points,
            _choosing(done),
            _choosing(better),
            0.0,
            True,
            words,
            lost,
        )


def _choice_made(game: Game, move: Throw | Bank) -> Choice | None:
    """None if the game was saved under other scoring, and the choice is not legal now."""
    made = (move.keep, isinstance(move, Bank))
    return next((each for each in legal_choices(game) if (each.keep.dice, each.bank) == made), None)


def _choosing(choice: Choice) -> str:
    """A choice, in words that can follow "Better:"."""
    if not choice.keep.dice:
        return _("roll the last die again")
    dice = spell(choice.keep.dice)
    return (
        _("keep {dice} and bank", dice=dice)
        if choice.bank
        else _("keep {dice} and roll", dice=dice)
    )


def _doing(game: Game, choice: Choice) -> str:
    if choice.bank:
        return _("Banking {points:n}", points=game.turn_points + choice.keep.points)
    if not choice.keep.dice:
        return _("Keeping nothing and throwing again")
    return _("Keeping {dice} and throwing again", dice=spell(choice.keep.dice))


def _cut_the_chance(doing: str, best: float, chance: float) -> str:
    if f"{best:.0%}" == f"{chance:.0%}":
        return _("{doing} here cut your chance of winning by less than 1%.", doing=doing)
    return _(
        "{doing} here cut your chance of winning from {best:.0%} to {chance:.0%}.",
        doing=doing,
        best=best,
        chance=chance,
    )


def _slip_in_piggybacking(game: Game, throw: Throw, turn: int, adviser: Adviser) -> Iterator[Slip]:
    leftovers = game.position.leftovers
    if not leftovers:
        return
    chances = adviser.first_throws(game)
    words = {leftovers.dice: _("piggyback"), game.rules.dice: _("start afresh")}
    thrown = len(throw.dice)
    best = max(chances, key=lambda dice: chances[dice])
    cost = chances[best] - chances[thrown]
    if cost > NO_COST:
        doing = _("Piggybacking") if thrown == leftovers.dice else _("Starting afresh")
        sentence = _cut_the_chance(doing, chances[best], chances[thrown])
        yield Slip(turn, (), leftovers.points, words[thrown], words[best], cost, False, sentence)
