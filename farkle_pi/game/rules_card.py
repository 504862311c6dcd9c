"""The rules card: a rule set in words, with dice to picture each way to score."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from farkle_pi.game.combination_names import pattern_name
from farkle_pi.game.combinations import scoring_combinations, times_and_plus
from farkle_pi.game.contradictions import idle_keys
from farkle_pi.game.patterns import WIN, Pips, Worth, dice_of, expanded
from farkle_pi.game.rule_editing import LAST_ROUNDS, SENDING_NAMES, rule_key, with_labels
from farkle_pi.game.rules import Rules
from farkle_pi.support.words import _, joined, plural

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
_PICTURED_FACES = (4, 3, 2, 6, 5, 1)  # Those that do not score alone come first.


class Row(Struct, frozen=True):
    """One way to score."""

    key: str  # that changes it
    name: str
    worth: str
    dice: Pips = ()  # an example
    points: int = 0  # what the example scores, if the worth depends on the face


class Line(Struct, frozen=True):
    """One rule of play, and the keys that change it."""

    text: str
    keys: tuple[str, ...]


def label_of(value: object) -> str:
    """A key's value, for people."""
    if isinstance(value, bool):
        return _("On") if value else _("Off")
    if isinstance(value, Mapping):
        return ", ".join(f"{dice}: {worth}" for dice, worth in value.items()) or _("None")
    if isinstance(value, tuple):
        return joined(", ", map(label_of, value)) or _("None")
    text = str(value)
    return LAST_ROUNDS.get(text) or SENDING_NAMES.get(text) or _from_triple(text) or text


def _from_triple(text: str) -> str | None:
    """A value such as "2T" or "T+1000" in words, or None for any other text."""
    form = times_and_plus(text)
    if not form:
        return None
    times, plus = form
    if plus:
        return _("The triple and {points:,}", points=plus)
    return _("{times} times the triple", times=times)


def _in_words(worth: int | str) -> str:
    if isinstance(worth, int):
        return _("{points:,}", points=worth) if worth else _("Nothing")
    if worth == WIN:
        return _("Wins the game")
    return _from_triple(worth) or worth


def _usual_rows() -> Iterator[tuple[str, str, str]]:
    """The key, the name and the pattern of each combination that has a key of its own."""
    yield "single_one", _("A 1"), "1"
    yield "single_five", _("A 5"), "5"
    yield "three_ones", _("Three 1s"), "1 1 1"
    yield "triple", _("Three of another face"), "a a a"
    yield "four_of_a_kind", _("Four of a kind"), "a a a a"
    yield "five_of_a_kind", _("Five of a kind"), "a a a a a"
    yield "six_of_a_kind", _("Six of a kind"), "a a a a a a"
    yield "low_run", "1 2 3 4 5", "1 2 3 4 5"
    yield "high_run", "2 3 4 5 6", "2 3 4 5 6"
    yield "straight", "1 2 3 4 5 6", "1 2 3 4 5 6"
    yield "full_house", _("A triple and a pair"), "a a a b b"
    yield "three_pairs", _("Three pairs"), "a a b b c c"
    yield "four_and_a_pair", _("Four of a kind and a pair"), "a a a a b b"
    yield "two_triples", _("Two triples"), "a a a b b b"
    yield "six_of_nothing", _("Six dice with nothing else"), "2 2 3 4 6 6"


def _usual_worth(rules: Rules, key: str) -> int | str:
    value: int | str = getattr(rules, key)
    if value and key == "triple":
        return _("{points:,} times the face", points=value)
    return f"T+{value}" if value and key == "full_house" else value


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
            name = plural("{count} Farkle card held", "{count} Farkle cards held", held)
            yield Row("card_bonus", name, _("+{points:,}", points=bonus))
        return
    own = expanded(rules.combinations)
    for key, name, pattern in _usual_rows():
        dice, usual = _example(pattern, None, own), _usual_worth(rules, key)
        if usual and 0 < len(dice) <= rules.dice:
            points = 0 if isinstance(usual, int) else scoring_combinations(rules).get(dice, 0)
            yield Row(key, name, _in_words(usual), dice, points)
    for pattern, worth in sorted(rules.combinations.items(), key=lambda entry: len(entry[0])):
        example = _example(pattern, worth, own)
        yield Row("combinations", pattern_name(pattern), _in_words(worth), example)


