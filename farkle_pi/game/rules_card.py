"""The rules card: a rule set in words, with dice to picture each way to score."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec import Struct

from farkle_pi.game.combinations import scoring_combinations, times_and_plus
from farkle_pi.game.contradictions import idle_keys
from farkle_pi.game.patterns import WIN, Pips, Worth, dice_of, expanded
from farkle_pi.game.rules import Rules
from farkle_pi.support.schema import about

_NUMBERS = {1: "a", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
_ENDINGS = {
    "none": "The first to {:,} wins.",
    "once": "At {:,}, everybody else gets one last turn.",
    "repeating": "At {:,}, the others get a last turn, and another if the leader is beaten.",
    "equal": "At {:,}, the round is finished, so that all have had as many turns.",
}
_AFTER_ROUNDS = {  # by whether points are bad, and whether there is just one round
    (False, False): "After {} rounds, the highest score wins.",
    (False, True): "After one round, the highest score wins.",
    (True, False): "After {} rounds, the lowest score wins.",
    (True, True): "After one round, the lowest score wins.",
}
_SWITCHES = (
    "add_to_sets",
    "prove_sets",
    "straight_try",
    "toxic_twos",
    "throw_hot_dice",
    "six_ones_win",
    "red_faces",
    "piggyback",
    "piggyback_hot_dice",
    "piggyback_needs_opening",
    "exact_target",
)
_NAMES_OF_PATTERNS = {
    "a a a b b": "A triple and a pair",
    "a a b b": "Two pairs",
    "a a b b c c": "Three pairs",
    "a a a b b b": "Two triples",
}
_PICTURED_FACES = (4, 3, 2, 6, 5, 1)  # Those that do not score alone come first.


class Row(Struct, frozen=True):
    """One way to score."""

    name: str
    worth: str
    dice: Pips = ()  # an example
    points: int = 0  # what the example scores, if the worth depends on the face


def label_of(value: object) -> str:
    """A key's value, for people."""
    if isinstance(value, bool):
        return "On" if value else "Off"
    if isinstance(value, Mapping):
        return ", ".join(f"{dice}: {worth}" for dice, worth in value.items()) or "None"
    if isinstance(value, tuple):
        return ", ".join(map(str, value)).capitalize() or "None"
    text = str(value)
    return (_from_triple_in_words(text) or text).capitalize()


def _from_triple_in_words(text: str) -> str | None:
    """A value such as "2T" or "T+1000" in words, or None for any other text."""
    form = times_and_plus(text)
    if not form:
        return None
    times, plus = form
    return f"the triple and {plus:,}" if plus else f"{times} times the triple"


def _in_words(worth: int | str) -> str:
    if isinstance(worth, int):
        return f"{worth:,}" if worth else "nothing"
    if worth == WIN:
        return "wins the game"
    return _from_triple_in_words(worth) or worth


def _usual_rows(rules: Rules) -> Iterator[tuple[str, str, int | str]]:
    """A name, a pattern and a worth for each combination that has a key of its own."""
    yield "A 1", "1", rules.single_one
    yield "A 5", "5", rules.single_five
    yield "Three 1s", "1 1 1", rules.three_ones
    if rules.triple:
        yield "Three of another face", "a a a", f"{rules.triple:,} times the face"
    yield "Four of a kind", "a a a a", rules.four_of_a_kind
    yield "Five of a kind", "a a a a a", rules.five_of_a_kind
    yield "Six of a kind", "a a a a a a", rules.six_of_a_kind
    yield "1 2 3 4 5", "1 2 3 4 5", rules.low_run
    yield "2 3 4 5 6", "2 3 4 5 6", rules.high_run
    yield "1 2 3 4 5 6", "1 2 3 4 5 6", rules.straight
    if rules.full_house:
        yield "A triple and a pair", "a a a b b", f"the triple and {rules.full_house:,}"
    yield "Three pairs", "a a b b c c", rules.three_pairs
    yield "Four of a kind and a pair", "a a a a b b", rules.four_and_a_pair
    yield "Two triples", "a a a b b b", rules.two_triples
    yield "Six dice with nothing else", "2 2 3 4 6 6", rules.six_of_nothing


