"""Text that players see. It is written in English, and translated only where it is shown.

`_` and `plural` mark a sentence for the catalogues, and give a `Words`. That is the English
string, which is what logs, commands and saved files get. A `Language` says it in another.
"""

from collections.abc import Iterable, Mapping
from typing import Self


class Words(str):
    """An English sentence that remembers how it was made.

    Joining or formatting it gives a plain string, which cannot be translated. So make it a value
    in another sentence, or use `listed` or `joined`.
    """

    template: str
    plural: str | None  # With a plural, the value `count` chooses the form.
    context: str | None
    values: Mapping[str, object]

    def __new__(
        cls,
        template: str,
        values: Mapping[str, object],
        plural: str | None = None,
        context: str | None = None,
    ) -> Self:
        form = plural if plural and values["count"] != 1 else template
        words = super().__new__(cls, form.format_map(values))
        words.template, words.plural, words.context, words.values = (
            template,
            plural,
            context,
            values,
        )
        return words

    def __str__(self) -> str:
        return self  # An error's message then stays translatable.

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.template, self.values, self.plural, self.context)


class Series(str):
    """Several things in a row. With a `separator` they are simply joined, as sentences are."""

    items: tuple[object, ...]
    separator: str | None
    either: bool

    def __new__(
        cls, items: Iterable[object], separator: str | None = None, either: bool = False
    ) -> Self:
        items = tuple(items)
        parts = [str(item) for item in items]
        if separator is None and len(parts) > 1:
            english = f"{', '.join(parts[:-1])} {'or' if either else 'and'} {parts[-1]}"
        else:
            english = (separator or "").join(parts)
        series = super().__new__(cls, english)
        series.items, series.separator, series.either = items, separator, either
        return series

    def __str__(self) -> str:
        return self

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.items, self.separator, self.either)


def _(template: str, /, **values: object) -> str:
    """A whole sentence or label, with a `{name}` for each value.

    `{points:,}` and `{risk:.0%}` are written as the language writes numbers.
    """
    return Words(template, values)


def plural(one: str, many: str, count: int, /, **values: object) -> str:
    """A sentence whose form depends on `{count}`."""
    return Words(one, {**values, "count": count}, many)


def meaning(context: str, template: str, /, **values: object) -> str:
    """Like `_`, for English that has several meanings, or that must fit a small place."""
    return Words(template, values, context=context)


def listed(items: Iterable[object], either: bool = False) -> str:
    """Such as "Ann, Bob and Cy", or with `either` "3, 4 or 5"."""
    return Series(items, either=either)


def joined(separator: str, items: Iterable[object]) -> str:
    """Whole sentences or labels, one after another. Empty ones are left out."""
    return Series((item for item in items if item != ""), separator)


def english(text: str) -> str:
    """The text as a plain string, to be stored."""
    return str.__str__(text)
