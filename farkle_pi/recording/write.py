"""Writes events, or a game's moves, as the script that plays them again."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from farkle_pi.events import actions
from farkle_pi.events.action import Action
from farkle_pi.events.camera_events import Blind, Glimpse, Motion, Still
from farkle_pi.events.events import Command, Event, Press
from farkle_pi.events.script_words import quoted
from farkle_pi.events.still_words import spell_still
from farkle_pi.game import moves
from farkle_pi.game.game import Game


def _line(event: Event) -> str | None:
    match event:
        case Still():
            return f"tray {spell_still(event)}".strip()
        case Motion():
            return "motion"
        case Glimpse():
            return "glimpse"
        case Blind(cause=cause):
            return f"blind {cause}"
        case Press(button=button, held=held):
            return f"{'hold' if held else 'press'} {button}"
        case Command(action=action):
            return str(action)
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
    """What to ask for, to make this move in the game `before`."""
    match move:
        case moves.Throw(dice, keep):
            return [actions.Keep(keep), actions.Dice(dice)] if keep else [actions.Dice(dice)]
        case moves.Bank(keep):
            return [actions.Keep(keep), actions.Bank()]
        case moves.RollOff(face):
            return [actions.Dice((face,))]
    return [actions.MoveAction.making(move, before)]


def script_of(game: Game) -> Iterator[str]:
    """The lines of a script that plays a game's moves, without those that were undone."""
    games = list(game.history())[::-1]
    first = games[0]
    yield f"players {', '.join(map(quoted, first.scores))}"
    yield str(actions.NewRules.to(first.rules))
    if first.position.roll_off:
        yield "rolloff"
    for seat in first.position.seats:
        if seat.score:
            yield str(actions.Adjust(seat.name, seat.score))
        if seat.bot or seat.box_throws:
            yield str(actions.Recast(seat.name, seat.bot, seat.box_throws))
    for before, after in pairwise(games):
        assert after.last
        yield from map(str, _actions(before, after.last.move))
    for name, score in game.scores.items():
        yield f"expect score {quoted(name)} {score}"
