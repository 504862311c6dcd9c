"""Puts a folder's pictures in the order in which they were taken."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime
from itertools import groupby, pairwise
from pathlib import Path

from natsort import natsorted, ns

_COUNTER = re.compile(r"(.*?)(\d{3,9})")
WRAPS_WITHIN = 0.02  # of a counter's range: the most numbers that may be missing where it wraps


def in_order(paths: Iterable[Path], taken_at: Callable[[Path], datetime | None]) -> list[Path]:
    """By the time of taking. One with no time stays behind the one that its name follows."""
    by_name = natsorted(paths, alg=ns.PATH | ns.IGNORECASE)
    counted = [path for _, run in groupby(by_name, _series) for path in _unwrapped(list(run))]
    times = [taken_at(path) for path in counted]
    known = [time for time in times if time]
    if not known:
        return counted
    all_have_zones = all(time.tzinfo for time in known)
    latest, keys = known[0], {}
    for path, time in zip(counted, times, strict=True):
        latest = time or latest
        keys[path] = latest if all_have_zones else latest.replace(tzinfo=None)
    return sorted(counted, key=keys.__getitem__)


def _series(path: Path) -> tuple[str, int] | None:
    """What a counter follows in this name, and how many digits it has."""
    name = _COUNTER.fullmatch(path.stem)
    return (name[1].casefold(), len(name[2])) if name else None


def _unwrapped(run: list[Path]) -> list[Path]:
    """The names of one series, with IMG_9999 before IMG_0001."""
    series = _series(run[0])
    if not series:
        return run
    numbers, size = [int(path.stem[-series[1] :]) for path in run], 10 ** series[1]
    if numbers[0] + size - numbers[-1] <= WRAPS_WITHIN * size:
        for place, (one, following) in enumerate(pairwise(numbers), 1):
            if following - one > size / 2:
                return run[place:] + run[:place]
    return run
