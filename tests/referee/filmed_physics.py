"""Whole games from pixels to score: physics throws the dice, and most turns have a mishap."""

from dataclasses import replace as changed
from random import Random

import numpy as np
from msgspec.structs import replace

from farkle_pi.events.camera_events import Die, Still
from farkle_pi.events.events import Event, Press
from farkle_pi.sim.acts import Act, Cube, Lay, Push
from farkle_pi.sim.film import FRAME, Film
from farkle_pi.sim.looks import any_look
from farkle_pi.sim.paint import Array
from farkle_pi.vision.reader import Reader
from farkle_pi.watching.watcher import Watcher
from tests.referee.evening import ALL, Evening, Figures, Onlooker
from tests.referee.physical_players import STYLES, PhysicalFamily
from tests.sim.mishaps import MISHAPS, Mishap, Place

NOTHING = "no mishap"
PLAIN, HIDING = "a plain mishap", "a mishap that hides dice"
LONGEST_REST = 1.4  # seconds that are filmed of each pause
CHANCE = 0.5  # that a throw brings a mishap, in a turn that has had none


class Camera(Onlooker):
    """Films each act for the real watcher and reader. Each seed has other dice."""

    def __init__(self, seed: int, reader: Reader) -> None:
        # Clean dice, since these players never stop to fix a reading.
        look = changed(any_look(np.random.default_rng(seed)), logo=0, wear=0, ripple=0)
        self._film = Film(seed, looks=[look])
        self._watcher = Watcher(reader)
        self._rng = Random(seed)
        self._clock = 0.0
        self._dice: tuple[Die, ...] = ()
        self._mishap: tuple[Mishap, float, Place] | None = None  # with its start
        self.habits: set[str] = set()  # The family's, to which each mishap's name is added.

    def _watch(self, frames: list[Array]) -> list[Event]:
        events: list[Event] = []
        for frame in frames:
            self._clock += FRAME
            if self._mishap:
                mishap, start, place = self._mishap
                frame = mishap(frame, self._clock - start, place)
            events += self._watcher.feed(self._clock, frame)
        stills = [event for event in events if isinstance(event, Still)]
        self._dice = stills[-1].dice if stills else self._dice
        return events

    def _rest(self, seconds: float) -> list[Array]:
        return [self._film.frame] * round(min(seconds, LONGEST_REST) / FRAME)

    def events(self, act: Act, now: float) -> list[Event]:
        """What the watcher makes of the act's frames."""
        start, frames = self._clock, []
        if isinstance(act, Lay):
            self._perhaps_a_mishap(act)
            frames = list(self._film.frames(act))
        # If it is not seen, the next act follows with no frame at rest.
        frames = (
            frames + self._rest(act.pause) if isinstance(act, Push) or act.seen else frames[:-1]
        )
        seen = [replace(event, at=now + event.at - start) for event in self._watch(frames)]
        return [Press(now, act.button), *seen] if isinstance(act, Push) else seen

    def _perhaps_a_mishap(self, lay: Lay) -> None:
        thrown = [die for die in lay.dice if die not in self._film.dice]
        if self._mishap or not (lay.thrown and thrown) or self._rng.random() > CHANCE:
            return
        mishap = self._rng.choice(list(MISHAPS.values()))
        x, y = np.multiply(self._film.place_of(thrown[-1]), self._film.frame.shape[1::-1])
        self._mishap = (mishap, self._clock, (round(x), round(y)))
        self.habits |= {mishap.name, PLAIN if mishap.plain else HIDING}

    def after_a_turn(self) -> list[Event]:
        """Let any mishap run its course, so that each turn has its own."""
        if not self._mishap:
            self.habits.add(NOTHING)
            return []
        left = self._mishap[1] + self._mishap[0].seconds - self._clock
        start, frames = self._clock, [self._film.frame] * round(max(0, left + 1) / FRAME)
        events = [replace(event, at=event.at - start) for event in self._watch(frames)]
        self._mishap = None
        return events

    def lying(self, tray: list[Cube]) -> tuple[Die, ...]:
        """The dice of the last still."""
        self._watch(self._rest(0.5))
        return self._dice


class FilmedEvening(Evening):
    """An evening whose turns are also counted under their mishaps."""

    def __init__(self, seed: int, reader: Reader) -> None:
        self._camera = Camera(seed, reader)
        style = list(STYLES.values())[seed % len(STYLES)]
        super().__init__(style, seed, PhysicalFamily, self._camera)

    def _act_out_turn(self) -> bool:
        self._camera.habits = set()
        troubled = super()._act_out_turn()
        start = self.now
        for event in self._camera.after_a_turn():
            self.now = start + event.at
            if not troubled:
                self._play(replace(event, at=self.now))
        asks = not troubled and bool(self.replayed.table.referee.question)
        self.family.habits |= self._camera.habits
        if asks or troubled:
            self.figures.questions.update(self._camera.habits | ({ALL} if asks else set()))
        return troubled or asks


def play(seed: int, reader: Reader, most_turns: int) -> Figures:
    """Film one game to its end, or for so many turns. The styles of keeping take turns by seed."""
    evening = FilmedEvening(seed, reader)
    first = evening.family.game
    for _ in range(most_turns):
        evening.turn()
        if evening.family.game.move_number == first.move_number:  # A new game has begun.
            break
    return evening.figures
