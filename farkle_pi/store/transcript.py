"""Writes events as the script that plays them again."""

import json
from collections.abc import Iterable, Iterator

from farkle_pi.events import Command, Die, Event, Glimpse, Intent, Motion, Press, Still
from farkle_pi.game.dice import spell
from farkle_pi.table import intents


def _quoted(value: object) -> str:
    return json.dumps(value)


def _dice(dice: Iterable[Die]) -> str:
    def one(die: Die) -> str:
        size = "" if die.size == 16 else f"~{die.size:.1f}"
        return f" {die.face}{'r' * die.red}{'?' * (not die.sure)}@{die.x:.1f},{die.y:.1f}{size}"

    return "".join(map(one, dice))


def _command(intent: Intent) -> str:
    match intent:
        case intents.Typed(faces):
            return f"dice {spell(faces)}"
        case intents.Pick(faces):
            return f"keep {spell(faces)}"
        case intents.Fix(faces):
            return f"fix {spell(faces)}"
        case intents.EnterPoints(points):
            return f"points {points}"
        case intents.Join(name):
            return f"add {_quoted(name)}"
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
        case intents.GiveUp() | intents.HandOver() | intents.Redo():
            return type(intent).__name__.lower()
    raise TypeError(f"{intent} has no script line")


def _line(event: Event) -> str | None:
    match event:
        case Still(dice=dice, picture=picture):
            miscounted = not event.sure and all(die.sure for die in dice)
            return f"tray{_dice(dice)}{' unsure' * miscounted}{f' in {picture}' if picture else ''}"
        case Motion() | Glimpse():
            return type(event).__name__.lower()
        case Press(button=button, held=held):
            return f"{'hold' if held else 'press'} {button}"
        case Command(intent=intent):
            return _command(intent)
    return None


def lines(events: Iterable[Event]) -> Iterator[str]:
    now = 0.0
    for event in events:
        yield f"wait {event.at - now:.3f}"
        now = round(event.at, 3)
        if line := _line(event):
            yield line
