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
class Menu:
    title: str
    choices: tuple[Choice, ...]
    index: int = 0
    report: bool = False  # it is only to be read


Menus: TypeAlias = tuple[Menu, ...]  # those open, the one in front last


def menu_of(title: str, actions: Mapping[str, Action], index: int = 0) -> Menu:
    return Menu(title, tuple(Choice(label, action) for label, action in actions.items()), index)


def press(menus: Menus, button: Button) -> tuple[Menus, Intent | None]:
    *behind, menu = menus
    if button is Button.UNDO:
        return tuple(behind), None
    if button is not Button.ROLL:
        index = (menu.index + (1 if button is Button.NEXT else -1)) % len(menu.choices)
        return (*behind, replace(menu, index=index)), None
    return choose(menus, menu.index)


def choose(menus: Menus, index: int) -> tuple[Menus, Intent | None]:
    action = menus[-1].choices[index].action
    return ((*menus, action()), None) if callable(action) else ((), action)
