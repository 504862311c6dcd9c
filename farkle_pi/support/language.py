"""Says `Words` in a language. Each language is one gettext catalogue in `locales/`."""

import ctypes
import gettext
import locale
import os
import re
import sys
from collections.abc import Iterable
from datetime import date
from functools import cache
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import Any, cast

from farkle_pi.support.words import Series, Words, english

LOCALES = Path(__file__).parents[1] / "locales"
ENGLISH = "en"
PLAYER = "player"  # The context of the names that the box itself gives, such as Red.


def codes() -> list[str]:
    """The code of each language, such as "de"."""
    return [ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po"))]


@cache
def own_names() -> dict[str, str]:
    """Each language's name for itself, by its code."""
    from babel import Locale

    return {code: str(Locale.parse(code).language_name).capitalize() for code in codes()}


def first_known(locales: Iterable[str]) -> str | None:
    """The first language that we have, among locales such as "de_AT.UTF-8" or "fr-CH;q=0.9"."""
    known = codes()
    spoken = (re.split("[-_.;@]", name.strip().lower())[0] for name in locales)
    return next((code for code in spoken if code in known), None)


@cache
def system_language() -> str | None:
    """The code of the computer's own language, if it is one that we have."""
    named = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, named), "")
    if sys.platform == "win32" and not chosen:
        chosen = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return first_known(chosen.split(":"))


class Language(Formatter):
    """One language. Get it from `language`. Babel is loaded only for those that are not English."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.catalogue = gettext.NullTranslations() if code == ENGLISH else _catalogue(code)

    def say(self, text: str) -> str:
        """The text in this language. A plain string, such as a name, stays as it is."""
        if self.code == ENGLISH:
            return english(text)
        if isinstance(text, Words):
            return self.vformat(self._template(text), (), text.values)
        if isinstance(text, Series):
            return self._series(text)
        return self.catalogue.pgettext(PLAYER, text)

    def day_and_month(self, day: date) -> str:
        """Such as "Samstag Januar"."""
        if self.code == ENGLISH:
            return f"{day:%A %B}"
        from babel.dates import format_date

        return str(format_date(day, "EEEE MMMM", locale=self.code))

    def format_field(self, value: Any, format_spec: str) -> str:
        """One value of a sentence."""
        from babel import dates, numbers

        if isinstance(value, str):
            return self.say(value)
        if isinstance(value, date):
            return str(dates.format_date(value, "long", locale=self.code))
        if format_spec == ",":
            return _widely_spaced(numbers.format_decimal(value, locale=self.code))
        if format_spec == ".0%":
            return _widely_spaced(numbers.format_percent(value, locale=self.code))
        return format(value, format_spec)

    def _template(self, words: Words) -> str:
        if words.plural:
            return self.catalogue.ngettext(
                words.template, words.plural, cast(int, words.values["count"])
            )
        if words.context:
            return self.catalogue.pgettext(words.context, words.template)
        return self.catalogue.gettext(words.template)

    def _series(self, series: Series) -> str:
        from babel.lists import format_list

        parts = [self.format_field(item, "") for item in series.items]
        if series.separator is not None:
            return series.separator.join(parts)
        return format_list(parts, "or" if series.either else "standard", locale=self.code)


@cache
def language(code: str = ENGLISH) -> Language:
    """The language with one of the `codes`."""
    return Language(code)


def _widely_spaced(number: str) -> str:
    """The panels' font has no narrow space."""
    return number.replace("\N{NARROW NO-BREAK SPACE}", "\N{NO-BREAK SPACE}")


def _catalogue(code: str) -> gettext.GNUTranslations:
    """Compiled here, so that a language needs no file but its `.po`."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with (LOCALES / f"{code}.po").open("rb") as file:
        write_mo(compiled, read_po(file, locale=code))
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))


IN_ENGLISH = language()
