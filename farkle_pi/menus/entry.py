"""Entering dice, points and numbers on four buttons."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial

from farkle_pi.events.action import Action
from farkle_pi.game.dice import Face, Faces, face_with, in_order, is_red, pips, spell
from farkle_pi.menus.lists import Choice, Effect, Menu
from farkle_pi.support.words import _
from farkle_pi.view.screens import ShownDie

SIDES = 6


@dataclass(frozen=True)
class DiceEntry:
    """A throw that is entered one die at a time.

    Each list starts at the face before. So six dice, lowest first, take 11 presses at most.

    Args:
        send: Makes the action for the whole throw.
        sizes: How many dice the throw may have.
        usual: How many it most likely has.
        red: Whether a face can be red.
        as_read: The dice that the camera read and that are still to be checked, if it is a fix.
        entered: The dice so far.
    """

    send: Callable[[Faces], Action]
    sizes: Collection[int]
    usual: int
    red: bool
    as_read: Faces = ()
    entered: Faces = ()

    def menu(self) -> Menu:
        """The list for the next die."""
        choices = [self._choice(face) for face in self._faces()]
        so_far = tuple(map(ShownDie.of, self.entered))
        if self.as_read:
            choices.append(Choice(_("No such die"), self._after(self.entered)))
        whole = self.entered + self.as_read
        if self.entered and len(whole) in self.sizes:
            done = Choice(
                _("Done"), self.send(in_order(whole)), dice=tuple(map(ShownDie.of, whole))
            )
            choices.insert(0 if len(self.entered) == self.usual else len(choices), done)
        return Menu(self._title(), tuple(choices), dice=so_far)

    def _title(self) -> str:
        number = len(self.entered) + 1
        if number > self.usual:
            return _("Is that all the dice?")
        if self.as_read:
            return _("What is die {number} of {all}?", number=number, all=self.usual)
        if self.usual == 1:
            return _("What does the die show?")
        if self.red:
            return _("Lowest die. Red? Hold ROLL")
        return (
            _("Next lowest die, {number} of {all}", number=number, all=self.usual)
            if self.entered
            else _("Start with the lowest die")
        )

    def _faces(self) -> list[Face]:
        """Every face, starting at the likeliest. Those of the other colour come last."""
        likeliest: Face = pips(self.entered[-1]) if self.entered else 1
        if self.as_read:
            likeliest = self.as_read[0]
        colours = [is_red(likeliest), not is_red(likeliest)] if self.red else [False]
        spots = [(pips(likeliest) - 1 + step) % SIDES + 1 for step in range(SIDES)]
        return [face_with(count, red) for red in colours for count in spots]

    def _choice(self, face: Face) -> Choice:
        dice = (*map(ShownDie.of, self.entered), ShownDie.of(face, kept=True))
        choice = Choice(spell((*self.entered, face)), self._after((*self.entered, face)), dice=dice)
        if not self.red:
            return choice
        return replace(choice, when_held=self._after((*self.entered, face_with(pips(face), True))))

    def _after(self, entered: Faces) -> Effect:
        if len(entered) == max(self.sizes):
            return self.send(in_order(entered))
        return replace(self, entered=entered, as_read=self.as_read[1:]).menu


@dataclass(frozen=True)
class PointsEntry:
    """Points that are added up in steps.

    Args:
        title: Gives the title for a total.
        send: Makes the action for the total.
        steps: What one press of ROLL can add.
        nothing: The last choice's label while the total is 0.
        others: Further choices, which come before the last.
    """

    title: Callable[[int], str]
    send: Callable[[int], Action]
    steps: tuple[int, ...]
    nothing: str = _("Done: 0")
    others: tuple[Choice, ...] = ()

    def menu(self, total: int = 0, index: int = 0) -> Menu:
        """The list at this total, with the step that was last used highlighted."""
        steps = (
            Choice(f"{step:+}", partial(self.menu, total + step, place))
            for place, step in enumerate(self.steps)
        )
        done = Choice(_("Done: {total}", total=total) if total else self.nothing, self.send(total))
        return Menu(self.title(total), (*steps, *self.others, done), index)


def number_menu(title: str, send: Callable[[int], Effect], most: int, digits: str = "") -> Menu:
    """Any number up to `most`, entered digit by digit. `digits` are those entered so far."""
    longer = [f"{digits}{digit}" for digit in range(10) if digits != "0"]
    choices = [
        Choice(f"{number}_", partial(number_menu, title, send, most, number))
        for number in longer
        if int(number) <= most
    ]
    if digits:
        choices.append(Choice(_("Done: {total}", total=digits), send(int(digits))))
    return Menu(_("{title}: {text}", title=title, text=digits or _("first digit")), tuple(choices))
