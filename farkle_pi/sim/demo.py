"""The simulated table: the real box, wired to a rig in place of hardware."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from math import dist
from pathlib import Path
from queue import Queue
from random import Random

from PIL import Image

from farkle_pi.app import Box
from farkle_pi.box.hardware import Hardware
from farkle_pi.events import actions
from farkle_pi.events.button import Button
from farkle_pi.events.events import Command
from farkle_pi.game.box_dice import fair_throw
from farkle_pi.game.game import Game
from farkle_pi.sim.acts import Act, Cube, Lay, Push, dropped
from farkle_pi.sim.bus import PanelBus
from farkle_pi.sim.film import IVORY, Film
from farkle_pi.sim.looks import Look
from farkle_pi.sim.paint import Array
from farkle_pi.sim.players import TIDY, Family, card_turn
from farkle_pi.sim.rig import Rig
from farkle_pi.store.journal import Journal
from farkle_pi.store.settings_store import SETTINGS_FILE, SettingsStore

MOST_WAITING = 8  # requests for the simulated hand
FRAME_SIZE = (464, 448)  # pixels


class Demo:
    """A box whose camera, buttons and panel are simulated.

    Args:
        scratch: A folder that stands in for the data folder.
        shown: Is given each picture that the panel shows.
        by_itself: Whether simulated players play one game. If not, dice are thrown when asked.
        record: Whether to write the game as a bundle.
        recordings: Where bundles go, so that they outlast `scratch`.
        looks: What each player's dice look like.
    """

    def __init__(
        self,
        game: Game,
        journal: Journal,
        scratch: Path,
        shown: Callable[[Image.Image], None],
        by_itself: bool,
        seed: int,
        record: bool = False,
        recordings: Path | None = None,
        looks: Sequence[Look] = (IVORY,),
    ) -> None:
        self._rng = Random(seed)
        self._requests: Queue[Iterator[Act]] = Queue()
        self._thrown_on: object = None
        self.rig = Rig(Film(seed, FRAME_SIZE, looks), real_time=not by_itself)
        frames = self._frames(self._whole_game() if by_itself else self._on_request())
        tray = None if by_itself else self
        hardware = Hardware(
            lambda _: nullcontext(frames.__next__),
            self.rig.pins,
            PanelBus(shown),
            self.rig.clock,
            tray,
            can_shut_down=False,
        )
        settings_store = SettingsStore(scratch / SETTINGS_FILE)
        self.box = Box(hardware, game, journal, settings_store, scratch, record, recordings)

    def dice(self) -> list[tuple[int, float, float]]:
        """Each die's face, and its place as shares of the frame's width and height."""
        return [(die.face, *self.rig.film.place_of(die)) for die in self.rig.film.dice]

    def pick_up(self, x: float, y: float) -> None:
        """Take out the die nearest to a place, given as `dice` gives it."""
        if self._requests.qsize() < MOST_WAITING:
            self._requests.put(self._picking_up(x, y))

    def throw(self) -> None:
        """Take out the highlighted dice, unless some are out already, and throw the rest."""
        if not self.is_throwing:
            self._thrown_on = self._last_throw()
            self._requests.put(self._throwing())

    @property
    def is_throwing(self) -> bool:
        """Whether a throw has been asked for, and has yet to be read."""
        return bool(self._thrown_on) and self._thrown_on == self._last_throw()

    def _last_throw(self) -> object:
        story = self.box.table.referee.story
        return story.game, story.landing.dice if story.landing else ()

    def _frames(self, acts: Iterator[Act | None]) -> Iterator[Array]:
        while not self.rig.wired() and not self.box.stop.is_set():
            time.sleep(0.01)
        yield from self.rig.wait(0.5)
        for act in acts:
            if act:
                yield from self.rig.act(act)
            else:
                yield from self.rig.wait(0)
        self.box.stop.set()
        while True:
            yield self.rig.film.frame

    def _caught_up(self) -> Game:
        """The game, once the table has taken every event so far."""
        while not self.box.events.empty() and not self.box.stop.is_set():
            time.sleep(0.01)
        time.sleep(0.03)
        return self.box.table.game

    def _whole_game(self) -> Iterator[Act]:
        family = Family(self._rng, TIDY, self.box.table.game)
        game = self._caught_up()
        while game.turn:
            # Like people, they go by the display if it has come to differ from their own count.
            if game.bank_awaits_receiver:
                yield Push(Button.ROLL, 2)
            elif self.box.table.referee.question:
                yield Push(Button.UNDO, 1)
            elif game.dice:
                self.box.events.put(Command(self.rig.clock(), actions.GiveUp()))
            elif game.rules.turns_are_entered:
                yield from card_turn(self._rng)
            else:
                family.game = game
                yield from family.turn()
            game = self._caught_up()

    def _on_request(self) -> Iterator[Act | None]:
        while True:
            if self._requests.empty():
                yield None
            else:
                yield from self._requests.get()

    def _picking_up(self, x: float, y: float) -> Iterator[Act]:
        film = self.rig.film
        nearest = min(film.dice, key=lambda die: dist(film.place_of(die), (x, y)), default=None)
        yield Lay(tuple(die for die in film.dice if die is not nearest), 0.4)

    def _throwing(self) -> Iterator[Act]:
        story = self.box.table.referee.story
        game = story.game
        kept = story.evidence.highlighted(game).dice if game.dice else ()
        # After an undo or a throw that was typed in, the tray does not hold the game's dice.
        in_tray = list(self.rig.film.dice) if story.lying else []
        if game.dice and len(in_tray) == len(game.dice):
            for face in kept:
                in_tray.remove(next((die for die in in_tray if die.shows == face), in_tray[0]))
            if in_tray:
                yield Lay(tuple(in_tray), 0.3)
        if self.rig.film.dice:
            yield Lay((), 0.3)
        if game.position.roll_off:
            count = 1
        elif game.dice and in_tray:
            count = len(in_tray)
        elif game.dice:
            count = game.dice_after(story.evidence.highlighted(game))
        else:
            count = game.rules.dice
        thrown: list[Cube] = []
        for face in fair_throw(self._rng, game, count, kept):
            die = dropped(self._rng, face, thrown)
            thrown.append(replace(die, owner=game.position.mover or 0))
        yield Lay(tuple(thrown), 0.5, thrown=True)
        if self._requests.empty():
            self._thrown_on = None
