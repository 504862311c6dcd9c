"""The questions that "Find our rules" can ask, and what each answer means for the rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from farkle_pi.game.dice import Faces
from farkle_pi.game.rules import Rules


@dataclass(frozen=True)
class Answer:
    """One answer to a question.

    Args:
        means: The keys that a rule set with this answer has.
        implies: Keys that usually go with it. They are set unless the nearest preset gives this
            very answer, and so has values of its own for them.
    """

    label: str
    means: Mapping[str, object]
    implies: Mapping[str, object] | None = None

    def fits(self, rules: Rules) -> bool:
        """Whether a family that plays by these rules would give this answer."""
        return all(getattr(rules, key) == value for key, value in self.means.items())


@dataclass(frozen=True)
class Topic:
    """One thing that families do differently.

    Args:
        key: The key to set by hand, when the answer is "Something else".
        variety: A guess at the share of families that differ from their nearest preset in this.
        applies: Whether the question makes sense for a kind of game.
    """

    key: str
    text: str
    dice: Faces
    answers: tuple[Answer, ...]
    variety: float
    applies: Callable[[Rules], bool] = lambda rules: not rules.cards


def _amounts(key: str, *amounts: int, zero: str = "Nothing") -> tuple[Answer, ...]:
    return tuple(Answer(f"{amount:,}" if amount else zero, {key: amount}) for amount in amounts)


def _opening(amount: int) -> Answer:
    return Answer(f"{amount:,}" if amount else "Any score", {"opening": amount, "least_bank": 0})


def _switch(key: str, off: str, on: str) -> tuple[Answer, ...]:
    return Answer(off, {key: False}), Answer(on, {key: True})


def _four_of_a_kind(label: str, four: int | str, five: int | str, six: int | str) -> Answer:
    return Answer(label, {"four_of_a_kind": four}, {"five_of_a_kind": five, "six_of_a_kind": six})


def _points_are_good(rules: Rules) -> bool:
    return not rules.points_are_bad


def _usual_dice(rules: Rules) -> bool:
    return not rules.points_are_bad and not rules.cards


_WORTH = "What is this worth?"
ANY_DICE: Faces = (1, 5, 5)  # These are pictured beside a question that is about no one throw.

# The first question, and the presets that each of its answers leaves.
KIT_QUESTION = "What do you play with?"
KITS = {
    "Six dice": (
        "standard",
        "boxed",
        "doubling",
        "ten-thousand",
        "minimal",
        "zilch",
        "kingdom-come",
    ),
    "Five dice": ("greed", "zonk"),
    "Spicy Farkle dice": ("spicy",),
    "Twisted Farkle dice": ("twisted",),
    "Farkle Flip cards": ("flip",),
}

# A guess at how many times likelier these presets are than the others. It keeps a family with a few
# house rules from being given a rare preset's further rules.
POPULARITY = {"standard": 5, "boxed": 5, "doubling": 2, "ten-thousand": 2}

TOPICS = (
    Topic("three_ones", _WORTH, (1, 1, 1), _amounts("three_ones", 300, 1000), variety=0.4),
    Topic(
        "opening",
        "How much to get on the board?",
        ANY_DICE,
        (
            *map(_opening, (500, 0, 300, 350, 400, 750, 1000)),
            Answer("300 on every turn", {"opening": 0, "least_bank": 300}),
        ),
        variety=0.5,
        applies=_points_are_good,
    ),
    Topic(
        "target",
        "What do you play to?",
        ANY_DICE,
        _amounts("target", 10_000, 5000, 3000, 4000, 20_000, 25_000),
        variety=0.3,
        applies=lambda rules: True,
    ),
    Topic(
        "four_of_a_kind",
        _WORTH,
        (3, 3, 3, 3),
        (
            _four_of_a_kind("1,000", 1000, 2000, 3000),
            _four_of_a_kind("600", "2T", "4T", "8T"),
            _four_of_a_kind("1,300", "T+1000", "T+2000", "T+3000"),
            _four_of_a_kind("2,000", 2000, 4000, 6000),
            _four_of_a_kind("Only 300", 0, 0, 0),
        ),
        variety=0.3,
    ),
    Topic(
        "three_pairs",
        _WORTH,
        (2, 2, 3, 3, 4, 4),
        _amounts("three_pairs", 1500, 1000, 750, 600, 500, 0),
        variety=0.4,
    ),
    Topic(
        "straight",
        _WORTH,
        (1, 2, 3, 4, 5, 6),
        _amounts("straight", 1500, 1000, 1200, 2500, 3000, 0, zero="Only 150"),
        variety=0.3,
    ),
    Topic(
        "two_triples",
        _WORTH,
        (2, 2, 2, 3, 3, 3),
        _amounts("two_triples", 2500, 0, zero="Only 500"),
        variety=0.15,
    ),
    Topic(
        "low_run",
        _WORTH,
        (1, 2, 3, 4, 5),
        (
            Answer("Only 150", {"low_run": 0}, {"high_run": 0}),
            Answer("500", {"low_run": 500}, {"high_run": 750}),
            Answer("750", {"low_run": 750}, {"high_run": 750}),
            Answer("1,500", {"low_run": 1500}, {"high_run": 1500}),
        ),
        variety=0.08,
    ),
    Topic(
        "full_house",
        _WORTH,
        (2, 2, 3, 3, 3),
        (Answer("Only 300", {"full_house": 0}), Answer("550", {"full_house": 250})),
        variety=0.08,
    ),
    Topic(
        "last_round",
        "Somebody reaches the target. What then?",
        ANY_DICE,
        (
            Answer("All get a last turn", {"last_round": "once"}),
            Answer("They win at once", {"last_round": "none"}),
            Answer("Finish the round", {"last_round": "equal"}),
            Answer("Until the lead holds", {"last_round": "repeating"}),
        ),
        variety=0.4,
        applies=_points_are_good,
    ),
    Topic(
        "third_farkle",
        "What do three farkles in a row cost?",
        (2, 3, 4, 6),
        _amounts("third_farkle", 0, 500, 1000),
        variety=0.15,
        applies=_usual_dice,
    ),
    Topic(
        "throw_hot_dice",
        "Every die scores. What then?",
        (1, 1, 5, 5, 5),
        _switch("throw_hot_dice", "You may bank", "You must throw on"),
        variety=0.15,
    ),
    Topic(
        "add_to_sets",
        "Does a later 4 add to these?",
        (4, 4, 4),
        _switch("add_to_sets", "No", "Yes"),
        variety=0.15,
    ),
    Topic(
        "piggyback",
        "May you go on from the last bank?",
        (2, 3),
        _switch("piggyback", "No", "Yes"),
        variety=0.15,
        applies=_usual_dice,
    ),
)
