"""The wizard "Find our rules": questions that lead to a family's rules.

Nothing is guessed from other answers. Every way to score that is in common use is asked about.
Rarer rules are off, unless the family asks for those questions too.
"""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from farkle_pi.game.dice import Faces
from farkle_pi.game.finder_questions import (
    ANY_DICE,
    KIT_QUESTION,
    KITS,
    RARE_CHOICES,
    RARE_QUESTION,
    Topic,
    topics,
)
from farkle_pi.game.rules import Rules
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.words import _, english, meaning

SOMETHING_ELSE = _("Something else")
DEFAULT_NAME = english(meaning("player", "Our rules"))  # It is saved as a name.


class Question(Struct, frozen=True):
    """One question, with the dice to picture beside it."""

    text: str
    dice: Faces
    choices: tuple[str, ...]
    key: str  # What its last choice, "Something else", leaves to be set by hand. It may be "".


class Step(Struct, frozen=True):
    """Where some answers lead."""

    question: Question | None  # None when there is no more to ask
    rules: Rules  # so far
    to_set: tuple[str, ...]  # the keys whose answer was "Something else"
    most_questions: int  # how many there are in all, as far as is known


_KIT = Question(
    KIT_QUESTION, (1, 2, 3, 4, 5, 6), (*(kit.label for kit in KITS), SOMETHING_ELSE), "dice"
)
_RARE = Question(RARE_QUESTION, ANY_DICE, RARE_CHOICES, "")


def next_step(answers: Sequence[int] = ()) -> Step:
    """The next question, and the rules so far.

    Args:
        answers: For each question so far, the index of the choice that was made.

    Raises:
        InvalidInputError: There are more answers than questions, or one is not a choice.
    """
    usual = _usual_rules(answers[0] if answers and 0 <= answers[0] < len(KITS) else 0)
    fitting = [one for one in topics() if one.applies(usual) and len(one.dice) <= usual.dice]
    rare = [topic for topic in fitting if topic.is_rare(usual)]
    asked: list[Topic | Question] = [_KIT, *(topic for topic in fitting if topic not in rare)]
    if rare:
        asked.append(_RARE)
        if any(answers[len(asked) - 1 : len(asked)]):
            asked += rare
    if len(answers) > len(asked):
        raise InvalidInputError(_("There are more answers than questions"))
    changes: dict[str, object] = {}
    to_set = []
    for one, choice in zip(asked, answers, strict=False):
        question = _question(one)
        if not 0 <= choice < len(question.choices):
            raise InvalidInputError(
                _('"{question}" has no choice {choice}', question=question.text, choice=choice)
            )
        if question.key and choice == len(question.choices) - 1:
            to_set.append(question.key)
        elif isinstance(one, Topic):
            changes |= one.answers[choice].means
    to_ask = next(map(_question, asked[len(answers) :]), None)
    return Step(to_ask, usual.changed(**changes), tuple(to_set), len(asked))


@cache
def _usual_rules(kit: int) -> Rules:
    return Rules.load(KITS[kit].preset).changed(name=DEFAULT_NAME, **KITS[kit].changes or {})


def _question(topic: Topic | Question) -> Question:
    if isinstance(topic, Question):
        return topic
    labels = (*(answer.label for answer in topic.answers), SOMETHING_ELSE)
    return Question(topic.text, topic.dice, labels, topic.key)
