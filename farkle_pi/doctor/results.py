"""The result of one of the doctor's checks."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    """How a check came out. The value is what the doctor prints."""

    OK = "ok"
    WARNING = "warning"
    FAILED = "failed"
    SKIPPED = "does not apply"


class Result(NamedTuple):
    """One line of the doctor's output. The fields are also the keys of its JSON."""

    check: str
    verdict: Verdict
    found: str
    advice: str = ""


def ok(check: str, found: str) -> Result:
    """A check that passed."""
    return Result(check, Verdict.OK, found)


def warning(check: str, found: str, advice: str) -> Result:
    """A check that found something worth mending, though the box can play."""
    return Result(check, Verdict.WARNING, found, advice)


def failed(check: str, found: str, advice: str) -> Result:
    """A check that failed. The doctor then exits with status 1."""
    return Result(check, Verdict.FAILED, found, advice)


def skipped(check: str, why: str, advice: str = "") -> Result:
    """A check that was not made."""
    return Result(check, Verdict.SKIPPED, why, advice)
