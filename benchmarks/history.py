"""How quickly the history, a score sheet and a review come: `python -m benchmarks.history`."""

import json
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median_low
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from farkle_pi.box.hardware import Hardware
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.history.digests import CACHE_FILE
from farkle_pi.settings.settings import Settings
from tools.saved_games import store_copies, whole_game
from tools.served import served

GAMES = 5000
LONG_GAME = 2000  # moves, at least
ANY_REQUEST_WITHIN = 1.0  # seconds
SHEET_WITHIN = 0.1
MOST_GROWTH = 1.5  # of a review's time for each move, in a game four times as long
REPEATS = 5


class Took(NamedTuple):
    """By the clock, and in this process's CPU time, which other programs do not disturb."""

    seconds: float
    on_cpu: float


def _now() -> Took:
    return Took(time.perf_counter(), time.process_time())


def _since(began: Took) -> Took:
    return Took(*(now - then for now, then in zip(_now(), began, strict=True)))


def _get(address: str, route: str) -> tuple[Took, Any]:
    with closing(HTTPConnection(urlsplit(address).netloc)) as connection:
        began = _now()
        connection.request("GET", f"/api/{route}")
        response = connection.getresponse()
        body = response.read()
        took = _since(began)
    assert response.status == 200, body
    return took, json.loads(body)


@contextmanager
def _box(folder: Path) -> Iterator[str]:
    hardware = Hardware.of_this_machine("none", Settings(), folder)
    with served(folder, hardware=hardware) as (_, address):
        _get(address, "state")  # The server loads for its first visitor.
        yield address


def _many_games(folder: Path) -> Iterator[tuple[str, Took, float | None]]:
    store_copies(folder, whole_game(["Ann", "Bob"]), GAMES)
    assert not (folder / CACHE_FILE).exists()
    began = _now()
    with _box(folder) as address:
        yield "The start after an upgrade, which counts every game", _since(began), None
        took, reply = _get(address, "history")
        assert reply["players"][0]["games"] == GAMES, f"{reply['counting']} games are not counted"
        yield "The very first request: 500 games and the records", took, ANY_REQUEST_WITHIN
    began = _now()
    with _box(folder) as address:
        yield "A later start", _since(began), None
        for name, route in (
            ("20 games and the records, just after that", "history?limit=20"),
            ("A search for two names and a date", "history?limit=20&q=bob+ann+today"),
            ("A player's games, far down the list", "history?limit=20&player=bob&before=100"),
            ("The first review, which loads the strategy", "games/1/review"),
        ):
            yield name, _get(address, route)[0], ANY_REQUEST_WITHIN


def _game_of(moves: int) -> Game:
    """A finished game of three players that has at least so many moves."""
    games = (
        whole_game(["Ann", "Bob", "Cy"], rules=Rules.load().changed(target=target))
        for target in range(moves * 30, 10**6, moves * 2)
    )
    return next(game for game in games if game.move_number >= moves)


def _long_games(folder: Path) -> Iterator[tuple[str, Took, float | None]]:
    short, long = _game_of(LONG_GAME // 4), _game_of(LONG_GAME)
    for game in (short, long, whole_game(["Ann"])):  # The last is the game in play.
        store_copies(folder, game, 1)
    with _box(folder) as address:
        sheets = [_get(address, "games/2/sheet")[0] for _ in range(REPEATS)]
        yield f"The sheet of {long.move_number:,} moves, the first time", sheets[0], None
        yield "The same, as a rule", median_low(sheets), SHEET_WITHIN
        quick = _get(address, "games/1/review")[0]
        quick = _get(address, "games/1/review")[0]  # The strategy is loaded now.
        yield f"A review of {short.move_number:,} moves", quick, None
        in_line = quick.on_cpu * long.move_number / short.move_number
        slow = _get(address, "games/2/review")[0]
        yield f"A review of {long.move_number:,} moves", slow, in_line * MOST_GROWTH


def main() -> None:
    """Print the table of timings, and fail if any takes more CPU time than it may."""
    print(f"| With {GAMES:,} games, and then with long ones | Seconds | CPU seconds | At most |")
    print("|---|--:|--:|--:|")
    missed = []
    for timings in (_many_games, _long_games):
        with TemporaryDirectory() as scratch:
            for name, took, most in timings(Path(scratch)):
                limit = f"{most:.2f}" if most else ""
                print(f"| {name} | {took.seconds:.3f} | {took.on_cpu:.3f} | {limit} |", flush=True)
                if most and took.on_cpu > most:
                    missed.append(name)
    if missed:
        raise SystemExit(f"Too slow: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
