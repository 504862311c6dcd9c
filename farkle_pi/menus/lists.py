"""A menu is a list of choices. This file has the list, and what the four buttons do in it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from farkle_pi.errors import IllegalMoveError
from farkle_pi.events import Button, Intent
from farkle_pi.view.screens import Listing

# Something to do, a function that makes the next menu, or None to close the menus.
Action: TypeAlias = "Intent | Callable[[], Menu] | None"


@dataclass(frozen=True)
class Choice:
    """One line of a menu."""

    label: str
    action: Action = None


@dataclass(frozen=True)
class Menu:
    """A list of choices, of which the one at `index` is highlighted."""

    title: str
    choices: tuple[Choice, ...]
    index: int = 0
    report: bool = False  # The list is only to be read.


def menu_of(title: str, actions: Mapping[str, Action], index: int = 0) -> Menu:
    """A menu with one choice for each label in `actions`."""
    return Menu(title, tuple(Choice(label, action) for label, action in actions.items()), index)


class MenuStack:
    """The menus that are open. The last one is in front, and UNDO goes back to the one before."""

    def __init__(self) -> None:
        self.menus: tuple[Menu, ...] = ()

    @property
    def is_open(self) -> bool:
        """Whether any menu is open."""
        return bool(self.menus)

    @property
    def screen(self) -> Listing | None:
        """The menu in front as a screen, if one is open."""
        if not self.menus:
            return None
        menu = self.menus[-1]
        labels = tuple(choice.label for choice in menu.choices)
        return Listing(menu.title, labels, menu.index, report=menu.report)

    def open(self, menu: Menu) -> None:
        """Put a menu in front."""
        self.menus = (*self.menus, menu)

    def close(self) -> None:
        """Close every menu."""
        self.menus = ()

    def press(self, button: Button) -> Intent | None:
        """NEXT and BANK move, ROLL chooses and UNDO goes back. Returns what was chosen, if any."""
        *behind, menu = self.menus
        if button is Button.ROLL:
            return self.choose(menu.index)
        if button is Button.UNDO:
            self.menus = tuple(behind)
            return None
        move = 1 if button is Button.NEXT else -1
        index = (menu.index + move) % len(menu.choices)
        self.menus = (*behind, replace(menu, index=index))
        return None

    def choose(self, index: int) -> Intent | None:
        """Open the choice's menu, or else close the menus and return the choice's intent.

        Raises:
            IllegalMoveError: The menu in front has no such choice.
        """
        choices = self.menus[-1].choices
        if not 0 <= index < len(choices):
            raise IllegalMoveError("There is no such choice")
        action = choices[index].action
        if callable(action):
            self.open(action())
            return None
        self.close()
        return action
