"""What several commands print in the same way: JSON lines, errors, keeps and scores."""

import json
import logging
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from farkle_pi.events.announcement import Announcement
from farkle_pi.game.dice import Faces, is_red, plain, spell
from farkle_pi.game.game import Game
from farkle_pi.game.scoring import Keep
from farkle_pi.support.errors import FarkleError
from farkle_pi.support.printable import for_drawing, printable_output

Item = TypeVar("Item")
LONG_RUN = 10

log = logging.getLogger(__name__)


def emit(record: Mapping[str, object]) -> None:
    """Print one line of JSON."""
    print(json.dumps(record), flush=True)


def report(record: Mapping[str, object], text: str, as_json: bool) -> None:
    """Print the record with `--json`, and otherwise the text."""
    print(json.dumps(record) if as_json else text, flush=True)


def dice_as_json(faces: Faces, key: str = "dice") -> dict[str, object]:
    """The faces as numbers under `key`. Any red ones are listed again under "red"."""
    red = plain(filter(is_red, faces))
    if red:
        return {key: plain(faces), "red": red}
    return {key: plain(faces)}


def complain(error: FarkleError | str) -> None:
    """Print an error as one line. With `--verbose`, its traceback is logged first."""
    if isinstance(error, FarkleError):
        log.debug("This error has the following cause", exc_info=error)
    print(f"farkle-pi: {error}", file=sys.stderr, flush=True)


def bad_path(path: Path | str, error: FarkleError, as_json: bool) -> None:
    """Report a file that could not be used, so that the command can go on to the next."""
    if as_json:
        emit({"file": str(path), "error": str(error)})
    complain(error)


def print_keeps(keeps: Sequence[Keep]) -> None:
    """Print each keep with its points."""
    for keep in keeps:
        if keep.points:
            print(f"  keep {spell(keep.dice):<11} {keep.points:>6}")
        elif keep.dice:
            print(f"  keep {spell(keep.dice):<11} and try for the straight")
        else:
            print("  Nothing scores, but the die may be thrown again")
    if not keeps:
        print("  Farkle: nothing scores")


def print_announcement(announcement: Announcement, as_json: bool) -> None:
    """Print one announcement."""
    report({"event": announcement.kind, "text": announcement.text}, str(announcement), as_json)


def print_result(game: Game, record: Mapping[str, object], as_json: bool) -> None:
    """Print the scores, or with `--json` the record."""
    if as_json:
        emit(record)
        return
    print(f"Scores, with {game.turn} to play:" if game.turn else "Final scores:")
    width = max(map(len, game.scores))
    for name, score in game.scores.items():
        print(f"  {name:<{width}} {score:>6}")


def with_progress(items: Sequence[Item], doing: str = "Reading") -> Iterable[Item]:
    """The items, with a progress bar if there are many and standard error is a terminal."""
    if len(items) < LONG_RUN or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import Progress

    def tracked() -> Iterable[Item]:
        same_screen = sys.stdout.isatty()
        console = Console(file=for_drawing(sys.stderr))
        bar = Progress(console=console, transient=True, redirect_stdout=same_screen)
        # While it shows, the bar puts streams of its own in place of the printable ones.
        with bar, printable_output():
            yield from bar.track(items, description=doing)

    return tracked()
