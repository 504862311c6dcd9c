"""Splits a line of a script into its step, its names and its comment.

Every pattern here takes time in proportion to the line, however the line is made.
"""

import json
import re

from farkle_pi.support.errors import InvalidInputError

_STRAIGHT_QUOTED = r'"(?:[^"\\]|\\.)*"'
_CURLY_QUOTED = r'[“”„][^“”„"]*[“”"]|"[^“”„"]*”|«[^«»]*»'  # as phones and word processors type
# The closing mark is also the apostrophe, so it closes only where a name can end.
_OPENING, _CLOSING = "\N{LEFT SINGLE QUOTATION MARK}", "\N{RIGHT SINGLE QUOTATION MARK}"
_SINGLE_CURLY_QUOTED = rf"{_OPENING}[^{_OPENING}]*?{_CLOSING}(?![^\s,;\]])"
_QUOTED = f"(?:{_STRAIGHT_QUOTED}|{_CURLY_QUOTED}|{_SINGLE_CURLY_QUOTED})"
_QUOTED_OR_HASH = re.compile(rf"(?<![^\s,;=\[]){_QUOTED}|(?<!\S)#")
_COMMAS = ",;\uff0c\uff1b\u3001\uff64\u060c\u061b"  # as Chinese, Japanese and Arabic type them too
_NAME_IN_A_LIST = re.compile(
    rf'{_QUOTED}(?= *(?:[{_COMMAS}\t"“„«]|$))|[^{_COMMAS}\s][^{_COMMAS}\t]*'
)
_KEY_AND_VALUE = re.compile(rf"(\w+)\s*=\s*({_QUOTED}|[^;]+)[;\s]*")
_STEP_WITH_NAMES = re.compile(
    r"\s*(players|add|make|remove|rename|seat|adjust|give|away|back|expect\s+(score|turn|winner))\s",
    re.I,
)
_STEP_THAT_ENDS_IN_A_NUMBER = re.compile(r"\s*(seat|adjust|expect\s+score)\s", re.I)
_NUMBER_OF_A_NAME = re.compile(r"#\d+\b")
_WHOLE_NUMBER = re.compile(r"[-+]?\d[\d,_]*")
_HASH_WORD_IN_A_LIST = re.compile(r"#(\w+| \d+)\s*[,;]")


def without_comment(line: str) -> str:
    """The line up to its comment.

    A `#` starts a comment unless it is in quotes, within a word, or numbers a name, as in
    `Player #1`.

    Raises:
        InvalidInputError: A `#` could as well be part of a name.
    """
    has_names = _STEP_WITH_NAMES.match(line)
    for found in _QUOTED_OR_HASH.finditer(line):
        if found[0] != "#":
            continue
        if has_names and _numbers_a_name(line, found.start()):
            continue
        if has_names and _HASH_WORD_IN_A_LIST.match(line, found.start()):
            raise InvalidInputError(
                "# could be part of a name here: put the name in quotes, "
                "or the comment on a line of its own"
            )
        return line[: found.start()]
    return line


def _numbers_a_name(line: str, hash_at: int) -> bool:
    """Whether this `#` is as in `Player #1`, and not as in `adjust Ann 50 #1` or `#1st turn`."""
    if not _NUMBER_OF_A_NAME.match(line, hash_at):
        return False
    if not _STEP_THAT_ENDS_IN_A_NUMBER.match(line):
        return True
    last_word = line[:hash_at].rsplit(maxsplit=1)[-1]
    return not _WHOLE_NUMBER.fullmatch(last_word)


def first_word(words: str) -> tuple[str, str]:
    """The first word in lower case, and the rest. Either may be empty."""
    first, rest, *_ = [*words.strip().split(maxsplit=1), "", ""]
    return first.lower(), rest


def quoted(value: object) -> str:
    """A name or a rule's value, as `unquoted` and `values_in` read it."""
    return json.dumps(value, ensure_ascii=False)


def unquoted(words: str) -> str:
    """A name or a path, which may be in quotes.

    Raises:
        InvalidInputError: There is none.
    """
    words = words.strip()
    if not words:
        raise InvalidInputError("a name is missing")
    if not re.fullmatch(_QUOTED, words):
        return words
    try:
        return str(json.loads(words))
    except ValueError:
        return words[1:-1]  # The quotes are curly, or the backslashes are those of a Windows path.


def names_in(words: str) -> list[str]:
    """The names in a list such as `Ann, "Bob, Jr"`. Commas, semicolons and tabs part them."""
    return [unquoted(name) for name in _NAME_IN_A_LIST.findall(words)]


def values_in(words: str) -> dict[str, object]:
    """The keys and values in `target = 5000; card_bonus = [100, 300]`.

    Raises:
        InvalidInputError: The words are not in that form.
    """
    values: dict[str, object] = {}
    rest = words.strip("; \t")
    while rest or not values:
        pair = _KEY_AND_VALUE.match(rest)
        if not pair:
            raise InvalidInputError("this step takes key = value, with ; before the next")
        values[pair[1].lower()] = _value(pair[2].strip())
        rest = rest[pair.end() :]
    return values


def _value(words: str) -> object:
    is_list = words.startswith("[") and words.endswith("]")
    return names_in(words[1:-1]) if is_list else unquoted(words)
