"""A game written out: as text to read, as CSV for a spreadsheet, and as a script to replay."""

import csv
from collections.abc import Callable
from enum import StrEnum
from io import StringIO
from itertools import count

from farkle_pi.game.dice import spell
from farkle_pi.game.game import Game
from farkle_pi.history.turns import in_order_of_play, names_in, turns_of
from farkle_pi.recording.write import script_of
from farkle_pi.view.move_announcements import announcements_of


class Sheet(StrEnum):
    """The forms in which a game can be written out."""

    TEXT = "text"
    CSV = "csv"
    SCRIPT = "script"


def _text(game: Game) -> str:
    first, *later = in_order_of_play(game)
    lines = [f"{', '.join(first.scores)}: {first.rules.name} rules, to {first.rules.target}", ""]
    lines += [str(announcement) for past in later for announcement in announcements_of(past)]
    lines += ["", *(f"{name}: {score}" for name, score in game.scores.items())]
    return "\n".join(lines) + "\n"


def _not_a_formula(name: str) -> str:
    """The name, with a ' in front if a spreadsheet would take it for a formula."""
    return f"'{name}" if name[0] in "=+-@" else name


def _csv(game: Game) -> str:
    names = {seat: _not_a_formula(name) for seat, name in names_in(game).items()}
    sheet = StringIO()
    rows = csv.writer(sheet)
    rows.writerow(["turn", "player", "throws", "ending", "points", *names.values()])
    turn_numbers = count(1)
    for turn in turns_of(game):
        number = next(turn_numbers) if turn.was_played else ""
        throws = " / ".join(map(spell, turn.throws))
        scores = [turn.scores.get(seat) for seat in names]
        rows.writerow([number, names[turn.seat], throws, turn.ending, turn.points, *scores])
    return sheet.getvalue()


def _script(game: Game) -> str:
    return "\n".join(script_of(game)) + "\n"


_WRITERS: dict[Sheet, Callable[[Game], str]] = {
    Sheet.TEXT: _text,
    Sheet.CSV: _csv,
    Sheet.SCRIPT: _script,
}


def written_as(sheet: Sheet, game: Game) -> str:
    """The game in one of the forms."""
    return _WRITERS[sheet](game)
