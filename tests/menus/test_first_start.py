"""A first evening on the four buttons. Every press goes through gpiozero's mock pins."""

from functools import partial

import pytest

from farkle_pi import Game, Rules
from farkle_pi.events import actions
from farkle_pi.events.button import Button
from farkle_pi.events.camera_events import Die, Still
from farkle_pi.events.events import Command, Fault, Press
from farkle_pi.game.seating import UNNAMED
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.recording.recorder import Recorder
from farkle_pi.store.journal import Journal
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.support.faults import Device
from farkle_pi.table.ports import Host
from farkle_pi.table.table import Table
from farkle_pi.view.screens import Banner, Listing, Pairing, Scores
from tests.menus.person import new_table, presses_for_each_throw, presses_to_start


def throw(person, *faces):
    dice = tuple(Die(face, 30 * place, 40 + 7 * len(faces)) for place, face in enumerate(faces))
    person.happen(partial(Still, dice=()))
    person.happen(partial(Still, dice=dice))


def order(person, action):
    person.happen(partial(Command, action=action, source="page"))


@pytest.mark.parametrize("count", range(1, 13))
def test_any_number_of_players_is_ready_to_score_within_six_presses(person, count):
    assert person.listing.title == "How many are playing?"
    assert presses_to_start(person, count) <= 6
    throw(person, 1, 1, 1, 5, 5, 5)
    person.press(Button.BANK)
    assert person.table.game.scores["Red"] == 2500


def test_a_wrong_count_is_put_right_and_colours_are_not_remembered_as_names(person, tmp_path):
    person.sit_at(new_table(folder=tmp_path)).choose("5 players")
    person.press(Button.UNDO)
    person.choose("3 players")
    assert person.listing.title == "Red, Blue and Green"
    person.choose("Enter names here", "Keep Red", "Spell a name")
    person.spell("Bo")
    person.choose("Keep Green", "Start playing")
    assert person.screen.scores == (("Red", 0), ("Bo", 0), ("Green", 0))

    person.sit_at(new_table(folder=tmp_path)).choose("2 players", "Enter names here")
    assert person.listing.items == ("Bo", "Keep Red", "Spell a name")


def test_it_offers_the_code_for_a_phone_and_comes_back(person):
    class WithANetwork(Host):
        def invite(self, watch_only):
            return Pairing("http://192.168.1.2:8080/", "123456")

    person.sit_at(new_table(host=WithANetwork())).choose("2 players", "Names by phone")
    assert isinstance(person.screen, Pairing)
    person.press(Button.UNDO)
    assert person.listing.title == "Red and Blue"


def test_a_fault_shows_over_the_first_question_and_does_not_close_it(person):
    person.happen(partial(Fault, device=Device.CAMERA, reason="None was found"))
    assert person.table.view(person.now).screen.headline == "NO CAMERA"
    assert person.table.view(person.now + 5).screen.title == "How many are playing?"


def test_nobody_has_to_answer_it(person):
    throw(person, 1, 2, 3, 3, 5, 6)
    assert (person.screen.player, person.screen.bank) == ("P1", 150)

    order(person.sit_at(new_table()), actions.Dice((4,)))
    assert (type(person.screen), person.table.game.turn) == (Banner, "P2")

    order(person.sit_at(new_table()), actions.Tap(Button.BANK))  # It skips the roll-off.
    assert (type(person.screen), person.table.game.turn) == (Scores, "P1")

    order(person.sit_at(new_table()), actions.Tap(Button.NEXT, held=True))
    assert "Enter the points" in person.listing.items


def test_a_box_with_players_does_not_ask(person):
    assert not isinstance(person.sit_at(new_table(["Ann", "Bob"])).screen, Listing)


@pytest.mark.parametrize("name", ["Ann", "Abcdefghi", "Jklmnopqr", "Stuvwxyz"])
def test_any_name_can_be_spelt_whether_the_menu_knows_it_or_not(person, name):
    person.choose("2 players", "Enter names here", "Spell a name")
    person.spell(name)
    assert person.table.game.turn == name


