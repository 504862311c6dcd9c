"""What solving will cost in time and memory, worked out before it starts."""

import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from farkle_pi.game.rules import Rules
from farkle_pi.strategy import solver
from farkle_pi.strategy.solution import exact_turn
from farkle_pi.strategy.turn import Turn
from farkle_pi.support.errors import InvalidInputError

MOST_BYTES = 1_000_000_000
PROGRAM_BYTES = 60_000_000  # Python, NumPy and the command
MEMINFO = Path("/proc/meminfo")
TRIAL_SECONDS = 0.1
TRIAL_LEVELS = 64
TRIAL_CELLS = 300  # cases times the levels that are worked out together


class Cost(NamedTuple):
    """What it takes to solve one rule set on this machine."""

    seconds: float
    memory: int  # bytes

    def __str__(self) -> str:
        return f"about {duration(self.seconds)} and {self.memory // 10**6:,} MB of memory"


def duration(seconds: float) -> str:
    """A time in round words, such as "40 seconds" or "3 minutes"."""
    if seconds < 100:
        return f"{max(round(seconds), 2)} seconds"
    minutes = round(seconds / 60)
    return f"{minutes} minutes" if minutes < 120 else f"{round(minutes / 60):,} hours"


def free_memory() -> int | None:
    """The bytes of memory that are available, or None where the system does not say."""
    lines = MEMINFO.read_text().splitlines() if MEMINFO.exists() else []
    for line in lines:
        if line.startswith("MemAvailable:"):
            return 1024 * int(line.split()[1])
    return None


def memory_needed(rules: Rules) -> int:
    """The bytes that a process needs to solve these rules.

    Raises:
        InvalidInputError: The rules cannot be solved at all.
    """
    solver.require_solvable(rules)
    turn = exact_turn(rules)

    def numbers_held(job: solver.Job) -> int:
        rows = len(turn.totals(job.levels))
        return job.cases * (rows * (2 * turn.handfuls + 10) + turn.lowest_keep * turn.ways)

    tables = 3 * turn.level(rules.target) ** 2
    return PROGRAM_BYTES + 8 * (tables + max(map(numbers_held, solver.jobs(rules))))


def _seconds_a_level(turn: Turn, cases: int) -> float:
    """Time a short piece of the real work, in processor time, which other programs do not sway."""
    levels = max(TRIAL_LEVELS, 2 * turn.lowest_keep)
    banked = np.full((len(turn.totals(levels)), 1, cases), 0.5)
    start = time.thread_time()
    trials = 0
    while time.thread_time() - start < TRIAL_SECONDS:
        turn.play(levels, banked, 0.5, 1)
        trials += 1
    return (time.thread_time() - start) / (trials * levels)


def cost_of(rules: Rules) -> Cost:
    """Estimate the cost, which takes under a second.

    Raises:
        InvalidInputError: The rules cannot be solved at all.
    """
    memory = memory_needed(rules)
    turn = exact_turn(rules)
    jobs = solver.jobs(rules)
    levels = sum(job.times * job.levels for job in jobs)
    usual_cases = sum(job.times * job.levels * job.cases for job in jobs) / levels
    tried_cases = max(round(min(usual_cases, TRIAL_CELLS / turn.lowest_keep)), 1)
    seconds = levels * _seconds_a_level(turn, tried_cases) * max(usual_cases / tried_cases, 1)
    return Cost(seconds, memory)


def require_affordable(rules: Rules, cost: Cost, most_minutes: float) -> None:
    """Refuse a cost that is past a limit.

    Raises:
        InvalidInputError: It is. The message gives the cost and the limit.
    """
    most_bytes = min(MOST_BYTES, free_memory() or MOST_BYTES)
    refusal = f"solving {rules.name} would take {cost}"
    if cost.memory > most_bytes:
        raise InvalidInputError(f"{refusal}, and {most_bytes // 10**6:,} MB is the most")
    if cost.seconds > 60 * most_minutes:
        raise InvalidInputError(
            f"{refusal}, and the limit is {most_minutes:g} minutes. "
            "Lower the target, or raise --max-minutes"
        )
