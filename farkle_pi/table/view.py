"""What to show, as plain data, and how it follows from the referee."""

from collections.abc import Sequence
from math import gcd
from typing import TypeAlias

from msgspec import Struct

from farkle_pi.game import moves
from farkle_pi.game.dice import either, spell
from farkle_pi.game.game import Game
from farkle_pi.table.referee import Referee, State
from farkle_pi.table.story import Status, Story

BLOCKED_AFTER = 2.0  # seconds
SECONDS_A_PAGE = 2.5
ROWS_A_PAGE = 3


class _Screen(Struct, frozen=True, tag_field="screen", tag=str.lower):
    pass


class ShownDie(Struct, frozen=True):
    face: int
    kept: bool = False
    unsure: bool = False


class Turn(_Screen, frozen=True):
    player: str
    total: int
    dice: tuple[ShownDie, ...]
    bank: int | None  # what BANK would give
    keep: int = 0  # the points of the highlighted dice
    to_throw: int = 0
    note: str = ""
    to_lead: int = 0  # in the last round, the least bank that takes the lead


class Scores(_Screen, frozen=True):
    scores: tuple[tuple[str, int], ...]
    mover: str | None  # or the winner
    page: int = 0
    note: str = ""


class Listing(_Screen, frozen=True):
    title: str
    items: tuple[str, ...]
    index: int
    asking: bool = False


class Banner(_Screen, frozen=True):
    headline: str
    text: str
    dice: tuple[ShownDie, ...] = ()
    alarm: bool = False


Screen: TypeAlias = Turn | Scores | Listing | Banner


class View(Struct, frozen=True):
    screen: Screen
    dim: bool = False


def _shown_dice(story: Story, kept: Sequence[int]) -> tuple[ShownDie, ...]:
    doubted = story.landing and story.status is not Status.COUNTED
    read = (
        sorted((d.face, not d.sure) for d in story.landing.dice)
        if story.landing and doubted
        else []
    )
    to_mark, dice = list(kept), []
    for face, unsure in read or [(face, False) for face in story.game.dice]:
        dice.append(ShownDie(face, face in to_mark, unsure))
        if face in to_mark:
            to_mark.remove(face)
    return tuple(dice)


def _throw_note(story: Story) -> str:
    if not (landing := story.landing):
        return ""
    count, promised = len(landing.dice), landing.signs.promised
    if story.status is Status.CROWDED:
        return f"{count} dice are too many"
    if story.status is Status.WAITING or (story.status is Status.SHORT and count < promised):
        return f"{count} of {promised} dice"
    if story.status is Status.SHORT:
        return f"See {count} dice, expect {either(landing.before.throw_sizes)}"
    if story.status is Status.UNSURE:
        return "Unsure: nudge or press"
    move = story.game.last.move if story.game.last else None
    picked = landing.signs.pick
    if isinstance(move, moves.Throw) and (0 < promised < count or picked not in ((), move.keep)):
        return f"Keep changed to {spell(move.keep)}"
    return ""


def _tray_note(referee: Referee, now: float) -> str:
    if referee.state is State.BANK_WAITING:
        return "BANK waits for the dice"
    if referee.moving_since is not None and now - referee.moving_since > BLOCKED_AFTER:
        return "The tray is blocked"
    too_many = len(referee.tray) > referee.game.rules.dice and not referee.story.landing
    return _throw_note(referee.story) or (
        f"{len(referee.tray)} dice are too many" if too_many else ""
    )


def _to_lead(game: Game) -> int:
    position, rules = game.position, game.rules
    if position.due is None:
        return 0
    behind = position.leader.score - position.seat(position.mover).score
    step = gcd(100, rules.single_one, rules.single_five, rules.three_ones, rules.three_pairs)
    return (behind // step + 1) * step


def _game_note(story: Story) -> str:
    game = story.shown
    position = game.position
    if game.turn is None:
        return ""
    mover = position.seat(position.mover)
    if position.due is not None:
        return (
            f"Last round, on {mover.score}" if game.dice else f"Last round: need {_to_lead(game)}"
        )
    too_little = game.dice and not mover.opened and story.worth < game.rules.opening
    return f"Need {game.rules.opening} to open" if too_little else ""


def _turn(story: Story, note: str) -> Turn:
    game, before = story.game, story.shown
    player = before.turn or ""
    if story.misfit or not game.dice:
        return Turn(player, before.scores[player], _shown_dice(story, ()), None, note=note)
    keep, bank = story.signs.highlighted(game), story.worth
    dice = _shown_dice(story, keep.dice)
    return Turn(
        player,
        before.scores[player],
        dice,
        bank,
        keep.points,
        game.dice_after(keep),
        note,
        _to_lead(game),
    )


def screen_of(referee: Referee, now: float, changed_at: float, trouble: str) -> Screen:
    """`trouble` is a standing fault, and `changed_at` the time of the last move."""
    story, game = referee.story, referee.game
    if question := referee.question:
        return Listing(
            question.text, tuple(a.label for a in question.answers), question.index, True
        )
    note = _tray_note(referee, now) or (trouble if game.turn else "") or _game_note(story)
    if game.dice or story.status is not Status.COUNTED:
        return _turn(story, note)
    if game.position.roll_off:
        thrown = tuple(ShownDie(face) for _, face in game.position.roll_off if face)[-6:]
        advice = note or ("Throw one die" if thrown else "Throw one die, or BANK to skip")
        return Banner(game.turn or "", f"Roll-off. {advice}", thrown)
    rows = ROWS_A_PAGE - bool(note)
    pages = -(-len(game.scores) // rows)
    flips = int((now - changed_at) / SECONDS_A_PAGE)
    if game.winner and flips % (pages + 1) == 0:
        return Banner(
            game.winner, f"wins with {game.scores[game.winner]}. ROLL for a new game.", alarm=True
        )
    first = list(game.scores).index(game.turn) // rows if game.turn else -1
    page = (first + flips % (pages + bool(game.winner))) % pages
    return Scores(tuple(game.scores.items()), game.turn or game.winner, page, note)
