"""The games in a backup: one to a line, with the last played first.

They travel as text, so that SQLite never opens a file from outside.
"""

import heapq
import logging
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import dropwhile
from pathlib import Path

import msgspec
from msgspec.structs import replace

from farkle_pi.store import database, dates, saved_format
from farkle_pi.store.backup_zip.container import PIECE, BackupZip, File, damaged
from farkle_pi.store.backups import backups_in, one_at_a_time
from farkle_pi.store.database import JOURNAL_FILE, our_errors
from farkle_pi.store.game_files import GameFile, StoredGame, open_backup, open_games, write_game
from farkle_pi.store.game_in_play import copies_in, read_copy
from farkle_pi.support.errors import StorageError

GAMES = "games.jsonl"
MOST_GAMES = 100_000
LONGEST_GAME = 5_000_000  # bytes, or about 10,000 moves
MOST_STEPS = 50_000
BATCH = 500_000  # bytes of games that are read or saved at once, so that play never waits long
_DAY = re.compile(r"\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d)?", re.ASCII)

log = logging.getLogger(__name__)


def files(folder: Path) -> Iterator[File]:
    """Every game that any file on the card can still give."""
    yield GAMES, (msgspec.json.encode(game) + b"\n" for game in _every_game(folder))


def _every_game(folder: Path) -> Iterator[StoredGame]:
    with open_backup(folder / JOURNAL_FILE) as games:
        rows = list(dict.fromkeys([*games.rows_by_use(), *games.rows()]))
        copies = filter(None, map(read_copy, reversed(copies_in(folder))))
        ahead = [copy.game for copy in copies if copy.is_ahead_of(games)]
    yield from ahead
    yield from _games_in(folder / JOURNAL_FILE, rows)
    for path in backups_in(folder):  # A failing card is when a backup is wanted most.
        with open_backup(path) as backup, open_backup(folder / JOURNAL_FILE) as games:
            rows = games.not_contained(backup.played_games(backup.rows_by_use()))
        yield from _games_in(path, rows)


def _games_in(path: Path, rows: list[int]) -> Iterator[StoredGame]:
    """The file is closed while a game is sent, since that may be slow or on another thread."""
    to_read = iter(rows)
    while True:
        with open_backup(path) as source:
            batch = _batch_of(game for _, game in source.played_games(to_read))
        if not batch:
            return
        yield from batch


def _batch_of(games: Iterator[StoredGame]) -> list[StoredGame]:
    batch, size = [], 0
    for game in games:
        batch.append(game)
        size += len(game.records)
        if size > BATCH:
            break
    return batch


def restore(folder: Path, backup: BackupZip) -> Counter[str]:
    """Add the games and steps that the database lacks. Any thread may call this during play.

    The game in play is not touched. A restore that is cut off is finished by the next.

    Returns:
        How many were `added`, and how many were `unreadable`.

    Raises:
        InvalidInputError: The list of games makes no sense. Nothing has changed.
        StorageError: The games could not be saved.
    """
    counts = Counter[str]()
    with open_games(folder / JOURNAL_FILE) as ours:
        missing = set(ours.not_contained(_sent(backup, counts)))
        known = defaultdict[int, list[int]](list)  # games that may go on, by how they begin
        for number, game in ours.played_games():
            if not game.finished:
                known[_opening(game)].append(number)
    without_a_number: set[int] = set()  # They come last, so as to take nobody's number.
    for lines, may_renumber in ((missing, False), (without_a_number, True)):
        wanted = (game for line, game in _sent(backup, Counter()) if line in lines)
        playable = _playable(wanted, counts)
        while lines and (batch := _batch_of(playable)):
            with _transaction(folder) as db:
                games = GameFile(db, folder / JOURNAL_FILE)
                for game in batch:
                    if _add(game, games, db, known[_opening(game)], may_renumber):
                        counts["added"] += 1
                    else:
                        without_a_number.add(-game.touched)
    with _transaction(folder) as db:
        _put_in_order(db)
    return counts


