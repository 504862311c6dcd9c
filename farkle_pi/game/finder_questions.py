"""The questions that "Find our rules" asks, in order, and what each answer means for the rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from farkle_pi.game.combinations import FULL_SET, from_triple, triple
from farkle_pi.game.dice import Faces
from farkle_pi.game.rule_editing import LAST_ROUNDS
from farkle_pi.game.rules import Rules
from farkle_pi.support.words import _


@dataclass(frozen=True)
class Answer:
    """One answer to a question, and the keys that a rule set with this answer has."""

    label: str
    means: Mapping[str, object]

    def fits(self, rules: Rules) -> bool:
        """Whether a family that plays by these rules would give this answer."""
        return all(getattr(rules, key) == value for key, value in self.means.items())


def _has_dice(rules: Rules) -> bool:
    return not rules.cards


@dataclass(frozen=True)
class Topic:
    """One thing that families do differently.

    Args:
        key: The key to set by hand, when the answer is "Something else".
        applies: Whether the question makes sense for a kind of game.
        is_rare: Whether few who play that kind of game have such a rule.
    """

    key: str
    text: str
    dice: Faces
    answers: tuple[Answer, ...]
    applies: Callable[[Rules], bool] = _has_dice
    is_rare: Callable[[Rules], bool] = lambda rules: False


@dataclass(frozen=True)
class Kit:
    """What a family plays with, and the most common rules for that."""

    label: str
    preset: str
    changes: Mapping[str, object] | None = None


def _number(points: int) -> str:
    return _("{points:,}", points=points)


def _only(points: int) -> str:
    return _("Only {points:,}", points=points)


def _amounts(key: str, *amounts: int, zero: str = _("Nothing")) -> tuple[Answer, ...]:
    return tuple(Answer(_number(amount) if amount else zero, {key: amount}) for amount in amounts)


def _opening(amount: int) -> Answer:
    label = _number(amount) if amount else _("Any score")
    return Answer(label, {"opening": amount, "least_bank": 0})


def _every_turn(amount: int) -> Answer:
    label = _("{points:,} on every turn", points=amount)
    return Answer(label, {"opening": 0, "least_bank": amount})


def _switch(key: str, off: str = _("No"), on: str = _("Yes")) -> tuple[Answer, ...]:
    return Answer(off, {key: False}), Answer(on, {key: True})


def _of_a_kind(key: str, face: int, count: int, *worths: int | str) -> Topic:
    """The face is one for which no two of the worths come to the same points."""
    three = triple(Rules.load(), face)
    answers = (Answer(_number(from_triple(worth, three)), {key: worth}) for worth in worths)
    return Topic(key, _WORTH, (face,) * count, (*answers, Answer(_NO_MORE, {key: 0})))


def _points_are_good(rules: Rules) -> bool:
    return not rules.points_are_bad


def _usual_dice(rules: Rules) -> bool:
    return not rules.points_are_bad and not rules.cards


def _always(rules: Rules) -> bool:
    return True


def _with_six_dice(rules: Rules) -> bool:
    return rules.dice == FULL_SET


_WORTH = _("What is this worth?")
_NO_MORE = _("Nothing extra")
ANY_DICE: Faces = (1, 5, 5)  # These are pictured beside a question that is about no one throw.
_OF_SIX_DICE = ("six_of_a_kind", "straight", "three_pairs", "four_and_a_pair", "two_triples")

KIT_QUESTION = _("What do you play with?")
KITS = (
    Kit(_("Six dice"), "boxed"),
    Kit(_("Five dice"), "boxed", {"dice": 5, **dict.fromkeys(_OF_SIX_DICE, 0)}),
    Kit(_("Spicy Farkle dice"), "spicy"),
    Kit(_("Twisted Farkle dice"), "twisted"),
    Kit(_("Farkle Flip cards"), "flip"),
)

RARE_QUESTION = _("Any rarer rules, like short runs or penalties?")
RARE_CHOICES = (_("No, that is all"), _("Yes, ask about them"))


@cache
def topics() -> tuple[Topic, ...]:
    """Every topic. The first answer of each is the most common."""
    return (
        Topic("three_ones", _WORTH, (1, 1, 1), _amounts("three_ones", 300, 1000)),
        _of_a_kind("four_of_a_kind", 3, 4, 1000, "2T", "T+1000", 2000),
        _of_a_kind("five_of_a_kind", 3, 5, 2000, "3T", "4T", "T+2000", "10T", 4000),
        _of_a_kind("six_of_a_kind", 4, 6, 3000, "4T", "8T", "T+3000", "10T", 6000),
        Topic(
            "straight",
            _WORTH,
            (1, 2, 3, 4, 5, 6),
            _amounts("straight", 1500, 1000, 1200, 2000, 2500, 3000, 0, zero=_NO_MORE),
        ),
        Topic(
            "three_pairs",
            _WORTH,
            (2, 2, 3, 3, 4, 4),
            _amounts("three_pairs", 1500, 1000, 750, 600, 500, 0),
        ),
        Topic(
            "four_and_a_pair",
            _WORTH,
            (2, 2, 2, 2, 4, 4),
            _amounts("four_and_a_pair", 1500, 750, 0, zero=_("Only the four")),
        ),
        Topic(
            "two_triples",
            _WORTH,
            (2, 2, 2, 3, 3, 3),
            _amounts("two_triples", 2500, 0, zero=_only(500)),
        ),
        Topic(
            "low_run",
            _WORTH,
            (1, 2, 3, 4, 5),
            _amounts("low_run", 0, 500, 750, 1000, 1500, zero=_only(150)),
            is_rare=_with_six_dice,
        ),
        Topic(
            "high_run",
            _WORTH,
            (2, 3, 4, 5, 6),
            _amounts("high_run", 0, 500, 750, 1000, 1500, zero=_only(50)),
            is_rare=_with_six_dice,
        ),
        Topic(
            "opening",
            _("How much to get on the board?"),
            ANY_DICE,
            (*map(_opening, (500, 0, 300, 350, 400, 750, 1000)), *map(_every_turn, (300, 350))),
            applies=_points_are_good,
        ),
        Topic(
            "target",
            _("What do you play to?"),
            ANY_DICE,
            _amounts("target", 10_000, 5000, 3000, 4000, 20_000, 25_000),
            applies=_always,
        ),
        Topic(
            "last_round",
            _("Somebody reaches the target. What then?"),
            ANY_DICE,
            tuple(Answer(label, {"last_round": value}) for value, label in LAST_ROUNDS.items()),
            applies=_points_are_good,
        ),
        Topic(
            "full_house",
            _WORTH,
            (2, 2, 3, 3, 3),
            (Answer(_only(300), {"full_house": 0}), Answer(_number(550), {"full_house": 250})),
            is_rare=_always,
        ),
        Topic(
            "six_of_nothing",
            _WORTH,
            (2, 2, 3, 4, 6, 6),
            _amounts("six_of_nothing", 0, 500),
            is_rare=_always,
        ),
        Topic(
            "third_farkle",
            _("What do three farkles in a row cost?"),
            (2, 3, 4, 6),
            _amounts("third_farkle", 0, 500, 1000),
            applies=_usual_dice,
            is_rare=_always,
        ),
        Topic(
            "throw_hot_dice",
            _("Every die scores. What then?"),
            (1, 1, 5, 5, 5),
            _switch("throw_hot_dice", _("You may bank"), _("You must throw on")),
            is_rare=_always,
        ),
        Topic(
            "add_to_sets",
            _("Does a later 4 add to these?"),
            (4, 4, 4),
            _switch("add_to_sets"),
            is_rare=_always,
        ),
        Topic(
            "piggyback",
            _("May you go on from the last bank?"),
            (2, 3),
            _switch("piggyback"),
            applies=_usual_dice,
            is_rare=lambda rules: not rules.red_faces,
        ),
        Topic(
            "six_ones_win",
            _("Does this win the game at once?"),
            (1,) * FULL_SET,
            _switch("six_ones_win"),
            applies=_usual_dice,
            is_rare=_always,
        ),
    )
