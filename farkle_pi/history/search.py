"""Finds games by the names, dates and numbers that somebody types."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import cache

from msgspec import Struct

from farkle_pi.support.language import IN_ENGLISH, Language
from farkle_pi.support.names import comparable
from farkle_pi.support.words import _

# Translators: the words that a search passes over, with spaces between them.
_FILLERS = _("and & game of on the v vs")
_STROKES = str.maketrans("øłđħ\N{LATIN SMALL LETTER DOTLESS I}", "oldhi")  # These have no accent.
_SHORTEST_PREFIX = 3  # letters of a month, a day of the week or the rules


class Findable(Struct, frozen=True, gc=False):
    """What a game can be found by."""

    id: int
    days: tuple[str, ...]  # Its evening, and its date if that is another.
    rules: str
    scores: dict[str, int]  # of everybody who took part


def _folded(text: str) -> str:
    """The text without case or accents, so that zoe finds Zoë."""
    letters = unicodedata.normalize("NFKD", comparable(text))
    return "".join(each for each in letters if not unicodedata.combining(each)).translate(_STROKES)


def _words(text: str) -> list[str]:
    text = re.sub(r"(?<=\d)[,.](?=\d{3}\b)", "", _folded(text))  # 10,150 is one number.
    return re.findall(r"[^\s,;、،]+", text)


def _figures(word: str) -> str:
    """One spelling for 02.01.2027 and 2/1/2027, and for 2nd and 2."""
    if not re.fullmatch(r"[\d./-]+(st|nd|rd|th)?", word):
        return word
    return "-".join(part.lstrip("0") or "0" for part in re.findall(r"\d+", word))


def _terms_of(day: str, tonight: date, speaks: Language) -> set[str]:
    """Every way to write a date, or a part of it. The day may come before the month or after."""
    try:
        when = date.fromisoformat(day)
    except ValueError:
        return {day}  # It was damaged, and is shown as it is.
    y, m, d = when.year, when.month, when.day
    terms = {f"{y}", f"{d}", f"{y}-{m}", f"{m}-{y}", f"{y}-{m}-{d}"}
    terms |= {*_words(f"{when:%A %B}"), *_words(speaks.day_and_month(when))}
    for year in ("", f"-{y}", f"-{y % 100}"):
        terms |= {f"{d}-{m}{year}", f"{m}-{d}{year}"}
    lately = {tonight: _("today tonight"), tonight - timedelta(1): _("yesterday")}.get(when, "")
    return terms | {*_words(lately), *_words(speaks.say(lately))}


def _has(word: str, terms: set[str]) -> bool:
    may_be_cut = len(word) >= _SHORTEST_PREFIX and word.isalpha()
    return word in terms or (may_be_cut and any(term.startswith(word) for term in terms))


class Search:
    """Searches some games.

    Args:
        person: Gives one key for all the names of a person.
        tonight: The date of this evening.
        speaks: Dates are found by their names in this language, as well as in English.
    """

    def __init__(
        self,
        games: Sequence[Findable],
        person: Callable[[str], str],
        tonight: date,
        speaks: Language = IN_ENGLISH,
    ):
        self._games = games
        self._person = person
        self._tonight = tonight
        self._speaks = speaks
        self._names = {name for game in games for name in game.scores}

    def played_by(self, player: str) -> list[int]:
        """The numbers of one player's games. If nobody has that name, it is part of a name."""
        key = self._person(player)
        whole = {name for name in self._names if self._person(name) == key}
        names = whole or self._called(_folded(player))
        return [game.id for game in self._games if not names.isdisjoint(game.scores)]

    def matching(self, text: str) -> list[int]:
        """The numbers of the games that every word fits. A game's own number puts it first."""
        words = _words(text)
        fillers = {*_words(_FILLERS), *_words(self._speaks.say(_FILLERS))}
        wanted = [word for word in words[:-1] if word not in fillers] + words[-1:]
        games = self._games
        for word in dict.fromkeys(wanted):
            games = self._fitting(word, games)
        found = [game.id for game in games]
        return sorted(found, key=lambda number: [str(number)] != wanted)

    def _called(self, word: str) -> set[str]:
        """All the names of the people who are called this, or else who have it in their name."""
        folded = {name: _folded(name) for name in self._names}
        names = [name for name in folded if word in (folded[name], *folded[name].split())]
        people = set(map(self._person, names or (name for name in folded if word in folded[name])))
        return {name for name in self._names if self._person(name) in people}

    def _fitting(self, word: str, games: Sequence[Findable]) -> list[Findable]:
        if re.fullmatch(r"#\d+", word):
            return [game for game in games if f"#{game.id}" == word]
        names, figures = self._called(word), _figures(word)
        is_day = cache(lambda day: _has(figures, _terms_of(day, self._tonight, self._speaks)))
        are_rules = cache(lambda rules: _has(word, set(_words(rules))))
        return [
            game
            for game in games
            if not names.isdisjoint(game.scores)
            or any(map(is_day, game.days))
            or are_rules(game.rules)
            or figures in map(str, (game.id, *game.scores.values()))
        ]
