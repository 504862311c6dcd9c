"""Runs `farkle-pi solve` in a process of its own, and follows its progress."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread

from farkle_pi.errors import IllegalMoveError
from farkle_pi.game.rules import Rules
from farkle_pi.store.saved_rules import write_rules

ELBOW_ROOM = 60_000_000  # bytes that must stay free for play


def free_memory() -> int | None:
    """Where the system says."""
    with suppress(OSError, IndexError):
        return 1024 * int(
            Path("/proc/meminfo").read_text().partition("MemAvailable:")[2].split()[0]
        )
    return None


class SolverWorker:
    def __init__(self, folder: Path, tell: Callable[[str], None]) -> None:
        self._folder, self._tell = folder, tell
        self._child: subprocess.Popen[str] | None = None
        self.progress: float | None = None

    def start(self, rules: Rules) -> None:
        from farkle_pi.strategy import solver, table_files

        if self.progress is not None:
            raise IllegalMoveError(f"Still solving: {self.progress:.0%}")
        if obstacle := solver.obstacle(rules):
            raise IllegalMoveError(f"Hints stay estimates: {obstacle}")
        if table_files.find(rules, self._folder):
            raise IllegalMoveError("These rules are solved already")
        needed, free = solver.memory_needed(rules) + ELBOW_ROOM, free_memory()
        if free is not None and free < needed:
            raise IllegalMoveError(
                f"Solving needs {needed // 10**6} MB, and {free // 10**6} are free"
            )
        write_rules(
            rules, file := table_files.place_for(rules, self._folder).with_name("wanted.toml")
        )
        options = ["--json", "--rules", str(file), "--data-dir", str(self._folder)]
        try:
            self._child = child = subprocess.Popen(
                [sys.executable, "-m", "farkle_pi", "solve", *options],
                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
            )  # fmt: skip
        except OSError as error:
            raise IllegalMoveError(f"The solver cannot start: {error.strerror}") from error
        with suppress(AttributeError, OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, 15)  # the camera comes first
        self.progress = 0
        Thread(target=self._follow, args=(child,), name="solver", daemon=True).start()

    def _follow(self, child: "subprocess.Popen[str]") -> None:
        assert child.stdout and child.stderr
        with child:
            for line in child.stdout:
                self.progress = json.loads(line).get("progress", 1)
            complaint = child.stderr.read().strip().rpartition("\n")[2]
        self.progress = None
        self._tell(
            f"Not solved: {complaint or 'it was stopped'}"
            if child.returncode
            else "The rules are solved"
        )

    def stop(self) -> None:
        if self._child:
            self._child.kill()
