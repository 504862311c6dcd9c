"""`farkle-pi solve`: works out exact advice for two players."""

import sys
import time
from typing import TYPE_CHECKING, Annotated

import typer

from farkle_pi.cli.options import DataDir, Json, RulesName, load_rules
from farkle_pi.cli.output import emit
from farkle_pi.game.rules import Rules
from farkle_pi.store.folders import data_folder, writing

if TYPE_CHECKING:
    from farkle_pi.strategy.solver_cost import Cost

MOST_MINUTES = 10
PERCENT_A_LINE = 10  # where standard error is a log, and not a terminal


class _Progress:
    """Shows how far the solver has come: as JSON, on one line of a terminal, or line by line."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._started = time.monotonic()
        self._shown = 0

    def start(self, rules: Rules, cost: "Cost") -> None:
        if self._as_json:
            emit({"progress": 0.0, "seconds": round(cost.seconds, 1), "bytes": cost.memory})
        else:
            print(f"Solving {rules.name} will take {cost}.", file=sys.stderr, flush=True)

    def show(self, share_done: float) -> None:
        from farkle_pi.strategy.solver_cost import duration

        percent = int(100 * share_done)
        on_a_terminal = sys.stderr.isatty()
        every = 1 if self._as_json or on_a_terminal else PERCENT_A_LINE
        if percent // every == self._shown // every:
            return
        self._shown = percent
        if self._as_json:
            emit({"progress": percent / 100})
            return
        left = (time.monotonic() - self._started) * (1 - share_done) / share_done
        line = f"Solving: {percent}%" + (f", about {duration(left)} left" if percent < 100 else "")
        ending = "\r" if on_a_terminal and percent < 100 else "\n"
        print(line.ljust(40) if on_a_terminal else line, end=ending, file=sys.stderr, flush=True)


def solve(
    rules: RulesName = "standard",
    most_minutes: Annotated[
        float,
        typer.Option("--max-minutes", metavar="N", min=0, help="Refuse rules that take longer."),
    ] = MOST_MINUTES,
    data_dir: DataDir = None,
    as_json: Json = False,
) -> None:
    """Work out exact advice for two players. Example: farkle-pi solve --rules house.toml"""
    from farkle_pi.strategy import solver, solver_cost, table_files

    rule_set = load_rules(rules, data_dir)
    folder = data_folder(data_dir)
    found = table_files.find(rule_set, folder)
    if found:
        path, solution = found
    else:
        cost = solver_cost.cost_of(rule_set)
        solver_cost.require_affordable(rule_set, cost, most_minutes)
        path = table_files.place_for(rule_set, folder)
        with writing(path) as draft:
            draft.touch()  # A folder that cannot be written to should fail before the long wait.
            progress = _Progress(as_json)
            progress.start(rule_set, cost)
            solution = solver.solve(rule_set, progress.show)
            draft.write_bytes(table_files.packed(solution))
    first = float(solution.wins[0, 0])
    if as_json:
        emit({"file": str(path), "solved": True, "first_player_wins": first})
    else:
        print(f"{rule_set.name} is solved: the first of two players wins {first:.2%} of games.")
        print(f"The table is {path}")
