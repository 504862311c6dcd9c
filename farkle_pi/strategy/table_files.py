"""Solved tables on disk. A file is named for what its rules say, not for what they are called."""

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
SEAL = sha256().digest_size


@lru_cache(maxsize=16)
def file_name(rules: Rules) -> str:
    # Keys at their defaults are left out, so that a new key spoils no table.
    said = {
        field.name: getattr(rules, field.name)
        for field in msgspec.structs.fields(rules)
        if field.name != "name" and getattr(rules, field.name) != field.default
    }
    return f"{sha256(msgspec.json.encode([FORMAT, sorted(said.items())])).hexdigest()[:20]}.table"


def _seal(rules: Rules, body: bytes) -> bytes:
    return sha256(file_name(rules).encode() + body).digest()


def packed(solution: Solution) -> bytes:
    """A checksum, and then NumPy's own format."""
    body = BytesIO()
    np.savez(body, wins=solution.wins, chases=solution.chases, beyond=solution.beyond)
    return _seal(solution.rules, body.getvalue()) + body.getvalue()


def _read(rules: Rules, path: Path) -> Solution | None:
    try:
        content = path.read_bytes()
    except OSError:
        return None
    if content[:SEAL] != _seal(rules, content[SEAL:]):
        return None
    with np.load(BytesIO(content[SEAL:])) as arrays:
        return Solution(rules, arrays["wins"], arrays["chases"], int(arrays["beyond"]))


def place_for(rules: Rules, data_folder: Path) -> Path:
    return data_folder / SOLVED_FOLDER / file_name(rules)


def find(rules: Rules, data_folder: Path | None) -> tuple[Path, Solution] | None:
    """A damaged table counts as missing."""
    for folder in filter(None, (SHIPPED, data_folder and data_folder / SOLVED_FOLDER)):
        if solution := _read(rules, path := folder / file_name(rules)):
            return path, solution
    return None
