"""The ways in which a failing card spoils a data folder, each at a random place."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random

from farkle_pi.store.backups import backups_in
from farkle_pi.store.database import JOURNAL_FILE
from farkle_pi.store.game_in_play import copies_in
from farkle_pi.store.settings_store import SETTINGS_FILE

LOG_FILE = f"{JOURNAL_FILE}-wal"
Fault = Callable[[Path, Random], None]


def spoil(path: Path, rng: Random) -> None:
    """Cut a file short, flip one bit, or fill a sector or a page with zeros, ones or noise."""
    if not path.exists() or not path.stat().st_size:
        return
    content = bytearray(path.read_bytes())
    place = rng.randrange(len(content))
    size = rng.choice((512, 4096))
    start = place - place % size
    length = min(size, len(content) - start)
    match rng.choice(("cut", "flip", "zeros", "ones", "noise")):
        case "cut":
            del content[place:]
        case "flip":
            content[place] ^= 1 << rng.randrange(8)
        case "zeros":
            content[start : start + length] = bytes(length)
        case "ones":
            content[start : start + length] = b"\xff" * length
        case "noise":
            content[start : start + length] = rng.randbytes(length)
    path.write_bytes(content)


def _log(folder: Path, rng: Random) -> None:
    spoil(folder / LOG_FILE, rng)


def _empty_database(folder: Path, _: Random) -> None:
    (folder / JOURNAL_FILE).write_bytes(b"")


def _database(folder: Path, rng: Random) -> None:
    spoil(folder / JOURNAL_FILE, rng)


def _backup(folder: Path, rng: Random) -> None:
    for path in backups_in(folder)[:1]:
        spoil(path, rng)


def _game_in_play(folder: Path, rng: Random) -> None:
    spoil(rng.choice(copies_in(folder)), rng)


def _database_and_backup(folder: Path, rng: Random) -> None:
    rng.choice((_log, _empty_database, _database))(folder, rng)
    _backup(folder, rng)


def _settings(folder: Path, rng: Random) -> None:
    content = (folder / SETTINGS_FILE).read_bytes()
    zeroed, cut = bytes(len(content)), content[: rng.randrange(len(content) + 1)]
    (folder / SETTINGS_FILE).write_bytes(rng.choice((zeroed, cut)))


def _read_only_start(folder: Path, _: Random) -> None:
    """The trial has mounts of its own, so it needs Linux but not root."""
    trial = [sys.executable, "-m", "tests.store.read_only_start", str(folder)]
    subprocess.run(["unshare", "--map-root-user", "--mount", *trial], check=True)


FAULTS: dict[str, Fault] = {
    "Damaged log": _log,
    "Database of 0 bytes": _empty_database,
    "Damaged database": _database,
    "Damaged newest backup": _backup,
    "Damaged copy of a recent game": _game_in_play,
    "Database or log, and newest backup": _database_and_backup,
    "Settings zeroed or cut off": _settings,
    "Start on a read-only card": _read_only_start,
}
