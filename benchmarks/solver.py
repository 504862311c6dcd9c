"""How quick the solver and the advice are, and how good the estimate is.

`python -m benchmarks.solver [solving|advising|estimating]...`, in processor time.
"""

import os
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random
from statistics import mean, median

from msgspec.structs import replace

from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.strategy import solver, solver_cost
from farkle_pi.strategy.advice import Adviser
from farkle_pi.strategy.choices import Choice
from farkle_pi.strategy.from_scores import suppose

CHANGES: tuple[dict[str, object], ...] = (
    {"target": 2500},
    {"target": 5000},
    {"target": 10_000},
    {"target": 2500, "add_to_sets": True},
    {"target": 1000, "single_five": 10},
)
POSITIONS = 500


def _solve(rules: Rules) -> tuple[solver_cost.Cost, float, float]:
    cost = solver_cost.cost_of(rules)
    start = time.process_time()
    solver.solve(rules)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    return cost, time.process_time() - start, megabytes


def solving() -> None:
    """The time and memory that solving takes, beside what `solve` estimates beforehand."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
    for changes in CHANGES:
        rules = Rules.load().changed(**changes)
        # Each has a process of its own, so that the peak is its own.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            cost, seconds, megabytes = process.submit(_solve, rules).result()
        keys = ", ".join(f"`{key} = {str(value).lower()}`" for key, value in changes.items())
        times = f"{seconds:.0f} s | {cost.seconds:.0f} s"
        print(f"| {keys} | {times} | {megabytes:.0f} MB | {cost.memory / 1e6:.0f} MB |", flush=True)


def _positions(rules: Rules, players: int) -> list[Game]:
    """Throws that score, at scores from all over the game."""
    rng, games = Random(0), list[Game]()
    while len(games) < POSITIONS:
        scores = [rng.randrange(rules.opening, rules.target, 50) for _ in range(players)]
        dice = tuple(sorted(rng.choices(range(1, 7), k=rng.randint(1, rules.dice))))
        if (game := suppose(rules, scores, rng.randrange(0, 1000, 50), dice)).legal_keeps:
            games.append(game)
    return games


def advising() -> None:
    """The time that one advice takes."""
    for preset, players in (("standard", 2), ("standard", 4), ("spicy", 4), ("twisted", 4)):
        adviser, times = Adviser(None), []
        for game in _positions(Rules.load(preset), players):
            start = time.process_time()
            adviser.advise(game)
            times.append(1000 * (time.process_time() - start))
        first, *rest = times
        took = f"{first:.0f} ms | {median(rest):.1f} ms | {max(rest):.1f} ms"
        print(f"| `{preset}` | {players} | {took} |")


def estimating() -> None:
    """The estimate against the solved table, for two players."""
    for preset in ("standard", "boxed", "minimal"):
        rules, errors, costs = Rules.load(preset), [], []
        # The same game in all but name, since there is no penalty to floor, but it has no table.
        twin, solved, unsolved = replace(rules, zero_floor=True), Adviser(None), Adviser(None)
        for game in _positions(rules, 2):
            truth, guess = solved.advise(game), unsolved.advise(Game(twin, game.position))
            assert guess.keep
            errors.append(abs(guess.win - truth.win))
            costs.append(truth.win - solved.weigh(game)[Choice(guess.keep, guess.action == "bank")])
        print(f"| `{preset}` | {mean(errors):.4f} | {max(errors):.3f} | {mean(costs):.5f} |")


if __name__ == "__main__":
    for part in (solving, advising, estimating):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            part()
