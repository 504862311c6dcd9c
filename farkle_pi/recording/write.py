"""Writes events, or a game's moves, as the script that plays them again."""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import assert_never

from farkle_pi.events import actions
from farkle_pi.events.camera_events import Die, Glimpse, Motion, Still
from farkle_pi.events.events import Action, Command, Event, Press
from farkle_pi.events.still_words import words_of_parts
from farkle_pi.game import moves
from farkle_pi.game.dice import spell
from farkle_pi.game.game import Game


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _dice(dice: Iterable[Die]) -> str:
    def one(die: Die) -> str:
        size = "" if die.size == 16 else f"~{die.size:.1f}"
        red = "r" if die.red else ""
        unsure = "" if die.sure else "?"
        return f" {die.face}{red}{unsure}@{die.x:.1f},{die.y:.1f}{size}"

    return "".join(map(one, dice))


def _command(action: Action) -> str:
    match action:
        case actions.Dice(faces):
            return f"dice {spell(faces)}"
        case actions.Photo(dice, sure, picture):
            as_a_tray = _line(Still(0, dice, sure, picture)) or ""
            return f"photo{as_a_tray.removeprefix('tray')}"
        case actions.Keep(faces):
            return f"keep {spell(faces)}"
        case actions.Fix(faces):
            return f"fix {spell(faces)}"
        case actions.FixDie(die, face):
            return f"fixdie {die + 1} {face or 'none'}"
        case actions.GamePress(button):
            return f"tap {button}"
        case actions.Points(points):
            return f"points {points}"
        case actions.Determine(face):
            return f"determinator {face}"
        case actions.Give(name):
            return f"give {_quoted(name)}"
        case actions.Join(name, bot, box_throws) | actions.Recast(name, bot, box_throws):
            verb = "add" if isinstance(action, actions.Join) else "make"
            strength = f", {bot}" if bot else ""
            remote = ", remote" if box_throws else ""
            return f"{verb} {_quoted(name)}{strength}{remote}"
        case actions.Leave(name):
            return f"remove {_quoted(name)}"
        case actions.Rename(name, new_name):
            return f"rename {_quoted(name)}, {_quoted(new_name)}"
        case actions.Reseat(name, place):
            return f"seat {_quoted(name)} {place}"
        case actions.Adjust(name, points):
            return f"adjust {_quoted(name)} {points}"
        case actions.NewRules(values):
            return "set " + "; ".join(f"{key} = {_quoted(value)}" for key, value in values)
        case actions.Lying(dice):
            return f"lying{_dice(dice)}"
        case actions.Confirm(on):
            return f"confirm {'on' if on else 'off'}"
        case actions.Bank():
            return "bank"
        case actions.GiveUp():
            return "giveup"
        case actions.HandOver():
            return "handover"
        case actions.OtherReading():
            return "other"
        case actions.Redo():
            return "redo"
    raise TypeError(f"{action} has no script line")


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
        case Command(action=action):
            return _command(action)
    return None


def lines(events: Iterable[Event]) -> Iterator[str]:
    """The lines of a script that plays these events, each at its own time."""
    now = 0.0
    for event in events:
        yield f"wait {event.at - now:.3f}"
        now = round(event.at, 3)
        if line := _line(event):
            yield line


def _actions(before: Game, move: moves.Move) -> list[Action]:
    """The commands that make this move in the game `before`."""

    def name(seat: int) -> str:
        return before.position.seat(seat).name

    match move:
        case moves.Throw(dice, keep):
            return [actions.Keep(keep), actions.Dice(dice)] if keep else [actions.Dice(dice)]
        case moves.Bank(keep):
            return [actions.Keep(keep), actions.Bank()]
        case moves.RollOff(face):
            return [actions.Dice((face,))]
        case moves.Points(points):
            return [actions.Points(points)]
        case moves.GiveUp():
            return [actions.GiveUp()]
        case moves.Determine(shown):
            return [actions.Determine(shown)]
        case moves.Give(seat):
            return [actions.Give(name(seat))]
        case moves.Join(newcomer, bot, box_throws):
            return [actions.Join(newcomer, bot, box_throws)]
        case moves.Recast(seat, bot, box_throws):
            return [actions.Recast(name(seat), bot, box_throws)]
        case moves.Leave(seat):
            return [actions.Leave(name(seat))]
        case moves.Rename(seat, new_name):
            return [actions.Rename(name(seat), new_name)]
        case moves.Reseat(seat, place):
            return [actions.Reseat(name(seat), place + 1)]
        case moves.Adjust(seat, points):
            return [actions.Adjust(name(seat), points)]
        case moves.NewRules(rules):
            return [actions.NewRules.to(rules)]
    assert_never(move)


def script_of(game: Game) -> Iterator[str]:
    """The lines of a script that plays a game's moves, without those that were undone."""
    games = list(game.history())[::-1]
    first = games[0]
    yield f"players {', '.join(map(_quoted, first.scores))}"
    yield _command(actions.NewRules.to(first.rules))
    if first.position.roll_off:
        yield "rolloff"
    for seat in first.position.seats:
        if seat.bot or seat.box_throws:
            yield _command(actions.Recast(seat.name, seat.bot, seat.box_throws))
    for before, after in pairwise(games):
        assert after.last
        yield from map(_command, _actions(before, after.last.move))
    for name, score in game.scores.items():
        yield f"expect score {_quoted(name)} {score}"
