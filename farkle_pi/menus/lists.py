"""A menu is a list of choices. This file has the list, and what the four buttons do in it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from farkle_pi.events.action import Action
from farkle_pi.events.button import Button
from farkle_pi.game.game import Game
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _
from farkle_pi.view.screens import Listing, ShownDie


@dataclass(frozen=True)
class Task:
    """What a choice asks for, when the menus go on afterwards.

    Args:
        actions: What to do, in order. If the first is refused, the menus stay as they are.
        then: Makes the menus to open next, from the game as it then is. The last is in front.
            With None, they close.
    """

    actions: tuple[Action, ...]
    then: "Callable[[Game], Sequence[Menu]] | None" = None


# Something to do, a function that gives the next menu or a task, or None to close the menus.
Effect: TypeAlias = "Action | Task | Callable[[], Menu | Task] | None"


@dataclass(frozen=True)
class Choice:
    """One line of a menu."""

    label: str
    effect: Effect = None
    detail: str = ""  # the present value of what it changes
    dice: tuple[ShownDie, ...] = ()  # They are pictured while it is highlighted.
    when_held: Effect = None  # what holding ROLL does, if not the same as a press


@dataclass(frozen=True)
class Menu:
    """A list of choices, of which the one at `index` is highlighted."""

    title: str
    choices: tuple[Choice, ...]
    index: int = 0
    report: bool = False  # The list is only to be read.
    dice: tuple[ShownDie, ...] = ()  # what the title asks about
    passing: bool = False  # UNDO in the menu that it opens goes back past this one.


def menu_of(title: str, effects: Mapping[str, Effect], index: int = 0) -> Menu:
    """A menu with one choice for each label in `effects`."""
    return Menu(title, tuple(Choice(label, effect) for label, effect in effects.items()), index)


class MenuStack:
    """The menus that are open. The last one is in front, and UNDO goes back to the one before."""

    def __init__(self) -> None:
        self.menus: tuple[Menu, ...] = ()
        self._unasked: Menu | None = None

    @property
    def is_unasked(self) -> bool:
        """Whether the menu in front opened by itself, and nobody has touched it since."""
        return self.is_open and self.menus[-1] is self._unasked

    @property
    def has_a_use_for_holding_roll(self) -> bool:
        """Whether the highlighted choice does something else when ROLL is held."""
        return self.is_open and bool(self.menus[-1].choices[self.menus[-1].index].when_held)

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
        details = tuple(choice.detail for choice in menu.choices)
        return Listing(
            menu.title,
            tuple(choice.label for choice in menu.choices),
            menu.index,
            report=menu.report,
            dice=menu.choices[menu.index].dice or menu.dice,
            details=details if any(details) else (),
        )

    def open(self, menu: Menu) -> None:
        """Put a menu in front."""
        self.menus = (*self.menus, menu)

    def open_unasked(self, menus: Sequence[Menu]) -> None:
        """Have only these menus open, although no press asked for them. The last is in front."""
        self.menus = tuple(menus)
        self._unasked = menus[-1]

    def close(self) -> None:
        """Close every menu."""
        self.menus = ()

    def press(self, button: Button, held: bool = False) -> Action | Task | None:
        """NEXT and BANK move, ROLL chooses and UNDO goes back. Returns what was chosen, if any."""
        *behind, menu = self.menus
        if button is Button.ROLL:
            return self.choose(menu.index, held)
        if button is Button.UNDO:
            self.menus = tuple(behind)
            return None
        move = 1 if button is Button.NEXT else -1
        index = (menu.index + move) % len(menu.choices)
        self.menus = (*behind, replace(menu, index=index))
        return None

    def choose(self, index: int, held: bool = False) -> Action | Task | None:
        """Open the choice's menu, or else return what it asks for. An action closes the menus.

        Raises:
            FarkleError: The menu in front has no such choice, or the choice is not possible.
        """
        *behind, menu = self.menus
        if not 0 <= index < len(menu.choices):
            raise IllegalMoveError(_("There is no such choice"))
        choice = menu.choices[index]
        effect = choice.when_held if held and choice.when_held else choice.effect
        chosen = effect() if callable(effect) else effect
        if isinstance(chosen, Menu):
            self.menus = (*behind, chosen) if menu.passing else (*self.menus, chosen)
            return None
        if not isinstance(chosen, Task):
            self.close()
        return chosen
