"""Judges one choice of a game: what would have been better, and what it cost."""

from collections.abc import Iterator

from msgspec import Struct

from farkle_pi.game.dice import Faces, spell
from farkle_pi.game.game import Game
from farkle_pi.game.moves import Bank, GiveUp, Throw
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


def on_the_table(game: Game) -> int:
    """The turn's points with the best keep of the last throw."""
    return game.turn_points + max((keep.points for keep in game.legal_keeps), default=0)


def slips_in(game: Game, after: Game, adviser: Adviser) -> Iterator[Slip]:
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
    advice, points = adviser.advise(game), on_the_table(game)
    if not advice.keep or game.rules.points_are_bad:
        return
    better = _choosing(Choice(advice.keep, advice.action == "bank"))
    told = (turn, game.dice, game.turn_points, _("give up the turn"), better)
    if len(game.position.seats) == 1:
        yield Slip(
            *told, 0.0, True, _("Giving up cost you {points:,} points.", points=points), points
        )
        return
    chances, exact = adviser.chances(after)
    chance = chances[mover_of(game).id]
    if advice.win - chance > NO_COST:
        words = _cut_the_chance(_("Giving up {points:,}", points=points), advice.win, chance)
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
            "{doing} here cost you about {points:,} points, on average.",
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
        return _("Banking {points:,}", points=game.turn_points + choice.keep.points)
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
