"""Moves a backup from one `play` to another: `python -m benchmarks.backup_zip [GAMES]`.

The figures are those of the two processes, as Linux counts them.
"""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from farkle_pi.store.status import read_status, runtime_folder
from tests.promises.outside import playing
from tools.saved_games import store_copies, whole_game


def _costs(folder: Path) -> tuple[float, int]:
    """The seconds of processor time that a folder's `play` has used, and its most memory in MB."""
    while not (status := read_status(runtime_folder(folder))):
        time.sleep(0.1)
    process = Path("/proc", str(status.pid))
    ticks = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
    memory = (process / "status").read_text().partition("VmHWM:")[2].split()[0]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), int(memory) // 1000


def _costs_when_idle(folder: Path) -> tuple[float, int]:
    """A start checks every game in the background, which is not to be counted."""
    while True:
        before = _costs(folder)
        time.sleep(3)
        if _costs(folder)[0] - before[0] < 0.1:
            return _costs(folder)


def _report(what: str, folder: Path, before: tuple[float, int]) -> None:
    seconds, memory = _costs(folder)
    print(f"| {what} | {seconds - before[0]:.1f} s | {before[1]} to {memory} MB |")


def main(games: int = 5000) -> None:
    """Print the table of results."""
    with TemporaryDirectory() as scratch:
        old, new = Path(scratch, "old"), Path(scratch, "new")
        game = whole_game(["Ann", "Bob"])
        store_copies(old, game, games)
        print(f"| {games:,} games of {game.move_number} moves | Processor | Most memory |")
        print("|---|--:|--:|")
        with playing(old, "--camera", "none") as page:
            before = _costs_when_idle(old)
            backup = page.client.get("backup.zip", timeout=None).raise_for_status().content
            _report(f"Download, of {len(backup) / 1e6:.1f} MB", old, before)
        with playing(new, "--camera", "none") as page, ThreadPoolExecutor() as pool:
            before, waits = _costs_when_idle(new), []
            restore = pool.submit(page.client.post, "restore", content=backup, timeout=None)
            while not restore.done():
                began = time.perf_counter()
                page.order("adjust", name="P1", points=1)
                waits.append(time.perf_counter() - began)
                time.sleep(0.5)
            assert restore.result().json()["games"] == games
            _report(
                f"Restore, with {len(waits)} orders, the slowest {max(waits):.2f} s", new, before
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
