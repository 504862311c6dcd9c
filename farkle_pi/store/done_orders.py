"""Remembers which orders have been carried out, so that one that is sent again is not."""

import logging
from pathlib import Path

from farkle_pi.store import saved_format
from farkle_pi.store.game_files import open_games
from farkle_pi.support.errors import StorageError

ORDERS_REMEMBERED = 5000
GAMES_SEARCHED = 20  # An order is sent again within moments, so only the last games can have it.

log = logging.getLogger(__name__)


class DoneOrders:
    """The ids of recent orders: those of this run, and those in the last games of a database."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._of_this_run: dict[str, None] = {}
        self._saved: set[str] | None = None

    def add(self, order_id: str) -> None:
        """Note that an order has been carried out."""
        self._of_this_run[order_id] = None
        if len(self._of_this_run) > ORDERS_REMEMBERED:
            del self._of_this_run[next(iter(self._of_this_run))]

    def __contains__(self, order_id: str) -> bool:
        if self._saved is None and self._path:
            try:
                self._saved = _saved_in(self._path)
            except StorageError:
                log.warning("The orders of earlier runs cannot be read", exc_info=True)
        return order_id in self._of_this_run or order_id in (self._saved or ())


def _saved_in(path: Path) -> set[str]:
    with open_games(path) as games:
        latest = filter(None, map(games.game, games.rows_by_use(most=GAMES_SEARCHED)))
        records = [record for game in latest for record in game.lines if '"orders":' in record]
    return {order_id for record in records for order_id in saved_format.orders_in(record, path)}
