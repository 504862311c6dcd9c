from random import Random

import pytest

from farkle_pi import InvalidInputError, Rules
from farkle_pi.game.finder_questions import KITS, TOPICS
from farkle_pi.game.rules import presets
from farkle_pi.game.rules_finder import MOST_QUESTIONS, SOMETHING_ELSE, next_step
from farkle_pi.game.scoring import legal_keeps

TOPIC = {topic.key: topic for topic in TOPICS}


def interview(preset, rules):
    """The last step for a family that plays by `rules`, and how many questions it took."""
    answers = [next(place for place, kit in enumerate(KITS.values()) if preset in kit)]
    while (step := next_step(answers)).question:
        known = TOPIC[step.question.key].answers
        answers.append(next((n for n, one in enumerate(known) if one.fits(rules)), len(known)))
    return step, len(answers)


@pytest.mark.parametrize("preset", presets())
def test_every_preset_is_found(preset):
    step, questions = interview(preset, Rules.load(preset))
    assert (step.rules.changed(name=preset), step.to_set) == (Rules.load(preset), ())
    assert questions <= MOST_QUESTIONS


def test_common_house_rules_are_found():
    adding = {"four_of_a_kind": "T+1000", "five_of_a_kind": "T+2000", "six_of_a_kind": "T+3000"}
    ours = Rules.load().changed(opening=350, three_ones=1000, last_round="equal", **adding)
    assert interview("standard", ours)[0].rules.changed(name="standard") == ours


def test_a_family_that_banks_any_score_is_given_no_least_bank():
    ours = Rules.load("zilch").changed(least_bank=0)
    found = interview("zilch", ours)[0].rules
    assert (found.opening, found.least_bank) == (0, 0)


def test_something_else_leaves_its_key_to_be_set():
    assert interview("boxed", Rules.load("boxed").changed(target=7500))[0].to_set == ("target",)


def test_any_answers_end_in_rules_that_agree_with_them():
    for seed in range(60):
        rng, answers, given = Random(seed), [], {}
        while (step := next_step(answers)).question:
            assert (bool(step.question.dice), step.question.choices[-1]) == (True, SOMETHING_ELSE)
            answers.append(rng.randrange(len(step.question.choices)))
            given[step.question.key] = answers[-1]
        assert len(given) == len(answers) <= MOST_QUESTIONS
        for key in given.keys() - {"dice", *step.to_set}:
            assert TOPIC[key].answers[given[key]].fits(step.rules)


def test_each_answer_is_what_the_pictured_dice_then_score():
    for topic in (topic for topic in TOPICS if "worth" in topic.text):
        for answer in topic.answers:
            keeps = legal_keeps(Rules.load("minimal").changed(**answer.means), topic.dice)
            shown = answer.label.replace("Nothing", "0").replace("Only ", "").replace(",", "")
            assert max((keep.points for keep in keeps), default=0) == int(shown)


@pytest.mark.parametrize("answers", [[9], [-1], [0, 99], [0] * 9])
def test_answers_that_fit_no_question_are_refused(answers):
    with pytest.raises(InvalidInputError):
        next_step(answers)
