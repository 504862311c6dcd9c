"""A player who hears the voice and has the four buttons, and knows nothing else."""

import re
from random import Random

from farkle_pi import Rules
from farkle_pi.box.sound.narrator import Narrator
from farkle_pi.events import actions
from farkle_pi.events.button import Button
from farkle_pi.events.camera_events import Die, Still
from farkle_pi.events.events import Command, Press, Tick
from farkle_pi.game.turns import turns
from farkle_pi.recording.parse import parse
from tests.helpers import THROW, Seated


class Blind:
    def __init__(self, table, seed=0, form="full"):
        self._form = form
        self._table, self._narrator, self._rng = table, Narrator(), Random(seed)
        self._hear(Tick(0))

    def _hear(self, event):
        news = self._table.table.handle(event).announcements
        self._table.now = event.at
        self.said = self._narrator.said(self._table.table.view(event.at), news, self._form)
        self.heard = self.said.words
        return self.heard

    def press(self, button, held=False):
        return self._hear(Press(self._table.now + 2, Button(button), held))

    def do(self, line):
        ((_, event),) = parse(line, "test", None, ["unused"], Rules.load()).steps
        return self._hear(Command(self._table.now + 2, event.action))

    def find(self, *labels):
        for label in labels:
            for _ in range(30):
                if re.search(rf"(^|[.?] ){label}, (\w+, )?\d+ of", self.heard, re.I):
                    break
                self.press("NEXT")
            else:
                raise AssertionError(f"never heard {label}")
            self.press("ROLL")

    def throw(self, count):
        self._hear(Still(self._table.now + 2, ()))
        dice = tuple(
            Die(self._rng.randint(1, 6), 30 * n, self._rng.uniform(0, 200)) for n in range(count)
        )
        return self._hear(Still(self._table.now + 2, dice))


def test_a_game_from_the_menu_to_the_winner_by_ear():
    table = Seated(opening=500)
    player = Blind(table)
    for labels in (("Rules", "Target", "twenty-five hundred"), ("Players", "Add a player", "P3")):
        player.press("UNDO", held=True)
        player.find(*labels)
    banks, count = 0, 6
    while "wins" not in player.heard:
        heard, count = player.throw(count), 6
        if "farkles" in heard:
            continue
        if not re.search(r"bank [12]?[05]0\b", heard):
            player.press("BANK")
        if re.match(r"\w+ (has|leads)", player.heard):
            banks += 1
        else:
            count = int(re.search(r"throw (\d)", heard)[1])
    assert re.search(r"(\w+) wins with", player.heard)[1] == table.game.winner
    assert banks == sum(turn.ending == "banked" for turn in turns(table.game))
    buttons = "Next goes down, Roll chooses, Undo goes back."
    assert player.press("ROLL") == f"Start a new game? Yes, 1 of 4. {buttons}"
    assert not player.said.full  # A page has no such buttons.
    assert player.press("NEXT") == "No, 2 of 4."


def test_the_caller_says_what_a_person_keeping_score_would():
    caller = Blind(Seated(target=3000, preset="standard"), form="caller")
    for line, words in [
        ("dice 1 2 3 4 5 6", "Straight! Fifteen hundred."),
        ("bank", "Ann has fifteen hundred. Bob."),
        ("dice 4 4 4 2 3 6", "Three fours. 400."),
        ("dice 1 2 3", "500."),
        ("dice 1 5", "Hot dice! 650."),
        ("dice 2 2 3 3 4 6", "Farkle. Ann."),
        ("points 0", "Farkle. Bob."),
        ("points 2000", "Bob leads with 2000. Ann."),
        ("points 1500", "Ann leads with 3000. Last round. Bob."),
        ("points 50", "Ann wins with 3000."),
    ]:
        assert caller.do(line) == words


def test_the_full_form_has_each_thing_once_and_holding_roll_repeats_the_throw():
    player = Blind(Seated(preset="spicy").do(THROW.replace("5@", "5r@")))
    throw = "1 2 3 3 red 5 6, keep 1 red 5, throw 4, bank 200."
    assert (player.heard, player.said.full, player.said.throw) == (throw,) * 3
    assert player.press("NEXT") == "Keep 1, throw 5, bank 100."
    assert player.press("ROLL", held=True).startswith(f"{throw} Ann's turn. This turn 100. Ann 0.")


def test_passing_banners_and_turning_pages_are_not_said_again():
    table, narrator = Seated(players=list("ABCDEFG")).do("points 50"), Narrator()
    said = [narrator.said(table.table.view(table.now + later), [], "full") for later in range(12)]
    assert [each.words for each in said] == ["B's turn, with 0."] + [""] * 11


def test_a_hint_waits_for_its_throw_to_be_said():
    player = Blind(Seated().menu("Extras", "Turn hints on"), form="caller")
    player.do("dice 1 2 3 3 5 6")
    hint = actions.ShowHint(actions.Hint((1,), False, 0.08, 0.5, True))
    assert player._hear(Command(20, hint)) == "Best play: keep 1 and throw again."
    assert not player.said.cuts_in


def test_a_lone_die_with_another_try_is_just_thrown_again():
    table = Seated(last_die_tries=2).do("dice 1 1 1 5 5 2", "dice 3")
    assert Blind(table).heard == "3, throw it again. One more try."


def test_a_name_that_no_voice_can_say_is_called_by_its_colour():
    player = Blind(Seated(players=["Ann", "סבתא"]), form="caller")
    assert player.do("points 50") == "Ann has 50. Blue."
    assert "סבתא" in player.said.full
