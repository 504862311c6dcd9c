"""A game written out: as text to read, as CSV for a spreadsheet, and as a script to replay."""

import csv
from collections.abc import Callable
from enum import StrEnum
from io import StringIO

from farkle_pi.game.dice import spell
from farkle_pi.game.game import Game
from farkle_pi.game.ledger import Ledger
from farkle_pi.history.turns import throws_of
from farkle_pi.recording.write import script_of
from farkle_pi.view.move_announcements import announcements_of


class Sheet(StrEnum):
    """The forms in which a game can be written out."""

    TEXT = "text"
    CSV = "csv"
    SCRIPT = "script"


def _text(game: Game) -> str:
    first, *later = reversed(list(game.history()))
    rules = first.rules
    goal = f"round {rules.rounds}" if rules.rounds else rules.target
    lines = [f"{', '.join(first.scores)}: {rules.name} rules, to {goal}", ""]
    lines += [str(announcement) for past in later for announcement in announcements_of(past)]
    lines.append("")
    for column in Ledger(game).columns:
        lines.append(f"{column.name}{' (left)' if column.left else ''}: {column.score}")
    return "\n".join(lines) + "\n"


def _not_a_formula(name: str) -> str:
    """The name, with a ' in front if a spreadsheet would take it for a formula."""
    return f"'{name}" if name[0] in "=+-@" else name


def _csv(game: Game) -> str:
    ledger = Ledger(game)
    names = {column: _not_a_formula(column.name) for column in ledger.columns}
    given_to = ["given to"] if any(past.rules.points_are_bad for past in game.history()) else []
    sheet = StringIO()
    rows = csv.writer(sheet)
    rows.writerow(["turn", "player", "throws", "ending", "points", *given_to, *names.values()])
    for line in ledger.lines:
        number = line.turn.number if line.turn else ""
        throws = " / ".join(map(spell, throws_of(line)))
        receiver = [names[line.receiver] if line.points else ""] if given_to else []
        scores = map(line.scores.get, names)
        player = names[line.player]
        rows.writerow([number, player, throws, line.kind, line.points, *receiver, *scores])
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


def as_a_file(sheet: Sheet, game: Game) -> bytes:
    """The same as UTF-8. A spreadsheet needs the CSV to begin with a mark, to know that."""
    return written_as(sheet, game).encode("utf-8-sig" if sheet is Sheet.CSV else "utf-8")
