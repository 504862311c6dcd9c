"""What a player or a rule set may be called, and when two names are the same."""

import unicodedata

from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.printable import printable
from farkle_pi.support.words import _

LONGEST_NAME = 40

# Unicode's categories: formatting marks such as joiners, marks that sit on a letter, and spaces.
_FORMATTING = "Cf"
_INVISIBLE_ALONE = (_FORMATTING, "Mn", "Me", "Zs")
_HALF_A_CHARACTER = "Cs"  # what is left of bytes that were not text
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"  # Hangul's fillers, and the empty Braille cell


def tidy_name(name: str) -> str:
    """The name with single spaces, and with its accents in one standard form."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def comparable(name: str) -> str:
    """The same text for names that differ only in case, apostrophes or invisible marks."""
    seen = "".join(letter for letter in name if unicodedata.category(letter) != _FORMATTING)
    return tidy_name(seen).casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


def checked_name(name: str) -> str:
    """The name, tidied. Any script, punctuation or emoji is allowed.

    Raises:
        InvalidInputError: It is empty, too long or invisible, or would act on a terminal.
    """
    name = tidy_name(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise InvalidInputError(
            _(
                "A name has 1 to {longest_name} characters, not {count}",
                longest_name=LONGEST_NAME,
                count=len(name),
            )
        )
    if printable(name) != name or _HALF_A_CHARACTER in map(unicodedata.category, name):
        raise InvalidInputError(
            _("The name {name} has a character that cannot be shown", name=repr(name))
        )
    if not any(map(_is_visible, name)):
        raise InvalidInputError(
            _("The name {name} has no character that can be seen", name=repr(name))
        )
    return name


def _is_visible(letter: str) -> bool:
    return unicodedata.category(letter) not in _INVISIBLE_ALONE and letter not in _BLANK_LETTERS
