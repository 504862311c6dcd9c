from random import Random

import pytest

from farkle_pi import InvalidInputError, Rules
from farkle_pi.game.finder_questions import RARE_CHOICES, topics
from farkle_pi.game.rule_editing import rule_editing
from farkle_pi.game.rules import presets
from farkle_pi.game.rules_card import lines, rows
from farkle_pi.game.rules_finder import DEFAULT_NAME, SOMETHING_ELSE, next_step
from farkle_pi.game.scoring import legal_keeps

TOPIC = {topic.key: topic for topic in topics()}
KEY = {key.name: key for key in rule_editing()}
KIT_OF = {"greed": 1, "zonk": 1, "spicy": 2, "twisted": 3, "flip": 4}
# What families with six plain dice commonly vary.
VARIED = """target opening last_round third_farkle three_ones four_of_a_kind five_of_a_kind
    six_of_a_kind straight low_run high_run three_pairs four_and_a_pair two_triples full_house
    six_of_nothing add_to_sets throw_hot_dice six_ones_win piggyback"""


def interview(rules, kit=0, rarer=True):
    """The last step for a family that plays by `rules`, and the keys that it was asked about."""
    answers, asked = [kit], []
    while (step := next_step(answers)).question:
        if step.question.choices == RARE_CHOICES:
            answers.append(int(rarer))
            continue
        asked.append(step.question.key)
        known = TOPIC[step.question.key].answers
        answers.append(next((n for n, one in enumerate(known) if one.fits(rules)), len(known)))
    assert step.most_questions == len(answers)
    return step, asked


@pytest.mark.parametrize("preset", presets())
def test_every_preset_is_found(preset):
    step, _ = interview(Rules.load(preset), KIT_OF.get(preset, 0))
    assert (step.rules.changed(name=preset), step.to_set) == (Rules.load(preset), ())


@pytest.mark.parametrize("seed", range(40))
def test_a_family_drawn_at_random_ends_with_its_own_rules_after_one_correction_at_most(seed):
    rng = Random(seed)
    values = {key: rng.choice(KEY[key].offered) for key in VARIED.split()}
    ours = Rules.load().changed(name=DEFAULT_NAME, **values)
    step, asked = interview(ours)
    assert asked[0] == "three_ones"
    assert len(step.to_set) <= 1
    on_the_card = {row.key for row in rows(step.rules)}
    on_the_card |= {key for line in lines(step.rules) for key in line.keys}
    assert on_the_card >= set(step.to_set)
    assert step.rules.changed(**{key: values[key] for key in step.to_set}) == ours


@pytest.mark.parametrize("preset", ["ten-thousand", "zilch", "doubling", "kingdom-come"])
def test_what_is_not_asked_takes_its_most_common_value(preset):
    step, asked = interview(Rules.load(preset), rarer=False)
    unasked = KEY.keys() - {*asked, "name", "least_bank"}
    assert all(getattr(step.rules, key) == getattr(Rules.load("boxed"), key) for key in unasked)


@pytest.mark.parametrize("seed", range(20))
def test_any_answers_end_in_rules_that_agree_with_them(seed):
    rng, answers, given = Random(seed), [], {}
    while (step := next_step(answers)).question:
        assert step.question.dice
        assert (step.question.choices[-1] == SOMETHING_ELSE) == bool(step.question.key)
        answers.append(rng.randrange(len(step.question.choices)))
        given[step.question.key] = answers[-1]
    for key in given.keys() - {"", "dice", *step.to_set}:
        assert TOPIC[key].answers[given[key]].fits(step.rules)


def test_each_answer_is_what_the_pictured_dice_then_score():
    for topic in (topic for topic in topics() if "worth" in topic.text):
        assert len({answer.label for answer in topic.answers}) == len(topic.answers)
        for answer in topic.answers:
            keeps = legal_keeps(Rules.load("minimal").changed(**answer.means), topic.dice)
            shown = answer.label.replace("Only ", "").replace(",", "")
            if shown.isdigit():
                assert keeps[0].points == int(shown)
            else:
                assert answer.means == {topic.key: 0}


@pytest.mark.parametrize("answers", [[9], [-1], [0, 99], [0] * 14])
def test_answers_that_fit_no_question_are_refused(answers):
    with pytest.raises(InvalidInputError):
        next_step(answers)