def combinations(rules: Rules) -> Iterator[tuple[str, str]]:
    """The name of each way to score, and what it is worth."""
    return ((row.name, row.worth) for row in rows(rules))


def conditions(rules: Rules) -> Iterator[str]:
    """A sentence for each rule of play, and then any notice about the rule set."""
    return (line.text for line in lines(rules))


def lines(rules: Rules) -> Iterator[Line]:
    """The `conditions`, each with its keys."""
    if rules.cards:
        yield Line(_("Played with cards."), ("card_bonus",))
    else:
        yield Line(_("Played with {count} dice.", count=rules.dice), ("dice",))
    yield from _of_amounts(rules)
    if rules.last_die_tries > 1:
        tries = rules.last_die_tries
        text = _("A lone die may be thrown {count} times before it is a farkle.", count=tries)
        yield Line(text, ("last_die_tries",))
    idle = idle_keys(rules)
    for key in _SWITCHES:
        if getattr(rules, key) and key not in idle:
            yield Line(_("{sentence}.", sentence=rule_key(key).meaning), (key,))
    yield from _of_the_ending(rules)
    for key, notice in idle.items():
        yield Line(_("Notice: {notice}.", notice=with_labels(notice)), (key,))


def _of_amounts(rules: Rules) -> Iterator[Line]:
    if points := rules.opening:
        yield Line(_("A first bank needs {points:,}.", points=points), ("opening",))
    if points := rules.least_bank:
        yield Line(_("Every bank needs {points:,}.", points=points), ("least_bank",))
    if points := rules.third_farkle:
        text = _("A third farkle in a row costs {points:,}.", points=points)
        yield Line(text, ("third_farkle",))
    if points := rules.first_throw_farkle:
        text = _("A farkle on a turn's first throw costs {points:,}.", points=points)
        yield Line(text, ("first_throw_farkle",))
    if rules.zero_floor and (rules.third_farkle or rules.first_throw_farkle):
        yield Line(_("No farkle takes a score below zero."), ("zero_floor",))
    if points := rules.prove_straight:
        text = _(
            "After a straight or three pairs, the turn must add {points:,} before a bank.",
            points=points,
        )
        yield Line(text, ("prove_straight",))


def _of_the_ending(rules: Rules) -> Iterator[Line]:
    if rules.points_are_bad:
        faces = label_of(rules.determinator)
        text = _("Each bank goes where the determinator says: {faces}.", faces=faces)
        yield Line(text, ("determinator",))
        text = _("A farkle gives its thrower {points:,}.", points=rules.farkle_gift)
        yield Line(text, ("farkle_gift",))
    if rules.rounds:
        yield Line(_after_rounds(rules), ("rounds",))
    elif rules.points_are_bad:
        text = _(
            "Whoever reaches {target:,} loses, and the lowest score wins.", target=rules.target
        )
        yield Line(text, ("target",))
    else:
        yield Line(_at_the_target(rules), ("target", "last_round"))
        if rules.exact_target and rules.last_round != "none":
            yield Line(_("All who hit the target share the win."), ("exact_target",))


def _after_rounds(rules: Rules) -> str:
    if rules.points_are_bad:
        return plural(
            "After {count} round, the lowest score wins.",
            "After {count} rounds, the lowest score wins.",
            rules.rounds,
        )
    return plural(
        "After {count} round, the highest score wins.",
        "After {count} rounds, the highest score wins.",
        rules.rounds,
    )


def _at_the_target(rules: Rules) -> str:
    target = rules.target
    if rules.last_round == "none":
        return _("The first to {target:,} wins.", target=target)
    if rules.last_round == "equal":
        return _(
            "At {target:,}, the round is finished, so that all have had as many turns.",
            target=target,
        )
    if rules.last_round == "once" or rules.exact_target:
        return _("At {target:,}, everybody else gets one last turn.", target=target)
    return _(
        "At {target:,}, the others get a last turn, and another if the leader is beaten.",
        target=target,
    )
