"""The one kind of list behind every menu, fix and entry."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

from farkle_pi.events import Button, Intent

Action: TypeAlias = "Intent | Callable[[], Page] | None"


@dataclass(frozen=True)
class Choice:
    label: str
    action: Action = None  # something to do, a page to open, or just the way out


@dataclass(frozen=True)
class Page:
    title: str
    choices: tuple[Choice, ...]
    index: int = 0


Pages: TypeAlias = tuple[Page, ...]  # those open, the one in front last


def press(pages: Pages, button: Button) -> tuple[Pages, Intent | None]:
    *behind, page = pages
    if button is Button.UNDO:
        return tuple(behind), None
    if button is not Button.ROLL:
        index = (page.index + (1 if button is Button.NEXT else -1)) % len(page.choices)
        return (*behind, replace(page, index=index)), None
    action = page.choices[page.index].action
    return ((*pages, action()), None) if callable(action) else ((), action)