def test_undo_takes_back_one_letter(person):
    person.choose("2 players", "Enter names here", "Spell a name", "A B C D", "B", "A B C D", "A")
    assert person.listing.title == "Name: Ba_"
    person.press(Button.UNDO)
    assert person.listing.title == "Name: B_"


def test_a_name_that_is_taken_is_refused_and_can_be_changed(person):
    person.choose("2 players", "Enter names here", "Spell a name")
    person.spell("Blue")
    assert person.announcements[-1].text == "Two players are called Blue"
    assert person.listing.title == "Name: Blue_"


def test_every_throw_of_six_dice_is_entered_within_fifteen_presses(person):
    assert max(presses_for_each_throw(person)) <= 15


@pytest.mark.parametrize(
    ("preset", "faces"), [("standard", (1, 2, 3, 4, 5, 6)), ("spicy", (1, 2, "3r", 4, 5, 6))]
)
def test_so_is_the_longest_while_the_camera_works(person, preset, faces):
    person.sit_at(new_table(["Ann", "Bob"], Rules.load(preset)))
    throw(person, 1, 1, 1, 5, 5, 5)  # Its fixes make the list that holding NEXT opens longer.
    person.press(Button.NEXT, held=True)
    person.choose("Enter a throw")
    person.enter(faces)
    assert (person.table.game.dice, person.presses) == (faces, 15)


def test_points_are_entered_in_steps_that_the_rules_can_score(person):
    in_tens = Rules.load("minimal").changed(single_one=10, single_five=5, triple=10, opening=0)
    person.sit_at(new_table(["Ann", "Bob"], in_tens))
    order(person, actions.Tap(Button.NEXT, held=True))
    person.choose("Enter the points", "+5", "+10", "Done: 15")
    assert person.table.game.scores["Ann"] == 15


def note(person, later=0):
    return person.table.view(person.now + later).screen.note


def test_tips_stop_once_the_family_has_done_the_thing_even_after_a_restart(person, tmp_path):
    def start():
        table = new_table(["Ann", "Bob"], Rules.load().changed(opening=0), tmp_path)
        person.sit_at(table).happen(partial(Still, dice=()))

    start()
    assert note(person) == "Throw 6 dice in the tray"
    throw(person, 1, 1, 1, 5, 2, 3)
    assert note(person) == "Press BANK to score 350"
    person.press(Button.BANK)
    assert person.screen.note == "A mistake? Press UNDO"
    throw(person, 1, 2, 3, 3, 4, 6)
    assert note(person) == "For more, throw 5 again"
    throw(person, 1, 2, 3, 4, 4)
    assert note(person) == "Wrong? Hold NEXT"
    order(person, actions.Tap(Button.NEXT, held=True))
    person.press(Button.UNDO)
    assert note(person) == ""

    start()
    assert note(person) == ""
    throw(person, 1, 1, 1, 5, 2, 3)
    assert note(person) == "NEXT keeps other dice"


def test_a_tip_that_nobody_follows_is_shown_three_times(person):
    person.sit_at(new_table(["Ann", "Bob"]))
    notes = []
    for _ in range(5):
        order(person, actions.GiveUp())
        notes.append(person.screen.note)
    assert notes == ["Throw 6 dice in the tray"] * 3 + ["A mistake? Press UNDO"] * 2


def test_a_tip_takes_turns_with_a_note_and_never_says_to_bank_too_little(person):
    person.sit_at(new_table(["Ann", "Bob"]))
    throw(person, 1, 2, 3, 3, 4, 6)
    assert "500" in note(person)
    assert note(person, later=4) == "For more, throw 5 again"


def test_holding_roll_at_the_first_question_turns_on_the_full_voice():
    settings = SettingsStore()
    table = Table(Game.start(UNNAMED), Journal(), Recorder(None, PictureCache()), settings, Host())
    table.handle(Press(1, Button.ROLL, held=True))
    assert settings.current.voice
    assert settings.current.voice_form == "full"
    assert table.view(9).steady.title == "How many are playing?"