def _name_of(pattern: str) -> str:
    """A pattern in words, such as "Four 1s" or "Three 6s and a pair"."""
    if pattern in _NAMES_OF_PATTERNS:
        return _NAMES_OF_PATTERNS[pattern]
    counts = Counter(pattern.split())
    if len(counts) > 2 and not any(map(str.isalpha, counts)):
        return pattern
    parts = []
    for mark, count in counts.most_common():
        if mark.isdigit():
            parts.append(f"a {mark}" if count == 1 else f"{_NUMBERS[count]} {mark}s")
        elif count <= 2:
            parts.append("another face" if count == 1 else "a pair")
        else:
            parts.append(f"{_NUMBERS[count]} of a kind")
    return " and ".join(parts).capitalize()


def _example(pattern: str, worth: Worth | None, own: Mapping[Pips, Worth]) -> Pips:
    """Dice of this pattern that have `worth` in the family's table, or are not in it for None."""

    def plainness(dice: Pips) -> int:
        return sum(map(_PICTURED_FACES.index, dice))

    fitting = (dice for dice in dice_of(pattern) if own.get(dice) == worth)
    return min(fitting, key=plainness, default=())


def rows(rules: Rules) -> Iterator[Row]:
    """Each way to score that exists. The family's own combinations come last."""
    if rules.cards:
        for held, bonus in enumerate(rules.card_bonus, 1):
            cards = "card" if held == 1 else "cards"
            yield Row(f"{held} Farkle {cards} held", f"+{bonus:,}")
        return
    own = expanded(rules.combinations)
    for name, pattern, usual in _usual_rows(rules):
        dice = _example(pattern, None, own)
        if usual and 0 < len(dice) <= rules.dice:
            points = 0 if isinstance(usual, int) else scoring_combinations(rules).get(dice, 0)
            yield Row(name, _in_words(usual), dice, points)
    for pattern, worth in sorted(rules.combinations.items(), key=lambda entry: len(entry[0])):
        yield Row(_name_of(pattern), _in_words(worth), _example(pattern, worth, own))


def combinations(rules: Rules) -> Iterator[tuple[str, str]]:
    """The name of each way to score, and what it is worth."""
    return ((row.name, row.worth) for row in rows(rules))


def conditions(rules: Rules) -> Iterator[str]:
    """A sentence for each rule of play, and then any notice about the rule set."""
    yield "Played with cards." if rules.cards else f"Played with {rules.dice} dice."
    if rules.opening:
        yield f"A first bank needs {rules.opening:,}."
    if rules.least_bank:
        yield f"Every bank needs {rules.least_bank:,}."
    floor = ", down to 0" if rules.zero_floor else ""
    if rules.third_farkle:
        yield f"A third farkle in a row costs {rules.third_farkle:,}{floor}."
    if rules.first_throw_farkle:
        yield f"A farkle on a turn's first throw costs {rules.first_throw_farkle:,}{floor}."
    if rules.last_die_tries > 1:
        yield f"A lone die may be thrown {rules.last_die_tries} times before it is a farkle."
    if rules.prove_straight:
        more = rules.prove_straight
        yield f"After a straight or three pairs, the turn must add {more:,} before a bank."
    for key in _SWITCHES:
        if getattr(rules, key) and key not in idle_keys(rules):
            yield f"{about(Rules)[key].title}."
    yield from _ending(rules)
    yield from (f"Notice: {notice}." for notice in rules.notices)


def _ending(rules: Rules) -> Iterator[str]:
    if rules.points_are_bad:
        yield f"Each bank goes where the determinator says: {', '.join(rules.determinator)}."
        yield f"A farkle gives its thrower {rules.farkle_gift:,}."
    if rules.rounds:
        yield _AFTER_ROUNDS[rules.points_are_bad, rules.rounds == 1].format(rules.rounds)
    elif rules.points_are_bad:
        yield f"Whoever reaches {rules.target:,} loses, and the lowest score wins."
    elif rules.exact_target and rules.last_round != "none":
        last_round = "equal" if rules.last_round == "equal" else "once"
        yield _ENDINGS[last_round].format(rules.target)
        yield "All who hit the target share the win."
    else:
        yield _ENDINGS[rules.last_round].format(rules.target)
