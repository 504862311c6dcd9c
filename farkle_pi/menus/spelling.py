"""Spelling a name on four buttons: first a group of letters, and then a letter of the group.

The letters are always in the order of the alphabet. The highlight starts on the likeliest one.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

from farkle_pi.menus.first_names import FIRST_NAMES
from farkle_pi.menus.lists import Choice, Effect, Menu
from farkle_pi.support.names import LONGEST_NAME
from farkle_pi.support.words import _

GROUPS = ("abcd", "efgh", "ijklm", "nopqr", "stuvwxyz")
START, END = "^", "$"  # They stand before and after each name's letters.
LETTERS_LOOKED_BACK = 3
LETTERS_BEFORE_A_SUGGESTION = 2


@cache
def _followers() -> dict[str, Counter[str]]:
    """For each short run of letters in the first names, how often each letter follows it."""
    followers: dict[str, Counter[str]] = {}
    for name in FIRST_NAMES:
        marked = f"{START}{name.lower()}{END}"
        for place in range(1, len(marked)):
            for start in range(max(0, place - LETTERS_LOOKED_BACK), place + 1):
                followers.setdefault(marked[start:place], Counter())[marked[place]] += 1
    return followers


def _chance(letters: str, spelt: str) -> float:
    """How likely one of the letters is to come next, in no unit. Longer runs count for more."""
    marked = f"{START}{spelt.lower()}"
    chance = 0.0
    for length in range(min(len(marked), LETTERS_LOOKED_BACK) + 1):
        followers = _followers().get(marked[len(marked) - length :], Counter())
        share = sum(followers[letter] for letter in letters) / (followers.total() + 1)
        chance += share * 3**length
    return chance


@dataclass(frozen=True)
class Spelling:
    """A name that is being spelt.

    Args:
        send: Says what to do with the name.
        remembered: Names to suggest before the common ones.
    """

    send: Callable[[str], Effect]
    remembered: Sequence[str] = ()

    def menu(self, spelt: str = "") -> Menu:
        """The list of groups, after the letters so far. UNDO in it takes back a letter."""
        groups = GROUPS if len(spelt) < LONGEST_NAME else ()
        choices = [
            Choice(" ".join(group.upper()), partial(self._letters, spelt, group))
            for group in groups
        ]
        chances = [_chance(group, spelt) for group in groups]
        if spelt:
            choices.append(Choice(_("Done: {name}", name=spelt), self.send(spelt)))
            chances.append(_chance(END, spelt))
        suggestion = self._suggestion(spelt)
        if suggestion:
            choices.append(Choice(_("Done: {name}", name=suggestion), self.send(suggestion)))
        title = _("Name: {spelt}_", spelt=spelt) if spelt else _("Which has the first letter?")
        return Menu(title, tuple(choices), chances.index(max(chances)))

    def _letters(self, spelt: str, group: str) -> Menu:
        choices = tuple(
            Choice(letter.upper(), partial(self.menu, f"{spelt}{letter}".capitalize()))
            for letter in group
        )
        chances = [_chance(letter, spelt) for letter in group]
        return Menu(
            _("Name: {spelt}_", spelt=spelt), choices, chances.index(max(chances)), passing=True
        )

    def _suggestion(self, spelt: str) -> str | None:
        if len(spelt) < LETTERS_BEFORE_A_SUGGESTION:
            return None
        names = (*self.remembered, *FIRST_NAMES)
        return next((name for name in names if name.startswith(spelt) and name != spelt), None)
