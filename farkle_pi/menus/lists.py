"""The one kind of list behind every menu, fix and entry."""

from collections.abc import Callable, Mapping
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
    report: bool = False  # it is only to be read


Pages: TypeAlias = tuple[Page, ...]  # those open, the one in front last


def page_of(title: str, actions: Mapping[str, Action], index: int = 0) -> Page:
    return Page(title, tuple(Choice(label, action) for label, action in actions.items()), index)


def press(pages: Pages, button: Button) -> tuple[Pages, Intent | None]:
    *behind, page = pages
    if button is Button.UNDO:
        return tuple(behind), None
    if button is not Button.ROLL:
        index = (page.index + (1 if button is Button.NEXT else -1)) % len(page.choices)
        return (*behind, replace(page, index=index)), None
    return choose(pages, page.index)


def choose(pages: Pages, index: int) -> tuple[Pages, Intent | None]:
    action = pages[-1].choices[index].action
    return ((*pages, action()), None) if callable(action) else ((), action)
