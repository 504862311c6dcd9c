"""A family whose dice obey physics: they bounce out, lean on walls, and tip the kept dice."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import hypot, tau
from random import Random

from farkle_pi.events.button import Button
from farkle_pi.game.game import Game
from farkle_pi.game.scoring import Keep
from farkle_pi.sim.acts import DIE, Act, Cube, Lay, Push
from farkle_pi.sim.players import UNTIDY, WAYS_TO_KEEP, Family
from tests.referee.dice_physics import SURFACES, Surface, is_cocked, toss

# Estimates. These players never forget BANK or misuse a button, so that the dice are on trial.
HABITS = {
    "dropped back": 0.25,
    "sorted or nudged": 0.05,
    "ROLL pressed": 0.1,
    "no still between throws": 0.05,
    "still lost": 0.05,
    "passing hand": 0.05,
    "hot dice banked": 0.2,
    "BANK after gathering": 0.2,
    "tipped die turned back": 0.5,
    "cocked die seen as unsure": 0.75,
}
# What physics does to a turn, as it is noted among the turn's habits
MISHAPS = [
    "kept die knocked",
    "kept die tipped",
    "die off the tray",
    "cocked die",
    "late die bumps",
]
STYLES = {way: {way: 1.0, **HABITS} for way in WAYS_TO_KEEP}
STYLES["any of these, turn by turn"] = {**{way: UNTIDY[way] for way in WAYS_TO_KEEP}, **HABITS}


class PhysicalFamily(Family):
    """Players who throw with a physics engine. Each family has its own tray and strength."""

    def __init__(self, rng: Random, mix: Mapping[str, float], game: Game) -> None:
        super().__init__(rng, mix, game)
        self._surface: Surface = rng.choice(list(SURFACES.values()))
        self._usual_speed = rng.uniform(0.4, 0.75)

    def _land(self, count: int, keep: Keep | None) -> Iterator[Act]:
        if keep and keep == self.game.legal_keeps[0] and self._does("ROLL pressed"):
            yield Push(Button.ROLL, self._pause(0.6))
        self._hurried = False
        self._throw = []
        faces_kept = {die: die.face for die in self._aside}
        while len(self._throw) < count:
            yield self._toss(count - len(self._throw), faces_kept)
            cocked = [die for die in self._throw if is_cocked(die)]
            if cocked:
                self.habits.add("cocked die")
                yield from self._take(cocked)
        self.game = self.game.throw([die.shows for die in self._throw], keep)
        yield from self._turn_back(faces_kept)
        if self.game.dice:
            yield from self._ponder()

    def _toss(self, count: int, faces_kept: dict[Cube, int]) -> Lay:
        """Throw some dice. `faces_kept` follows the kept dice to their new places."""
        facing = tau / 4 * (self._owner % 3) + self.rng.gauss(0, 0.2)
        speed = self._usual_speed * self.rng.uniform(0.6, 1.4)
        lying = list(self.tray)
        tossed = toss(self.rng, lying, count, facing, speed, self._surface)
        for before, after in zip(lying, tossed.rest, strict=False):
            self._note_knock(before, after)
            if before in faces_kept:
                face = faces_kept.pop(before)
                faces_kept.update({after: face} if after else {})
            for place in (self.tray, self._throw, self._aside):
                moved = (after if die == before else die for die in place)
                place[:] = [die for die in moved if die]
        landed = [die for die in tossed.rest[len(lying) :] if die]
        if len(landed) < count:
            self.habits.add("die off the tray")
        self._throw += landed
        self.tray += landed
        on_top = [die for die in self.tray if die.height > DIE / 2]
        in_view = [die for die in self.tray if die in on_top or not _is_under(die, on_top)]
        doubted = [
            die for die in in_view if is_cocked(die) and self._does("cocked die seen as unsure")
        ]
        return Lay(
            tuple(in_view),
            self._pause(2),
            thrown=True,
            guesses={die: die.face for die in doubted},
            flight=tossed.flight,
            released_at=tossed.released_at,
        )

    def _note_knock(self, before: Cube, after: Cube | None) -> None:
        tipped = not after or after.face != before.face
        if after and not tipped and hypot(after.x - before.x, after.y - before.y) < DIE / 4:
            return
        if before in self._throw:
            self.habits.add("late die bumps")
        else:
            self.habits.add("kept die tipped" if tipped else "kept die knocked")

    def _turn_back(self, faces_kept: dict[Cube, int]) -> Iterator[Act]:
        tipped = [die for die, face in faces_kept.items() if die.face != face or is_cocked(die)]
        if tipped and self.game.dice and self._does("tipped die turned back"):
            for die in tipped:
                self._shift(die, replace(die, face=faces_kept[die], tip=0, height=0))
            yield self._handled()


def _is_under(die: Cube, on_top: list[Cube]) -> bool:
    return any(hypot(die.x - other.x, die.y - other.y) < DIE / 2 for other in on_top)
