"""A player who hears the voice and has the four buttons, and knows nothing else."""

import re
from random import Random

from farkle_pi.box.sound.speech import Narrator
from farkle_pi.events import actions
from farkle_pi.events.button import Button
from farkle_pi.events.camera_events import Die, Still
from farkle_pi.events.events import Command, Press, Tick
from tests.helpers import THROW, Seated


class Blind:
    def __init__(self, table, seed=0):
        self._table, self._narrator, self._rng = table, Narrator(), Random(seed)
        self._hear(Tick(0))

    def _hear(self, event):
        news = self._table.table.handle(event).announcements
        self._table.now = event.at
        self.heard = self._narrator.words(self._table.table.view(event.at), news)
        return self.heard

    def press(self, button, held=False):
        return self._hear(Press(self._table.now + 2, Button(button), held))

    def find(self, *labels):
        for label in labels:
            for _ in range(30):
                if re.search(rf"(^|[.?] ){label}, (\w+, )?\d+ of", self.heard):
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
    for labels in (("Rules", "Target", "2500"), ("Players", "Add a player", "P3")):
        player.press("UNDO", held=True)
        player.find(*labels)
    totals, count = dict.fromkeys(("Ann", "Bob", "P3"), 0), 6
    while "wins" not in player.heard:
        heard, count = player.throw(count), 6
        if "farkles" in heard:
            continue
        worth = int(re.search(r"Bank gives (\d+)", heard)[1])
        if worth >= 300:
            heard = player.press("BANK")
        if banked := re.match(r"(\w+) banks", heard):
            totals[banked[1]] += worth
        else:
            again = player.press("ROLL")
            count = int(re.search(r"throw (\d)", again)[1])
    winner, score = re.search(r"(\w+) wins with (\d+)", player.heard).groups()
    assert totals == table.game.scores
    assert (winner, int(score)) == (table.game.winner, max(totals.values()))
    buttons = "Next goes down, Roll chooses, Undo goes back."
    assert player.press("ROLL") == f"Start a new game? Yes, 1 of 2. {buttons}"
    assert player.press("NEXT") == "No, 2 of 2."


def test_what_is_said_of_a_throw_a_keep_and_the_status():
    table = Seated(preset="spicy").do(THROW.replace("5@", "5r@"))
    player = Blind(table)
    assert (
        player.heard
        == "1, 2, 3, 3, red 5, 6. Keep 1 and red 5 for 200, throw any four. Bank gives 200."
    )
    assert player.press("NEXT") == "Keep 1 for 100, throw any five. Bank gives 100."
    assert (
        player.press("ROLL", held=True)
        == "Ann's turn. This turn 100. Ann 0. Bob 0. Undo goes back."
    )


def test_passing_banners_and_turning_pages_are_not_said_again():
    table, narrator = Seated(players=list("ABCDEFG")).do("points 50"), Narrator()
    said = [narrator.words(table.table.view(table.now + later), []) for later in range(12)]
    assert said[0].startswith("B's turn. A 50, B 0")
    assert not any(said[1:])


def test_a_hint_is_said_with_its_throw_and_a_bots_turn_by_its_news():
    player = Blind(Seated().menu("Extras", "Turn hints on"))
    thrown = player._hear(Command(20, actions.Dice((1, 1, 1, 5, 5, 5))))
    hint = Command(20.1, actions.ShowHint(actions.Hint((1, 1, 1, 5, 5, 5), True, 0.02, 0.7, True)))
    assert player._hear(hint) == f"{thrown} Best: Bank, risk 2%."
    player = Blind(Seated().do("make Ann, cautious, remote", "dice 1 2 3 3 4 6"))
    said = player._hear(Command(20, actions.Dice((2, 3, 3, 4, 5))))
    assert said == "Ann kept 1 and threw 2 3 3 4 5."


def test_a_lone_die_with_another_try_is_just_thrown_again():
    table = Seated(last_die_tries=2).do("dice 1 1 1 5 5 2", "dice 3")
    assert Blind(table).heard == "3. Throw it again. One more try."
