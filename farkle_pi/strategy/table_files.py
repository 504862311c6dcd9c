"""Solved tables on disk. A file is named for what its rules say, not for what they are called."""

import logging
from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import msgspec
import numpy as np

from farkle_pi.game.rules import Rules
from farkle_pi.strategy.solution import Solution

SHIPPED = Path(__file__).with_name("tables")
SOLVED_FOLDER = "solved"  # in the data folder
FORMAT = 1  # a change to the scoring or the solver needs a new one
CHECKSUM_BYTES = sha256().digest_size

log = logging.getLogger(__name__)


@lru_cache(maxsize=16)
def file_name(rules: Rules) -> str:
    """The name of the file that holds the table for these rules."""
    # Keys at their defaults are left out, so that a new key spoils no table.
    values = {
        field.name: getattr(rules, field.name)
        for field in msgspec.structs.fields(rules)
        if field.name != "name" and getattr(rules, field.name) != field.default
    }
    return f"{sha256(msgspec.json.encode([FORMAT, sorted(values.items())])).hexdigest()[:20]}.table"


def _checksum(rules: Rules, body: bytes) -> bytes:
    return sha256(file_name(rules).encode() + body).digest()


def packed(solution: Solution) -> bytes:
    """A table as the bytes of its file: a checksum, and then NumPy's own format."""
    body = BytesIO()
    np.savez(body, wins=solution.wins, chases=solution.chases, beyond=solution.beyond)
    return _checksum(solution.rules, body.getvalue()) + body.getvalue()


def _read(rules: Rules, path: Path) -> Solution | None:
    try:
        content = path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError:
        log.debug("The solved table %s cannot be read", path, exc_info=True)
        return None
    if content[:CHECKSUM_BYTES] != _checksum(rules, content[CHECKSUM_BYTES:]):
        log.debug("The solved table %s is damaged", path)  # This repeats at every hint.
        return None
    with np.load(BytesIO(content[CHECKSUM_BYTES:])) as arrays:
        return Solution(rules, arrays["wins"], arrays["chases"], int(arrays["beyond"]))


def place_for(rules: Rules, data_folder: Path) -> Path:
    """Where in the data folder the table for these rules belongs."""
    return data_folder / SOLVED_FOLDER / file_name(rules)


def find(rules: Rules, data_folder: Path | None) -> tuple[Path, Solution] | None:
    """The shipped or solved table for these rules, and its file. A damaged one is passed over."""
    paths = [SHIPPED / file_name(rules)]
    if data_folder:
        paths.append(place_for(rules, data_folder))
    for path in paths:
        solution = _read(rules, path)
        if solution:
            return path, solution
    return None
