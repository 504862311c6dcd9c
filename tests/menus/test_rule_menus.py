"""The rules on the four buttons. Every press goes through gpiozero's mock pins."""

from functools import partial
from typing import get_args, get_type_hints

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from farkle_pi import Rules
from farkle_pi.events import actions
from farkle_pi.events.button import Button
from farkle_pi.events.events import Command
from farkle_pi.game.rule_editing import rule_editing
from farkle_pi.game.rules_card import label_of
from farkle_pi.game.rules_finder import SOMETHING_ELSE
from tests.menus.person import new_table

KEYS = {key.name: key for key in rule_editing()}
# What else the rules need, so that every value of a key is allowed.
BASES = {
    "farkle_gift": Rules.load("twisted"),
    "piggyback_hot_dice": Rules.load("spicy"),
    "piggyback_needs_opening": Rules.load("spicy").changed(opening=500),
    "exact_target": Rules.load().changed(last_round="none"),
    "dice": Rules.load("minimal"),
}


def open_rules(person, rules=None, folder=None):
    person.sit_at(new_table(["Ann", "Bob"], rules, folder))
    person.happen(partial(Command, action=actions.Tap(Button.UNDO, held=True)))
    person.choose("Rules")


def open_key(person, name):
    if KEYS[name].label not in person.listing.items:
        person.choose("More rules")
    person.choose(KEYS[name].label)


def enter_number(person, number):
    digits = str(number)
    person.choose(*(f"{digits[: place + 1]}_" for place in range(len(digits))), f"Done: {digits}")


def set_key(person, name, value):
    open_key(person, name)
    if label_of(value) in person.listing.items:
        person.choose(label_of(value))
    else:
        person.choose("Another number")
        enter_number(person, value)


