"""Reads the moves that stand in many saved games, several times faster than loading each game."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator

from farkle_pi.game.moves import Played
from farkle_pi.store import database, saved_format
from farkle_pi.store.archive import Archive
from farkle_pi.store.saved_format import Start, Step
from farkle_pi.support.errors import DamageError

# As bytes, so that one garbled game does not fail the query.
_RECORDS = """SELECT CAST(start AS BLOB), (
        SELECT CAST('[' || coalesce(group_concat(step), '') || ']' AS BLOB)
        FROM (SELECT step FROM steps WHERE game = ?1 ORDER BY id)
    ) FROM games WHERE id = ?1"""

log = logging.getLogger(__name__)


def standing_moves(
    archive: Archive, ids: Iterable[int]
) -> Iterator[tuple[int, tuple[Start, list[Played]] | None]]:
    """Each game's number, with its start and the moves not undone, or with None if it is damaged.

    A game is checked for sense in full only if its last move is in doubt.

    Raises:
        StorageError: The saved games cannot be read at all.
    """
    with archive.reading() as db:
        for game_id in ids if db else ():
            assert db
            try:
                yield game_id, _read(db, game_id)
            except DamageError:
                log.info("Game %d cannot be read", game_id, exc_info=True)
                yield game_id, None


def _read(db: sqlite3.Connection, game_id: int) -> tuple[Start, list[Played]]:
    name = f"Game {game_id}"
    first, steps = db.execute(_RECORDS, (game_id,)).fetchone() or (b"", b"")
    start = saved_format.decode(first, Start, name)
    standing: list[Played] = []
    for step in saved_format.decode(steps, list[Step], name):
        if step.back:
            if not 0 < step.back <= len(standing):
                raise DamageError(f"{name} is damaged: it takes back a move that was never made")
            del standing[-step.back :]
        standing += step.moves
    last_alone = saved_format.encode(Step(moves=tuple(standing[-1:])))
    try:
        saved_format.restore(first, [last_alone], name)
    except DamageError:  # It may make sense only after the others, as a correction does.
        database.load(db, game_id, name)
    return start, standing
