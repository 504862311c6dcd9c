"""People at the table. They know what they mean to do, and owe nothing to the referee."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from farkle_pi.events.button import Button
from farkle_pi.game.box_dice import fair_throw
from farkle_pi.game.dice import Face
from farkle_pi.game.game import Game
from farkle_pi.game.scoring import Keep
from farkle_pi.sim.acts import DIE, Act, Cube, Lay, Push, clear_of, dropped

TIDY = {"kept dice taken out": 1.0, "hot dice banked": 0.2}
# Estimates of an untidy family. The first four are the ways to keep dice, one to a turn.
UNTIDY = {
    "kept dice taken out": 0.4,
    "kept dice pushed aside": 0.25,
    "kept dice left lying": 0.1,
    "all scooped up": 0.25,
    "dropped back": 0.25,
    "dropped back in two handfuls": 0.3,
    "leftovers stay": 0.05,
    "stray press": 0.02,
    "seventh die": 0.005,
    "sorted or nudged": 0.15,
    "ROLL pressed": 0.1,
    "ROLL pressed late": 0.1,
    "kept die knocked": 0.1,
    "no still between throws": 0.05,
    "passing hand": 0.05,
    "die off the tray": 0.02,
    "unsure die": 0.02,
    "settled by a second look": 0.8,
    "wrong guess": 0.25,
    "cocked die": 0.01,
    "gathered unread": 0.005,
    "glimpsed": 0.8,
    "still lost": 0.05,
    "poorer keep": 0.02,
    "hot dice banked": 0.2,
    "BANK after gathering": 0.2,
    "BANK forgotten": 0.02,
}
WAYS_TO_KEEP = list(UNTIDY)[:4]
# The habits that leave no room for doubt, so that a filmed game has one right score.
FILMED = {
    habit: UNTIDY[habit]
    for habit in (
        *WAYS_TO_KEEP,
        "sorted or nudged",
        "ROLL pressed",
        "kept die knocked",
        "passing hand",
        "hot dice banked",
        "BANK after gathering",
    )
}
BANK_AT = (300, 250, 400, 950, 2800, 16800)  # by the dice left to throw


class Family:
    """Players who act out the turns of a game.

    Args:
        mix: The chance of each habit, such as `TIDY` or `UNTIDY`.
    """

    def __init__(self, rng: Random, mix: Mapping[str, float], game: Game) -> None:
        self.rng, self.mix = rng, mix
        self.game = game  # as the players know it
        self.tray: list[Cube] = []
        self.habits: set[str] = set()  # those shown in this turn
        self._throw: list[Cube] = []  # the last throw's dice that are still in the tray
        self._aside: list[Cube] = []  # kept dice in the tray
        self._hurried = False  # No still is seen until the next throw.
        self._owner = 0  # The seat whose dice are thrown.

    def _does(self, habit: str) -> bool:
        """Draw whether the player shows this habit now, and note it if so."""
        does = self.rng.random() < self.mix.get(habit, 0)
        if does:
            self.habits.add(habit)
        return does

    def _pause(self, usual: float = 1.2) -> float:
        return usual * self.rng.uniform(0.6, 1.6)

    def _handled(self) -> Lay:
        """The tray as a hand leaves it. The camera may get no still of it."""
        pause = self._pause(0.7)
        unseen = self._hurried or self._does("still lost")
        return Lay(tuple(self.tray), pause, seen=not unseen)

    def _take(self, dice: list[Cube]) -> Iterator[Act]:
        dice = list(dice)  # The caller may have passed one of the lists that change below.
        if dice:
            for place in (self.tray, self._throw, self._aside):
                place[:] = [die for die in place if die not in dice]
            yield self._handled()

    def _shift(self, die: Cube, to: Cube) -> None:
        to = replace(to, red=die.red, owner=die.owner)
        for place in (self.tray, self._throw, self._aside):
            place[:] = [to if other == die else other for other in place]

    def _drop(self, count: int, faces: Sequence[Face] = ()) -> list[Cube]:
        for number in range(count):
            die = dropped(self.rng, faces[number] if faces else self.rng.randint(1, 6), self.tray)
            self.tray.append(replace(die, owner=self._owner))
        return self.tray[len(self.tray) - count :]

    def turn(self) -> Iterator[Act]:
        """One turn, from picking the dice up to handing them over."""
        self.habits = set()
        self._throw, self._aside = [], []
        self._owner = self.game.position.mover or 0
        way = self.rng.choices(WAYS_TO_KEEP, [self.mix.get(way, 0) for way in WAYS_TO_KEEP])[0]
        self.habits.add(way)
        self._hurried = self._does("no still between throws")
        if len(self.tray) > 6 or self.game.position.leftovers or not self._does("leftovers stay"):
            yield from self._take(self.tray)
        stray = self.rng.randrange(3) if self._does("stray press") else None
        keep: Keep | None = None
        count = self.game.rules.dice
        leftovers = self.game.position.leftovers
        if leftovers and leftovers.points >= BANK_AT[0] and leftovers.dice > 2:
            count = leftovers.dice
        while True:
            yield from self._land(count, keep)
            if not self.game.dice:
                break
            if stray == 0:
                yield Push(self.rng.choice([Button.ROLL, Button.NEXT]), self._pause(), meant=False)
            stray = None if not stray else stray - 1
            keep = self._choose()
            if not keep:
                yield from self._bank()
                break
            count = self.game.dice_after(keep)
            yield from self._set_aside(keep, way)
        yield from self._hand_over()
        if stray is not None and "BANK forgotten" not in self.habits:
            yield Push(
                self.rng.choice([Button.ROLL, Button.NEXT, Button.BANK]), self._pause(), meant=False
            )

    def _land(self, count: int, keep: Keep | None) -> Iterator[Act]:
        """Throw `count` dice after a keep, or at the start of the turn."""
        pressed = keep and self._does("ROLL pressed")
        late = pressed and self._does("ROLL pressed late")
        if pressed and not late:
            yield Push(Button.ROLL, self._pause(0.6))
        self._hurried = False
        if self._aside and self._does("kept die knocked"):
            die = self.rng.choice(self._aside)
            self._shift(
                die, dropped(self.rng, die.face, [d for d in self.tray if d != die], die, 2.5 * DIE)
            )
        red = self.game.rules.red_faces
        faces = fair_throw(self.rng, self.game, count, keep.dice if keep else ()) if red else ()
        self._throw = self._drop(count, faces)
        if self._does("gathered unread"):
            yield Lay(tuple(self.tray), 0, thrown=True, seen=False, glimpsed=self._does("glimpsed"))
            self._hurried = True
        else:
            yield from self._mishaps()
        self.game = self.game.throw([die.shows for die in self._throw], keep)
        if late:
            yield Push(Button.ROLL, self._pause())
        if not self._hurried:
            yield from self._ponder()

    def _mishaps(self) -> Iterator[Act]:
        """The throw as the camera sees it, with any die that is lost, cocked or misread."""
        last, rng = self._throw[-1], self.rng
        others = tuple(die for die in self.tray if die != last)
        if self._does("die off the tray"):
            yield Lay(others, self._pause(3), thrown=True)
        elif self._does("cocked die"):
            cocked = dropped(rng, rng.randint(1, 6), self.tray)
            yield Lay((*others, cocked), self._pause(2), thrown=True, guesses={cocked: cocked.face})
            yield replace(self._handled(), dice=others)
        if len(self._throw) == self.game.rules.dice and self._does("seventh die"):
            seventh = self._drop(1)
            yield Lay(tuple(self.tray), self._pause(2), thrown=True)
            yield from self._take(seventh)
        elif self._does("unsure die"):
            wrong = self._does("wrong guess")
            guess = (
                rng.choice([face for face in range(1, 7) if face != last.face])
                if wrong
                else last.face
            )
            yield Lay(tuple(self.tray), self._pause(), thrown=True, guesses={last: guess})
            if self._does("settled by a second look"):
                yield Lay(tuple(self.tray), self._pause(), second_look=True)
        else:
            yield Lay(tuple(self.tray), self._pause(2), thrown=True)

    def _ponder(self) -> Iterator[Act]:
        """What hands do while the player thinks."""
        if "unsure die" in self.habits and "settled by a second look" not in self.habits:
            return  # any later still would be the second look that was not to be had
        if self._does("passing hand"):
            yield self._handled()
        if self._does("sorted or nudged"):
            reach = self.rng.choice([2, 12]) * DIE
            for die in self.rng.sample(self._throw, self.rng.randint(1, len(self._throw))):
                self._shift(
                    die, dropped(self.rng, die.face, [d for d in self.tray if d != die], die, reach)
                )
            yield self._handled()

    def _choose(self) -> Keep | None:
        """The keep to throw on with, or None to bank."""
        game, keeps = self.game, self.game.legal_keeps
        position, best = game.position, keeps[0]
        seat, worth = position.seat(position.mover), game.turn_points + best.points
        behind = position.due is not None and seat.score + worth <= position.leader.score
        may_bank = not game.why_not_bank(best) and not behind
        if game.rules.exact_target and worth >= game.points_to_target:
            return best if game.why_not_bank(best) else None
        if len(best.dice) == len(game.dice):
            return None if may_bank and self._does("hot dice banked") else best
        if may_bank and worth >= BANK_AT[game.dice_after(best) - 1]:
            return None
        size = len((best if self.rng.random() < 0.6 else self.rng.choice(keeps)).dice)
        highest, *poorer = [keep for keep in keeps if len(keep.dice) == size]
        return self.rng.choice(poorer) if poorer and self._does("poorer keep") else highest

    def _set_aside(self, keep: Keep, way: str) -> Iterator[Act]:
        self._hurried = self._hurried or self._does("no still between throws")
        rest, kept = list(self._throw), []
        for face in keep.dice:
            kept.append(rest.pop([die.shows for die in rest].index(face)))
        if not rest or way == "all scooped up":
            yield from self._take(self._throw + self._aside)
            return
        if way == "kept dice taken out":
            yield from self._take(kept)
        else:
            self._aside += kept
        if way == "kept dice pushed aside":
            for die in kept:
                others = [other for other in self.tray if other != die]
                row = (Cube(die.face, 15 + 23 * n, y) for y in (15, 38, 61, 84) for n in range(8))
                self._shift(die, next(spot for spot in row if clear_of(spot.x, spot.y, others)))
            yield self._handled()
        yield from self._take(rest)

    def _bank(self) -> Iterator[Act]:
        self.game = self.game.bank()
        if self._hurried or self._does("BANK after gathering"):
            self._hurried = False
            yield from self._take(self._throw + self._aside)
        if not self._does("BANK forgotten"):
            yield Push(Button.BANK, self._pause(2))

    def _hand_over(self) -> Iterator[Act]:
        if self._hurried:
            self._hurried = False
            yield from self._take(self._throw + self._aside)
        outside = self.game.rules.dice - len(self._throw) - len(self._aside)
        if outside and self._throw and self._does("dropped back"):
            if outside > 1 and self._does("dropped back in two handfuls"):
                first_handful = self._drop(self.rng.randrange(1, outside))
                outside -= len(first_handful)
                yield replace(self._handled(), thrown=True)
            self._drop(outside)
            yield replace(self._handled(), thrown=True)


def card_turn(rng: Random) -> Iterator[Act]:
    """A turn of cards, entered on the buttons: some 1,000s, or a Farkle card."""
    back, choose = Push(Button.BANK, 0.3), Push(Button.ROLL, 0.3)
    yield from (choose, back, back)
    if rng.random() < 0.6:
        yield from (
            back,
            *[choose] * rng.randint(1, 2),
            Push(Button.NEXT, 0.3),
            Push(Button.NEXT, 0.3),
        )
    yield Push(Button.ROLL, 2)
