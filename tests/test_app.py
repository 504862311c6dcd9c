from contextlib import nullcontext
from itertools import cycle
from queue import SimpleQueue

from farkle_pi import Game, Rules
from farkle_pi.app import Box
from farkle_pi.box.hardware import Hardware
from farkle_pi.box.panels.small_panel import draw
from farkle_pi.events.button import Button
from farkle_pi.sim.bus import PanelBus
from farkle_pi.sim.film import Film
from farkle_pi.sim.rig import Rig
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.store.startup import saved_games
from farkle_pi.view.screens import Banner, Scores, ShownDie, Turn
from farkle_pi.view.tips import Tip
from farkle_pi.vision.pictures import open_picture
from tests.sim import filmed_games


def test_a_game_from_pictures_to_a_winner_by_way_of_pins_and_pixels(tmp_path, pictures):
    rig, sent, seen = Rig(Film(3, (640, 560))), SimpleQueue(), []
    empty = rig.film.frame

    def throw(*numbers):
        for number in numbers:
            for frame in (empty, open_picture(pictures / f"{number:02}.jpg")):
                rig.film.frame = frame
                yield from rig.wait(3)

    def await_pixels(screen):
        while sent.get(timeout=30).tobytes() != draw(screen).tobytes():
            pass
        seen.append(screen)

    first = tuple(ShownDie(face, face in (1, 5)) for face in (1, 2, 3, 3, 5, 6))
    screens = [
        Turn("Ann", 0, first, 150, 150, 4, "First bank needs 500"),
        Banner("", "Need 500 for a first bank, you have 150"),
        Banner("+900", "Ann banks 900 and has 900"),
        Scores((("Ann", 900), ("Bob", 0)), "Bob"),
        Banner("FARKLE", "Bob farkles", tuple(map(ShownDie, (2, 3, 4, 6))), alarm=True),
        Banner("WINNER", "Ann wins with 1250", alarm=True),
    ]

    def play():
        try:
            while not rig.wired():
                box.stop.wait(0.01)
            yield from throw(1)
            await_pixels(screens[0])
            rig.push(Button.BANK)
            await_pixels(screens[1])
            yield from throw(2, 3, 4)
            rig.push(Button.BANK)
            await_pixels(screens[2])
            yield from rig.wait(2)
            await_pixels(screens[3])
            yield from throw(5, 6)
            yield from throw(7, 8)
            rig.push(Button.BANK)
            yield from throw(5)
            for frame in (empty, open_picture(pictures / "06.jpg")):
                rig.film.frame = frame
                yield from rig.wait(0.4)
            await_pixels(screens[4])
            yield from rig.wait(3)
            await_pixels(screens[5])
        finally:
            box.stop.set()
        yield from cycle([empty])

    settings_store = SettingsStore()
    settings_store.change(tips_done=[tip.value for tip in Tip])
    frames = play()
    hardware = Hardware(
        lambda _: nullcontext(frames.__next__), rig.pins, PanelBus(sent.put), rig.clock
    )
    with saved_games(tmp_path) as journal:
        box = Box(
            hardware,
            Game.start(["Ann", "Bob"], Rules.load().changed(target=1000)),
            journal,
            settings_store,
            tmp_path,
        )
        box.run(lambda announcement: None)
        assert seen == screens
        assert (journal.latest().winner, box.table.faults.reasons) == ("Ann", {})


def test_a_short_game_from_drawn_frames_comes_to_the_right_scores():
    truth, replayed = filmed_games.play(seed=1, target=800)
    assert (replayed.table.game.scores, replayed.table.game.winner) == (truth.scores, truth.winner)
    assert replayed.counts["question"] == 0