@pytest.mark.parametrize("name", [name for name in KEYS if KEYS[name].most is not None])
@settings(max_examples=3, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_any_number_that_a_file_can_have(person, name, data):
    key = KEYS[name]
    value = data.draw(st.just(key.most) | st.integers(max(1, key.least), key.most))
    open_rules(person, BASES.get(name))
    set_key(person, name, value)
    assert getattr(person.table.game.rules, name) == value


@pytest.mark.parametrize("name", [name for name in KEYS if KEYS[name].kind in ("switch", "choice")])
def test_every_switch_and_choice(person, name):
    for value in get_args(get_type_hints(Rules)[name]) or (True, False):
        open_rules(person, BASES.get(name))
        set_key(person, name, value)
        assert getattr(person.table.game.rules, name) == value


def test_the_list_stays_open_for_the_next_change_and_the_next_game_keeps_them(person):
    open_rules(person)
    set_key(person, "target", 7500)
    assert (person.listing.title, person.listing.detail) == ("Rules", "7500")
    set_key(person, "opening", 350)
    person.happen(partial(Command, action=actions.NewGame()))
    assert (person.table.game.rules.target, person.table.game.rules.opening) == (7500, 350)


@pytest.mark.parametrize(
    ("form", "number", "value"),
    [("Times the triple", 7, "7T"), ("The triple and more", 450, "T+450")],
)
def test_the_forms_of_four_of_a_kind(person, form, number, value):
    open_rules(person)
    open_key(person, "four_of_a_kind")
    person.choose(form)
    enter_number(person, number)
    assert person.table.game.rules.four_of_a_kind == value


def test_combinations_are_added_changed_and_removed(person):
    open_rules(person)
    open_key(person, "combinations")
    person.choose("Add a combination", "A", "A A", "A A A", "A A A B", "A A A B B", "No more dice")
    person.choose("Some points")
    enter_number(person, 1500)
    open_key(person, "combinations")
    person.choose("Add a combination", *(" ".join("6" * count) for count in range(1, 7)))
    person.choose("It wins the game")
    assert person.table.game.rules.combinations == {"a a a b b": 1500, "6 6 6 6 6 6": "win"}
    open_key(person, "combinations")
    person.choose("A A A B B", "Remove it")
    assert person.table.game.rules.combinations == {"6 6 6 6 6 6": "win"}


def test_the_lists_and_the_name(person):
    open_rules(person, Rules.load("twisted"))
    open_key(person, "determinator")
    person.choose("Remove them all", "Add one at the end", "Left two", "Done")
    assert person.table.game.rules.determinator == ("left two",)
    open_rules(person, Rules.load("flip"))
    *kept, _ = person.table.game.rules.card_bonus
    open_key(person, "card_bonus")
    person.choose("Remove the last", "Add one at the end")
    enter_number(person, 1250)
    person.choose("Done")
    open_key(person, "name")
    person.spell("Oma")
    assert (person.table.game.rules.card_bonus, person.table.game.rules.name) == (
        (*kept, 1250),
        "Oma",
    )


def test_a_value_that_is_refused_leaves_its_list_open(person):
    open_rules(person)
    set_key(person, "target", 0)
    assert person.announcements[-1].kind == "refused"
    assert (person.listing.title, person.table.game.rules.target) == ("Target: 0", 10000)


def find_our_rules(person):
    """Three 1s are 1,000, the opening is 650, and the rest is as usual. It ends on the card."""
    person.choose("Find our rules")
    while SOMETHING_ELSE in person.listing.items:
        assert person.listing.dice
        if [die.face for die in person.listing.dice] == [1, 1, 1]:
            person.choose("1,000")
        elif "board" in person.listing.title:
            person.choose(SOMETHING_ELSE)
        else:
            person.press(Button.ROLL)
    person.choose("No, that is all", "Another number")
    enter_number(person, 650)


def open_rules_again(person):
    person.happen(partial(Command, action=actions.Tap(Button.UNDO, held=True)))
    person.choose("Rules")


def test_find_our_rules_ends_with_a_card_whose_lines_can_be_changed(person, tmp_path):
    open_rules(person, folder=tmp_path)
    find_our_rules(person)
    card = person.listing
    assert card.details[card.items.index("Three 1s")] == "1,000"
    person.choose("Three pairs", "750", "Add another rule", "Third farkle", "500")
    person.choose("Yes, save them", "Spell our family's name")
    person.spell("Smith")

    ours = {"three_ones": 1000, "opening": 650, "three_pairs": 750, "third_farkle": 500}
    assert person.table.game.rules == Rules.load("boxed").changed(name="Smith", **ours)
    assert Rules.load(tmp_path / "rules/Smith.toml") == person.table.game.rules


@pytest.mark.parametrize("new_game", [actions.NewGame(), actions.StartWith(("Cy", "Di"))])
def test_found_rules_leave_a_game_under_way_alone_and_start_the_next(person, tmp_path, new_game):
    person.sit_at(new_table(["Ann", "Bob"], folder=tmp_path))
    person.happen(partial(Command, action=actions.Points(0)))
    open_rules_again(person)
    find_our_rules(person)
    person.choose("Yes, save them", "Our rules")
    assert person.table.game.rules == Rules.load()
    person.happen(partial(Command, action=new_game))
    assert person.table.game.rules.opening == 650


def test_a_saved_set_is_replaced_only_after_asking_and_is_renamed_and_deleted(person, tmp_path):
    open_rules(person, folder=tmp_path)
    person.choose("Save these rules", "Our rules")
    open_rules_again(person)
    person.choose("Our saved rules", "Our rules", "Check and change", "Target", "5000")
    person.choose("Yes, save them", "Our rules")
    assert Rules.load(tmp_path / "rules/Our rules.toml").target == 10_000
    person.choose("Yes")
    open_rules_again(person)
    person.choose("Our saved rules", "Our rules", "Rename")
    person.spell("Oma")
    assert Rules.load(tmp_path / "rules/Oma.toml").target == 5000
    open_rules_again(person)
    person.choose("Our saved rules", "Oma", "Delete", "Yes")
    assert not list(tmp_path.glob("rules/*"))


def test_rules_that_cannot_go_together_are_refused_in_the_menus_words(person):
    open_rules(person, Rules.load("twisted"))
    set_key(person, "six_ones_win", True)
    assert person.announcements[-1].text.startswith("Six 1s win must be off, since")
