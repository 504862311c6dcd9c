"""The person at the bench test, who says what the doctor cannot tell: what was seen and heard."""

from collections.abc import Callable
from dataclasses import dataclass

from farkle_pi.doctor.results import Result, failed, ok, skipped


@dataclass(frozen=True)
class Builder:
    """Asks questions. `read` shows a prompt and returns a line, and raises EOFError at the end."""

    read: Callable[[str], str] = input

    def is_ready(self, request: str) -> bool:
        """Ask for something to be done, and wait for Enter. False if the step is to be skipped."""
        return self._answer(f"{request}, then press Enter (or s to skip): ") not in ("s", "skip")

    def judge(
        self, check: str, question: str, advice: str, again: Callable[[], object] | None = None
    ) -> Result:
        """Ask a question whose good answer is yes, and turn the answer into a result.

        Args:
            advice: What to check if the answer is no.
            again: Repeats the sound that the question is about.
        """
        choices = "y, n, r to repeat, or s to skip" if again else "y, n, or s to skip"
        while True:
            answer = self._answer(f"{question} ({choices}): ")
            if answer in ("y", "yes"):
                return ok(check, f"{question} Yes")
            if answer in ("n", "no"):
                return failed(check, f"{question} No", advice)
            if answer in ("s", "skip"):
                return skipped(check, "It was skipped")
            if again and answer in ("r", "repeat"):
                again()

    def _answer(self, prompt: str) -> str:
        try:
            return self.read(prompt).strip().lower()
        except EOFError:
            return "skip"
