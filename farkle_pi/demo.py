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

from farkle_pi import intents
from farkle_pi.app import Box, Hardware
from farkle_pi.events import Button, Command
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


class Demo:
    """`by_itself`, simulated players play one game. Otherwise dice are thrown when asked.

    `scratch` stands in for the data folder, and only `recordings` outlast it.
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
        self._rng, self._asked = Random(seed), Queue[Iterator[Act]]()
        self.rig = Rig(Film(seed, (464, 448), looks), real_time=not by_itself)
        frames = self._frames(self._whole_game() if by_itself else self._on_request())
        tray = None if by_itself else self
        hardware = Hardware(
            lambda _: nullcontext(frames.__next__),
            self.rig.pins,
            PanelBus(shown),
            self.rig.clock,
            tray,
        )
        settings_store = SettingsStore(scratch / SETTINGS_FILE)
        self.box = Box(hardware, game, journal, settings_store, scratch, record, recordings)

    def dice(self) -> list[tuple[int, float, float]]:
        return [(die.face, *self.rig.film.place_of(die)) for die in self.rig.film.dice]

    def pick_up(self, x: float, y: float) -> None:
        self._ask(self._picking_up(x, y))

    def throw(self) -> None:
        self._ask(self._throwing())

    def _ask(self, acts: Iterator[Act]) -> None:
        if self._asked.qsize() < MOST_WAITING:
            self._asked.put(acts)

    def _frames(self, acts: Iterator[Act | None]) -> Iterator[Array]:
        while not self.rig.wired() and not self.box.stop.wait(0.01):
            pass
        yield from self.rig.wait(0.5)
        for act in acts:
            yield from self.rig.act(act) if act else self.rig.wait(0)
        self.box.stop.set()
        while True:
            yield self.rig.film.frame

    def _caught_up(self) -> Game:
        while not self.box.events.empty() and not self.box.stop.is_set():
            time.sleep(0.01)
        time.sleep(0.03)
        return self.box.table.game

    def _whole_game(self) -> Iterator[Act]:
        family = Family(self._rng, TIDY, self.box.table.game)
        while (game := self._caught_up()).turn:
            # Like people, they go by the display if it has come to differ from their own count.
            if game.bank_awaits_receiver:
                yield Push(Button.ROLL, 2)
            elif self.box.table.referee.question:
                yield Push(Button.UNDO, 1)
            elif game.dice:
                self.box.events.put(Command(self.rig.clock(), intents.GiveUp()))
            elif game.rules.turns_are_entered:
                yield from card_turn(self._rng)
            else:
                family.game = game
                yield from family.turn()

    def _on_request(self) -> Iterator[Act | None]:
        while True:
            yield from [None] if self._asked.empty() else self._asked.get()

    def _picking_up(self, x: float, y: float) -> Iterator[Act]:
        film = self.rig.film
        nearest = min(film.dice, key=lambda die: dist(film.place_of(die), (x, y)), default=None)
        yield Lay(tuple(die for die in film.dice if die is not nearest), 0.4)

    def _throwing(self) -> Iterator[Act]:
        """Take out the highlighted dice, unless some are out already, and throw the rest."""
        story, tray = self.box.table.referee.story, list(self.rig.film.dice)
        game, kept = (
            story.game,
            story.evidence.highlighted(story.game).dice if story.game.dice else (),
        )
        if game.dice and len(tray) == len(game.dice):
            for face in kept:
                tray.remove(next((die for die in tray if die.shows == face), tray[0]))
            if tray:
                yield Lay(tuple(tray), 0.3)
        if self.rig.film.dice:
            yield Lay((), 0.3)
        count = 1 if game.position.roll_off else (len(tray) if game.dice else 0) or game.rules.dice
        thrown: list[Cube] = []
        for face in fair_throw(self._rng, game, count, kept):
            thrown.append(replace(dropped(self._rng, face, thrown), owner=game.position.mover or 0))
        yield Lay(tuple(thrown), 0.5, thrown=True)