def _sent(backup: BackupZip, counts: Counter[str]) -> Iterator[tuple[int, StoredGame]]:
    """Each game after its line's number. Its `touched` is minus that, which marks it as new."""
    seen = set()
    with backup.open(GAMES) as file:
        for place, line in enumerate(iter(lambda: file.readline(LONGEST_GAME), b""), 1):
            if place > MOST_GAMES:
                raise damaged(GAMES)
            if len(line) == LONGEST_GAME or line.count(b"\\n") > MOST_STEPS:
                while line and not line.endswith(b"\n"):
                    line = file.readline(PIECE)
                counts["unreadable"] += 1
                continue
            try:
                game = msgspec.json.decode(line, type=StoredGame)
            except (ValueError, RecursionError) as error:
                raise damaged(GAMES) from error
            if game.step_count < 1 or not game.records.endswith("\n"):
                raise damaged(GAMES)
            if (identity := hash((game.number, game.records))) not in seen:
                seen.add(identity)
                number = game.number if 0 < game.number <= MOST_GAMES else 1
                yield place, replace(game, number=number, touched=-place)


def _opening(game: StoredGame) -> int:
    return hash(tuple(game.lines[:2]))


def _playable(games: Iterable[StoredGame], counts: Counter[str]) -> Iterator[StoredGame]:
    """Those that make sense, with the summary that their own moves give."""
    for stored in games:
        start, *steps = stored.lines
        try:
            game = saved_format.restore(start, steps, f"Game {stored.number} of the backup")
            stored = replace(stored, scores=saved_format.encode(game.scores))
            stored.check()
        except StorageError:
            log.warning("A game is left out of the restore", exc_info=True)
            counts["unreadable"] += 1
            continue
        day = stored.day if _DAY.fullmatch(stored.day) else dates.now().date().isoformat()
        yield replace(stored, day=day, finished=game.turn is None)


@contextmanager
def _transaction(folder: Path) -> Iterator[sqlite3.Connection]:
    path = folder / JOURNAL_FILE
    with one_at_a_time, our_errors(path), closing(database.to_write(path)) as db, db:
        db.execute("BEGIN IMMEDIATE")
        yield db


def _add(
    game: StoredGame, games: GameFile, db: sqlite3.Connection, alike: list[int], may_renumber: bool
) -> bool:
    """Lengthen the game that this one goes on from, or add it. False if its number is taken."""
    in_play = db.execute("SELECT id FROM games WHERE touched > 0 ORDER BY touched DESC").fetchone()
    for number in (game.number, *alike):
        ours = games.game(number)
        if ours and number == game.number and ours.contains(game):
            return True  # The backup had it twice, at different lengths.
        if ours and (number,) != in_play and ours.step_count and game.contains(ours):
            write_game(replace(game, number=number), db, steps_present=ours.step_count)
            return True
    is_free = not db.execute("SELECT 1 FROM games WHERE id = ?", (game.number,)).fetchone()
    if is_free or may_renumber:
        write_game(game, db, keeps_its_number=is_free)
    return is_free or may_renumber


def _put_in_order(db: sqlite3.Connection) -> None:
    """Put the new games among the others by their times. The game in play stays the last played.

    Each game that moves counts as played again, so the next backup on the card takes it in.
    """
    rows = db.execute("SELECT id, day, touched FROM games ORDER BY touched").fetchall()
    new = [row for row in rows if row[2] < 0]
    old = rows[len(new) :]
    in_order = [*heapq.merge(new, old[:-1], key=lambda row: row[1]), *old[-1:]]
    highest = old[-1][2] if old else 0
    moved = enumerate(dropwhile(lambda row: row[2] >= 0, in_order), highest + 1)
    db.executemany("UPDATE games SET touched = ? WHERE id = ?", [(at, row[0]) for at, row in moved])
