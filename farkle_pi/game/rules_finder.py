"""The wizard "Find our rules": a few questions that lead to a family's rules.

A family is taken to play a preset, with some house rules. Each answer makes some presets likelier.
The next question is the one whose answer is then hardest to guess. The result is the likeliest
preset, changed to agree with every answer.
"""

from collections.abc import Sequence
from functools import cache
from math import log2, prod

from msgspec import Struct

from farkle_pi.game.dice import Faces
from farkle_pi.game.finder_questions import KIT_QUESTION, KITS, POPULARITY, TOPICS, Answer, Topic
from farkle_pi.game.rules import Rules
from farkle_pi.support.errors import InvalidInputError

MOST_QUESTIONS = 8
SOMETHING_ELSE = "Something else"
DEFAULT_NAME = "Our rules"
ELSE_SHARE = 0.1  # of the families that differ from their preset
LEAST_DOUBT = 0.5  # bits: a question with less is not worth a family's time

_Answered = list[tuple[Topic, Answer | None]]  # None is "Something else".


class Question(Struct, frozen=True):
    """One question, with the dice to picture beside it. The last choice is "Something else"."""

    text: str
    dice: Faces
    choices: tuple[str, ...]
    key: str  # what "Something else" leaves to be set by hand


class Step(Struct, frozen=True):
    """Where some answers lead."""

    question: Question | None  # None when there is no more to ask
    rules: Rules  # the best guess so far
    to_set: tuple[str, ...]  # the keys whose answer was "Something else"


def next_step(answers: Sequence[int] = ()) -> Step:
    """The next question, and the rules so far.

    Args:
        answers: For each question so far, the index of the choice that was made.

    Raises:
        InvalidInputError: There are more answers than questions, or one is not a choice.
    """
    kit_question = Question(KIT_QUESTION, (1, 2, 3, 4, 5, 6), (*KITS, SOMETHING_ELSE), "dice")
    kits = list(KITS.values())
    if not answers:
        return Step(kit_question, _result(_presets(kits[0]), []), ())
    kit, *later = answers
    _check_choice(kit, kit_question)
    kit_is_known = kit < len(kits)
    candidates = _presets(kits[kit if kit_is_known else 0])
    answered: _Answered = []
    for choice in later:
        topic = _next_topic(candidates, answered)
        if not topic:
            raise InvalidInputError("There are more answers than questions")
        _check_choice(choice, _question(topic))
        answered.append((topic, topic.answers[choice] if choice < len(topic.answers) else None))
    to_set = [] if kit_is_known else [kit_question.key]
    to_set += [topic.key for topic, answer in answered if not answer]
    topic = _next_topic(candidates, answered)
    return Step(_question(topic) if topic else None, _result(candidates, answered), tuple(to_set))


@cache
def _presets(names: tuple[str, ...]) -> tuple[Rules, ...]:
    return tuple(map(Rules.load, names))


def _question(topic: Topic) -> Question:
    labels = (*(answer.label for answer in topic.answers), SOMETHING_ELSE)
    return Question(topic.text, topic.dice, labels, topic.key)


def _check_choice(choice: int, question: Question) -> None:
    if not 0 <= choice < len(question.choices):
        raise InvalidInputError(f'"{question.text}" has no choice {choice}')


def _chance(topic: Topic, answer: Answer | None, preset: Rules) -> float:
    """The chance of this answer from a family whose nearest preset is `preset`."""
    if not answer:
        return topic.variety * ELSE_SHARE
    if answer.fits(preset):
        return 1 - topic.variety
    return topic.variety * (1 - ELSE_SHARE) / (len(topic.answers) - 1)


def _weights(candidates: tuple[Rules, ...], answered: _Answered) -> dict[Rules, float]:
    """How likely each preset is to be the family's nearest."""
    weights = {
        preset: POPULARITY.get(preset.name, 1)
        * prod(_chance(topic, answer, preset) for topic, answer in answered)
        for preset in candidates
    }
    total = sum(weights.values())
    return {preset: weight / total for preset, weight in weights.items()}


def _doubt(topic: Topic, weights: dict[Rules, float]) -> float:
    """How hard it is to guess the answer: its entropy, in bits."""
    chances = (
        sum(weight * _chance(topic, answer, preset) for preset, weight in weights.items())
        for answer in (*topic.answers, None)
    )
    return -sum(chance * log2(chance) for chance in chances)


def _next_topic(candidates: tuple[Rules, ...], answered: _Answered) -> Topic | None:
    if 1 + len(answered) >= MOST_QUESTIONS:
        return None
    kind_of_game = candidates[0]
    asked = [topic.key for topic, _ in answered]
    weights = _weights(candidates, answered)
    open_topics = [
        topic
        for topic in TOPICS
        if topic.key not in asked
        and topic.applies(kind_of_game)
        and len(topic.dice) <= kind_of_game.dice
        and _doubt(topic, weights) >= LEAST_DOUBT
    ]
    return max(open_topics, key=lambda topic: _doubt(topic, weights), default=None)


def _result(candidates: tuple[Rules, ...], answered: _Answered) -> Rules:
    weights = _weights(candidates, answered)
    nearest = max(candidates, key=lambda preset: weights[preset])
    changes: dict[str, object] = {"name": DEFAULT_NAME}
    for _, answer in answered:
        if answer and not answer.fits(nearest):
            changes |= {**answer.means, **(answer.implies or {})}
    return nearest.changed(**changes)
