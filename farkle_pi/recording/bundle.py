"""A bundle is a zip of a game so far, a script of what came next, its moves and pictures."""

import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from io import BufferedReader, BytesIO, FileIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from farkle_pi.events import actions
from farkle_pi.events.camera_events import Die, Still
from farkle_pi.events.events import Command, Event
from farkle_pi.game.game import Game
from farkle_pi.recording import write
from farkle_pi.recording.changes import Change
from farkle_pi.recording.parse import Script, parse
from farkle_pi.store import saved_format
from farkle_pi.store.folders import writing
from farkle_pi.support.errors import InvalidInputError

JOURNAL, SCRIPT, MOVES, PICTURES = "journal.jsonl", "play.txt", "moves.jsonl", "pictures/"
JUDGED_BY = "referee.txt"  # Only older bundles have it.
LARGEST_BUNDLE, LARGEST_PART = 100_000_000, 5_000_000  # bytes


class _LimitedReader(BufferedReader):
    """A file that refuses a very long read, since a zip's whole index is read in one call."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > LARGEST_PART:
            raise BadZipFile("its index is too long")
        return super().read(size)


def undated(name: str) -> ZipInfo:
    """A part's name. A zip holds no date before 1980, and a Pi's clock may say 1970."""
    part = ZipInfo(name)
    part.external_attr = 0o600 << 16  # the permissions that it has when unzipped
    return part


def pictured_in(events: Iterable[object]) -> dict[str, tuple[Die, ...]]:
    """The name of each picture in these events, with the dice that were read in it."""
    seen = (event.action if isinstance(event, Command) else event for event in events)
    return {
        each.picture: each.dice
        for each in seen
        if isinstance(each, Still | actions.Photo) and each.picture
    }


def write_bundle(
    path: Path,
    game: Game,
    events: Sequence[Event],
    changes: Sequence[Change],
    pictures: Mapping[str, bytes],
) -> None:
    """Write a bundle of `game`, the events after it, their changes, and their JPEGs by name.

    Raises:
        StorageError: The file cannot be written.
    """
    start, first = saved_format.start_of(game)
    journal = map(saved_format.encode, (start, saved_format.step_between(first, game)))
    moves = "".join(f"{saved_format.encode(change)}\n" for change in changes)
    with writing(path) as draft, ZipFile(draft, "w") as bundle:
        bundle.writestr(undated(JOURNAL), "\n".join(journal) + "\n", ZIP_DEFLATED)
        bundle.writestr(undated(SCRIPT), "\n".join(write.lines(events)) + "\n", ZIP_DEFLATED)
        bundle.writestr(undated(MOVES), moves, ZIP_DEFLATED)
        for name, jpeg in pictures.items():
            bundle.writestr(undated(PICTURES + name), jpeg)


class Bundle:
    """A bundle's parts. The zip is read in place, and never extracted.

    Attributes:
        game: The game as the recording begins.
        changes: What came of the play, or None if the bundle holds no moves.

    Raises:
        FarkleError: The file is no bundle, or is damaged or too large.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        journal, script = self._read(JOURNAL), self._read(SCRIPT)
        if journal is None or script is None:
            raise InvalidInputError(f"{path}: not a bundle. If export wrote it, unzip it first")
        start, *steps = journal.splitlines() or [b""]
        self.game = saved_format.restore(start, steps, path)
        self._script = script.decode("utf-8-sig", "replace")
        self.changes: list[Change] | None = None
        if (moves := self._read(MOVES)) is not None:
            lines = moves.splitlines()
            saved_format.restore(start, steps + lines, path)  # It refuses moves that make no sense.
            self.changes = [saved_format.decode(line, Change, path) for line in lines]

    @cached_property
    def script(self) -> Script:
        """What the referee was told.

        Raises:
            InvalidInputError: A line cannot be read.
        """
        name, players = f"{self._path}: {SCRIPT}", list(self.game.scores)
        return parse(self._script, name, None, players, self.game.rules)

    def picture(self, name: str) -> bytes | None:
        """The JPEG of a still, or None if the bundle does not have it."""
        return self._read(PICTURES + name)

    def with_pictures(self, changed: Callable[[bytes, tuple[Die, ...]], bytes]) -> bytes:
        """The bundle's file with each picture changed. `changed` is also given its dice.

        Raises:
            FarkleError: A part is damaged.
        """
        copy = BytesIO()
        with ZipFile(copy, "w") as bundle:
            for name in (JOURNAL, SCRIPT, MOVES, JUDGED_BY):
                if (part := self._read(name)) is not None:
                    bundle.writestr(undated(name), part, ZIP_DEFLATED)
            for name, dice in pictured_in(step for _, step in self.script.steps).items():
                if jpeg := self.picture(name):
                    bundle.writestr(undated(PICTURES + name), changed(jpeg, dice))
        return copy.getvalue()

    def _read(self, name: str) -> bytes | None:
        try:
            if self._path.stat().st_size > LARGEST_BUNDLE:
                raise InvalidInputError(f"{self._path}: it is over {LARGEST_BUNDLE // 10**6} MB")
            with _LimitedReader(FileIO(self._path)) as file, ZipFile(file) as bundle:
                if name not in bundle.namelist():
                    return None
                if bundle.getinfo(name).file_size > LARGEST_PART:
                    raise InvalidInputError(
                        f"{self._path}: {name} is over {LARGEST_PART // 10**6} MB"
                    )
                if bundle.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise BadZipFile("it is packed in an unusual way")  # with no bound on its size
                with bundle.open(name) as part:
                    return part.read(LARGEST_PART)
        except InvalidInputError:
            raise
        except (
            BadZipFile,
            zlib.error,
            EOFError,
            RuntimeError,
            OSError,
            ValueError,
            OverflowError,
        ) as error:
            cause = getattr(error, "strerror", None) or f"damaged or cut short ({error})"
            raise InvalidInputError(f"{self._path}: {cause}") from error
