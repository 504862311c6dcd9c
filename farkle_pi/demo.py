"""The simulated table: the real box, wired to a rig in place of hardware."""

import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from queue import SimpleQueue
from random import Random

from PIL import Image

from farkle_pi.app import Box, Kit
from farkle_pi.events import Button, Command
from farkle_pi.game.game import Game
from farkle_pi.sim.acts import Act, Cube, Lay, Push, dropped
from farkle_pi.sim.bus import PanelBus
from farkle_pi.sim.film import Film
from farkle_pi.sim.paint import Array
from farkle_pi.sim.players import TIDY, Family
from farkle_pi.sim.rig import Rig
from farkle_pi.store.journal import Journal
from farkle_pi.store.preferences import Preferences
from farkle_pi.table import intents


class Demo:
    """`by_itself`, simulated players play one game. Otherwise dice are thrown when asked.

    Nothing is saved but recordings, which go to `folder`.
    """

    def __init__(
        self, game: Game, shown: Callable[[Image.Image], None], by_itself: bool, seed: int,
        folder: Path | None = None, record: bool = False,
    ) -> None:  # fmt: skip
        self._rng, self._asked = Random(seed), SimpleQueue[None]()
        self.rig = Rig(Film(seed, (464, 448)), real_time=not by_itself)
        frames = self._frames(self._whole_game() if by_itself else self._on_request())
        kit = Kit(
            lambda: nullcontext(frames.__next__), self.rig.pins, PanelBus(shown), self.rig.clock
        )
        self.box = Box(kit, game, Journal(), Preferences(), folder, record)

    def throw(self) -> None:
        self._asked.put(None)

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
            if self.box.table.scorer.referee.question:
                yield Push(Button.UNDO, 1)
            elif game.dice:
                self.box.events.put(Command(self.rig.clock(), intents.GiveUp()))
            else:
                family.game = game
                yield from family.turn()

    def _on_request(self) -> Iterator[Act | None]:
        while True:
            if self._asked.empty():
                yield None
            else:
                self._asked.get()
                yield from self._next_throw()

    def _next_throw(self) -> Iterator[Act]:
        """Take out the highlighted dice, pick up the rest and throw them."""
        story, tray = self.box.table.scorer.referee.story, list(self.rig.film.dice)
        game = story.game
        count = 1 if game.position.roll_off else game.rules.dice
        if game.dice:
            keep = story.signs.highlighted(game)
            count = game.dice_after(keep)
            for face in keep.dice:
                tray = [
                    die
                    for die in tray
                    if die is not next((d for d in tray if d.face == face), None)
                ]
            if tray:
                yield Lay(tuple(tray), 0.3)
        if self.rig.film.dice:
            yield Lay((), 0.3)
        thrown: list[Cube] = []
        for _ in range(count):
            thrown.append(dropped(self._rng, self._rng.randint(1, 6), thrown))
        yield Lay(tuple(thrown), 0.5, thrown=True)
