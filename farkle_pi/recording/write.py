"""Writes events, or a game's moves, as the script that plays them again."""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import assert_never

from farkle_pi.events import intents
from farkle_pi.events.camera_events import Die, Glimpse, Motion, Still
from farkle_pi.events.events import Command, Event, Intent, Press
from farkle_pi.game import moves
from farkle_pi.game.dice import spell
from farkle_pi.game.game import Game
from farkle_pi.recording.still_words import words_of_parts


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _dice(dice: Iterable[Die]) -> str:
    def one(die: Die) -> str:
        size = "" if die.size == 16 else f"~{die.size:.1f}"
        red = "r" if die.red else ""
        unsure = "" if die.sure else "?"
        return f" {die.face}{red}{unsure}@{die.x:.1f},{die.y:.1f}{size}"

    return "".join(map(one, dice))


def _command(intent: Intent) -> str:
    match intent:
        case intents.Typed(faces):
            return f"dice {spell(faces)}"
        case intents.Photo(dice, sure, picture):
            as_a_tray = _line(Still(0, dice, sure, picture)) or ""
            return f"photo{as_a_tray.removeprefix('tray')}"
        case intents.Pick(faces):
            return f"keep {spell(faces)}"
        case intents.Fix(faces):
            return f"fix {spell(faces)}"
        case intents.FixDie(die, face):
            return f"fixdie {die + 1} {face or 'none'}"
        case intents.GamePress(button):
            return f"tap {button}"
        case intents.EnterPoints(points):
            return f"points {points}"
        case intents.Determine(face):
            return f"determinator {face}"
        case intents.Give(name):
            return f"give {_quoted(name)}"
        case intents.Join(name, bot, box_throws) | intents.Recast(name, bot, box_throws):
            verb = "add" if isinstance(intent, intents.Join) else "make"
            strength = f", {bot}" if bot else ""
            remote = ", remote" if box_throws else ""
            return f"{verb} {_quoted(name)}{strength}{remote}"
        case intents.Leave(name):
            return f"remove {_quoted(name)}"
        case intents.Rename(name, new_name):
            return f"rename {_quoted(name)}, {_quoted(new_name)}"
        case intents.Reseat(name, place):
            return f"seat {_quoted(name)} {place}"
        case intents.Adjust(name, points):
            return f"adjust {_quoted(name)} {points}"
        case intents.ChangeRules(values):
            return "set " + "; ".join(f"{key} = {_quoted(value)}" for key, value in values)
        case intents.Lying(dice):
            return f"lying{_dice(dice)}"
        case intents.Confirm(on):
            return f"confirm {'on' if on else 'off'}"
        case intents.Bank():
            return "bank"
        case intents.GiveUp():
            return "giveup"
        case intents.HandOver():
            return "handover"
        case intents.OtherReading():
            return "other"
        case intents.Redo():
            return "redo"
    raise TypeError(f"{intent} has no script line")


def _line(event: Event) -> str | None:
    match event:
        case Still(dice=dice, picture=picture):
            miscounted = not event.sure and all(die.sure for die in dice)
            unsure = " unsure" if miscounted else ""
            in_picture = f" in {picture}" if picture else ""
            return " ".join([f"tray{_dice(dice)}{unsure}{in_picture}", *words_of_parts(event)])
        case Motion():
            return "motion"
        case Glimpse():
            return "glimpse"
        case Press(button=button, held=held):
            return f"{'hold' if held else 'press'} {button}"
        case Command(intent=intent):
            return _command(intent)
    return None


def lines(events: Iterable[Event]) -> Iterator[str]:
    """The lines of a script that plays these events, each at its own time."""
    now = 0.0
    for event in events:
        yield f"wait {event.at - now:.3f}"
        now = round(event.at, 3)
        if line := _line(event):
            yield line


def _intents(before: Game, move: moves.Move) -> list[Intent]:
    """The commands that make this move in the game `before`."""

    def name(seat: int) -> str:
        return before.position.seat(seat).name

    match move:
        case moves.Throw(dice, keep):
            return [intents.Pick(keep), intents.Typed(dice)] if keep else [intents.Typed(dice)]
        case moves.Bank(keep):
            return [intents.Pick(keep), intents.Bank()]
        case moves.RollOff(face):
            return [intents.Typed((face,))]
        case moves.Points(points):
            return [intents.EnterPoints(points)]
        case moves.GiveUp():
            return [intents.GiveUp()]
        case moves.Determine(shown):
            return [intents.Determine(shown)]
        case moves.Give(seat):
            return [intents.Give(name(seat))]
        case moves.Join(newcomer, bot, box_throws):
            return [intents.Join(newcomer, bot, box_throws)]
        case moves.Recast(seat, bot, box_throws):
            return [intents.Recast(name(seat), bot, box_throws)]
        case moves.Leave(seat):
            return [intents.Leave(name(seat))]
        case moves.Rename(seat, new_name):
            return [intents.Rename(name(seat), new_name)]
        case moves.Reseat(seat, place):
            return [intents.Reseat(name(seat), place + 1)]
        case moves.Adjust(seat, points):
            return [intents.Adjust(name(seat), points)]
        case moves.NewRules(rules):
            return [intents.ChangeRules.to(rules)]
    assert_never(move)


def script_of(game: Game) -> Iterator[str]:
    """The lines of a script that plays a game's moves, without those that were undone."""
    games = list(game.history())[::-1]
    first = games[0]
    yield f"players {', '.join(map(_quoted, first.scores))}"
    yield _command(intents.ChangeRules.to(first.rules))
    if first.position.roll_off:
        yield "rolloff"
    for seat in first.position.seats:
        if seat.bot or seat.box_throws:
            yield _command(intents.Recast(seat.name, seat.bot, seat.box_throws))
    for before, after in pairwise(games):
        assert after.last
        yield from map(_command, _intents(before, after.last.move))
    for name, score in game.scores.items():
        yield f"expect score {_quoted(name)} {score}"
