"""How quickly the history answers with 5,000 games: `python -m benchmarks.history`."""

import json
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median_low
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from farkle_pi.box.hardware import Hardware
from farkle_pi.settings.settings import Settings
from tools.saved_games import store_copies, whole_game
from tools.served import served

GAMES = 5000
FIRST_PAGE_WITHIN = 0.3  # seconds
REPEATS = 9
FIRST_PAGE = "limit=20"


def _seconds_for(address: str, route: str) -> tuple[float, float]:
    """By the clock, and in this process's CPU time, which other programs do not disturb."""
    with closing(HTTPConnection(urlsplit(address).netloc)) as connection:
        began = time.perf_counter()
        began_on_cpu = time.process_time()
        connection.request("GET", f"/api/{route}")
        reply = json.load(connection.getresponse())
        took = (time.perf_counter() - began, time.process_time() - began_on_cpu)
    if "players" in reply:
        assert reply["players"][0]["games"] == GAMES, "the records miss some games"
    return took


def main() -> None:
    """Print the table of timings, and fail if the first page is too slow."""
    game = whole_game(["Ann", "Bob"])
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        store_copies(folder, game, GAMES)
        hardware = Hardware.of_this_machine("none", Settings(), folder)
        with served(folder, hardware=hardware) as (_, address):
            _seconds_for(address, "state")  # The server loads for its first visitor.
            unread = _seconds_for(address, f"history?{FIRST_PAGE}&records=false")
            reading_all = _seconds_for(address, f"history?{FIRST_PAGE}")
        with served(folder, hardware=hardware) as (_, address):
            _seconds_for(address, "state")
            restarted = _seconds_for(address, f"history?{FIRST_PAGE}")
            queries = (FIRST_PAGE, f"{FIRST_PAGE}&player=bob&before=100", "")
            usual, search, default = (
                median_low(_seconds_for(address, f"history?{query}") for _ in range(REPEATS))
                for query in queries
            )
    print(f"| With {GAMES:,} games of {game.move_number} moves | Seconds | CPU seconds |")
    print("|---|--:|--:|")
    for name, (seconds, on_cpu) in (
        ("The first 20 games, before any has been read", unread),
        ("The records, the one time that every game must be read", reading_all),
        ("The first 20 games and the records, just after a restart", restarted),
        ("The same, later", usual),
        ("A search, far down the list, and the records", search),
        ("500 games and the records", default),
    ):
        print(f"| {name} | {seconds:.2f} | {on_cpu:.2f} |")
    if max(seconds for seconds, _ in (unread, restarted, usual)) > FIRST_PAGE_WITHIN:
        raise SystemExit(f"The first page took more than {FIRST_PAGE_WITHIN} s")


if __name__ == "__main__":
    main()
