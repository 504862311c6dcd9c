"""What a check finds."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "failed"
    SKIPPED = "does not apply"


class Result(NamedTuple):
    check: str
    verdict: Verdict
    found: str
    advice: str = ""


def ok(check: str, found: str) -> Result:
    return Result(check, Verdict.OK, found)


def warning(check: str, found: str, advice: str) -> Result:
    return Result(check, Verdict.WARNING, found, advice)


def failed(check: str, found: str, advice: str) -> Result:
    return Result(check, Verdict.FAILED, found, advice)


def skipped(check: str, why: str, advice: str = "") -> Result:
    return Result(check, Verdict.SKIPPED, why, advice)
