"""Makes text sayable: each script gets its own voice, and numbers are said as at a table."""

import re
import unicodedata
from itertools import groupby
from xml.sax.saxutils import escape

from farkle_pi.support.language import ENGLISH

# espeak-ng's voice for each script, by the first word of its letters' Unicode names. Hebrew and
# Thai are left out, since espeak-ng gets their vowels wrong.
_VOICES = {
    "ARABIC": "ar",
    "ARMENIAN": "hy",
    "BENGALI": "bn",
    "CJK": "cmn-latn-pinyin",
    "CYRILLIC": "ru",
    "DEVANAGARI": "hi",
    "GEORGIAN": "ka",
    "GREEK": "el",
    "HANGUL": "ko",
    "HIRAGANA": "ja",
    "KATAKANA": "ja",
    "TAMIL": "ta",
}
_FIRST_SPELT_OUT = "\u1e00"  # espeak-ng spells a Latin word with a letter from here on.
_UNITS = ("", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen")
_UNDER_TWENTY = (*_UNITS, *_TEENS, "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_WORDS_IN_CAPITALS = re.compile(r"\b[A-ZÀ-Ý]{4,}\b")


def _script_of(character: str) -> str | None:
    if unicodedata.category(character)[0] not in "LM":
        return None
    return re.split("[ -]", unicodedata.name(character, ""))[0]


def can_say(name: str) -> bool:
    """Whether there is a voice for the name. None reads Japanese in Chinese characters."""
    scripts = {_script_of(character) for character in name} - {None, "LATIN", "COMBINING"}
    voices = {_VOICES.get(str(script)) for script in scripts - {"VARIATION"}}
    return None not in voices and not {"ja", _VOICES["CJK"]} <= voices


def as_ssml(text: str, language: str) -> str:
    """The text as espeak-ng's input, in which a name is never markup or [[phonemes]]."""
    letters = (
        unicodedata.normalize("NFD", letter)[0]
        if letter >= _FIRST_SPELT_OUT and _script_of(letter) == "LATIN"
        else letter
        for letter in text.replace("[", " ")
    )
    runs = groupby(letters, lambda letter: _VOICES.get(str(_script_of(letter)), language))
    return "".join(f'<voice name="{voice}">{escape("".join(run))}</voice>' for voice, run in runs)


def as_spoken(text: str, language: str) -> str:
    """The text as a person would say it. The voice would spell out a word in capitals."""
    text = _WORDS_IN_CAPITALS.sub(lambda word: word[0].capitalize(), text)
    if language == ENGLISH:
        text = re.sub(r"\b([1-6])r\b", r"red \1", text)
        text = re.sub(r"\b([1-6])s\b", lambda face: _in_plural(int(face[1])), text)
        text = re.sub(r"\b(\d[1-9])([05])0\b", _in_hundreds, text)
    # In German, "350. oma" would be the 350th.
    return re.sub(r"(?<=[.!?] )\w|^\w", lambda first: first[0].upper(), text)


def _in_plural(face: int) -> str:
    return "sixes" if face == 6 else f"{_UNITS[face]}s"


def _in_hundreds(number: re.Match[str]) -> str:
    """1500 as "fifteen hundred", which takes half the time."""
    tens, units = divmod(int(number[1]), 10)
    hundreds = _UNDER_TWENTY[int(number[1])] if tens < 2 else f"{_TENS[tens - 2]}-{_UNITS[units]}"
    return f"{hundreds} {'fifty' if number[2] == '5' else 'hundred'}"
