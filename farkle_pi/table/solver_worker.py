"""Runs `farkle-pi solve` in a process of its own, and follows its progress."""

import json
import logging
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from threading import Thread

from farkle_pi.game.rules import Rules
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.priority import lower_priority
from farkle_pi.support.words import _

MEMORY_KEPT_FOR_PLAY = 60_000_000  # bytes
MOST_MINUTES = 120  # Play goes on meanwhile, and a Pi is slow, so it may take an evening.

log = logging.getLogger(__name__)


class SolverWorker:
    """Solves one rule set at a time. `tell` is given a sentence on how it ended."""

    def __init__(
        self, folder: Path, write_rules: Callable[[Rules, Path], None], tell: Callable[[str], None]
    ) -> None:
        self._write_rules = write_rules
        self._folder = folder
        self._tell = tell
        self._process: subprocess.Popen[str] | None = None
        self.progress: float | None = None  # From 0 to 1, while the solver runs.

    def start(self, rules: Rules) -> None:
        """Start the solver, and return at once.

        Raises:
            IllegalMoveError: These rules cannot be solved now. The message says why.
        """
        from farkle_pi.strategy import table_files

        self._check_possible(rules)
        rules_file = table_files.place_for(rules, self._folder).with_name("wanted.toml")
        self._write_rules(rules, rules_file)
        options = ["--json", "--rules", str(rules_file), "--data-dir", str(self._folder)]
        options += ["--max-minutes", str(MOST_MINUTES)]
        try:
            process = subprocess.Popen(
                [sys.executable, "-m", "farkle_pi", "solve", *options],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            )
        except OSError as error:
            log.warning("The solver did not start", exc_info=True)
            raise IllegalMoveError(
                _("The solver cannot start: {cause}", cause=error.strerror)
            ) from error
        self._process = process
        lower_priority(process.pid)
        self.progress = 0
        Thread(target=self._follow, args=(process,), name="solver", daemon=True).start()

    def stop(self) -> None:
        """End the solver, if it is running."""
        if self._process:
            self._process.kill()

    def _check_possible(self, rules: Rules) -> None:
        from farkle_pi.strategy import solver, solver_cost, table_files

        if self.progress is not None:
            raise IllegalMoveError(
                _("Still working it out: {progress:.0%}", progress=self.progress)
            )
        obstacle = solver.obstacle(rules)
        if obstacle:
            raise IllegalMoveError(_("Hints stay estimates: {obstacle}", obstacle=obstacle))
        if table_files.find(rules, self._folder):
            raise IllegalMoveError(_("Hints are exact already"))
        needed = solver_cost.memory_needed(rules) + MEMORY_KEPT_FOR_PLAY
        free = solver_cost.free_memory()
        if free is not None and free < needed:
            raise IllegalMoveError(
                _(
                    "Solving needs {needed} MB, and {free} are free",
                    needed=needed // 10**6,
                    free=free // 10**6,
                )
            )

    def _follow(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdout and process.stderr
        with process:
            for line in process.stdout:
                self.progress = json.loads(line).get("progress", 1)
            errors = process.stderr.read().strip()
        self.progress = None
        if not process.returncode:
            self._tell(_("Hints are now exact"))
            return
        log.warning("The solver ended with status %d\n%s", process.returncode, errors)
        last_error = errors.rpartition("\n")[2]
        self._tell(
            _("Hints stay estimates: {obstacle}", obstacle=last_error or _("it was stopped"))
        )
