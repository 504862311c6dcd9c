"""The scoring card: a rule set in words."""

from collections.abc import Iterator

from farkle_pi.game.rules import Rules
from farkle_pi.game.scoring import of_a_kind
from farkle_pi.schema import about

_MANY = {4: "Four", 5: "Five", 6: "Six"}
_ENDINGS = {
    "none": "The first to {:,} wins.",
    "once": "At {:,}, everybody else gets one last turn.",
    "repeating": "At {:,}, the others get a last turn, and another if the leader is beaten.",
}
_SWITCHES = ("toxic_twos", "throw_hot_dice", "six_ones_win", "red_faces", "piggyback")


def label_of(value: object) -> str:
    """A key's value, for people."""
    if isinstance(value, bool):
        return "On" if value else "Off"
    text = str(value)
    return (
        f"{text[:-1]} times the triple"
        if text[:-1].isdecimal() and text[-1] in "tT"
        else text.capitalize()
    )


def combinations(rules: Rules) -> Iterator[tuple[str, str]]:
    """Each way to score that exists, and what it is worth."""
    if rules.cards:
        for held, bonus in enumerate(rules.card_bonus, 1):
            yield f"{held} Farkle card{'s' * (held > 1)} held", f"+{bonus:,}"
        return
    rows: list[tuple[int, str, int | str]] = [
        (1, "A 1", rules.single_one),
        (1, "A 5", rules.single_five),
        (3, "Three 1s", rules.three_ones),
        (3, "Three of another face", "100 times the face"),
        *((count, f"{word} of a kind", _of_a_kind(rules, count)) for count, word in _MANY.items()),
        (5, "1 2 3 4 5", rules.low_run),
        (5, "2 3 4 5 6", rules.high_run),
        (6, "1 2 3 4 5 6", rules.straight),
        (5, "A triple and a pair", rules.full_house and f"the triple and {rules.full_house:,}"),
        (6, "Three pairs", rules.three_pairs),
        (6, "Four of a kind and a pair", rules.four_and_a_pair),
        (6, "Two triples", rules.two_triples),
        (6, "Six dice with nothing else", rules.six_of_nothing),
    ]
    for dice, name, worth in rows:
        if worth and dice <= rules.dice:
            yield name, worth if isinstance(worth, str) else f"{worth:,}"


def _of_a_kind(rules: Rules, count: int) -> int | str:
    twos, threes = (of_a_kind(rules, face, count) for face in (2, 3))
    return twos if twos == threes else f"{threes // 300} times the triple"


def conditions(rules: Rules) -> Iterator[str]:
    yield "Played with cards." if rules.cards else f"Played with {rules.dice} dice."
    if rules.opening:
        yield f"A first bank needs {rules.opening:,}."
    if rules.least_bank:
        yield f"Every bank needs {rules.least_bank:,}."
    if rules.third_farkle:
        floor = ", down to 0" * rules.zero_floor
        yield f"A third farkle in a row costs {rules.third_farkle:,}{floor}."
    yield from (f"{about(Rules)[key].title}." for key in _SWITCHES if getattr(rules, key))
    if not rules.points_are_bad:
        yield _ENDINGS[rules.last_round].format(rules.target)
        return
    yield f"Each bank goes where the determinator says: {', '.join(rules.determinator)}."
    yield f"A farkle gives its thrower {rules.farkle_gift:,}."
    yield f"Whoever reaches {rules.target:,} loses, and the lowest score wins."
