"""Simulated players at a real table, with a count of the questions and the wrong scores."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from farkle_pi.events import actions
from farkle_pi.events.announcement import AnnouncementKind
from farkle_pi.events.button import Button
from farkle_pi.events.camera_events import Die
from farkle_pi.events.events import Command, Event, Press
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.recording.replay import ReplayedGame
from farkle_pi.sim.acts import Act, Cube, Push, as_events, seconds_of
from farkle_pi.sim.players import Family

ALL = "all turns"


@dataclass
class Figures:
    """Counts of turns by habit. A turn is counted under every habit that it showed."""

    turns: Counter[str] = field(default_factory=Counter)
    questions: Counter[str] = field(default_factory=Counter)
    wrong: Counter[str] = field(default_factory=Counter)
    assumptions: Counter[str] = field(default_factory=Counter)  # turns that showed such a line

    def __add__(self, other: "Figures") -> "Figures":
        return Figures(
            self.turns + other.turns,
            self.questions + other.questions,
            self.wrong + other.wrong,
            self.assumptions + other.assumptions,
        )


class Onlooker:
    """Gives the referee each act as the stills and presses that a perfect camera would report."""

    def __init__(self, seed: int | str) -> None:
        self._rng = Random(f"{seed} camera")

    def events(self, act: Act, now: float) -> list[Event]:
        """The events of an act that starts at `now`."""
        return list(as_events(self._rng, act, now))

    def lying(self, tray: list[Cube]) -> tuple[Die, ...]:
        """The dice in the tray, as the camera would give them."""
        return tuple(Die(cube.face, cube.x, cube.y) for cube in tray)


class Evening:
    """A family at a table. Once the box has asked or gone wrong, they put it right and play on."""

    def __init__(
        self,
        mix: Mapping[str, float],
        seed: int | str,
        kind: type[Family] = Family,
        onlooker: Onlooker | None = None,
    ) -> None:
        self.now = 0.0
        self.figures = Figures()
        self.family = kind(Random(seed), mix, self._new_game())
        self._onlooker = onlooker or Onlooker(seed)
        self._assumed = False  # in this turn
        self._put_right()

    def _new_game(self) -> Game:
        game = Game.start(["Ann", "Bob", "Cy", "Di"], Rules.load())
        self._agreed = (game, game)  # The box's game and the family's, when they last agreed.
        return game

    def _put_right(self) -> None:
        """Enter the disputed turns by hand, so that the box keeps what it has learnt before."""
        game, truth_then = self._agreed
        for later in self.family.game.since(truth_then)[1]:
            assert later.last
            game = game.play(later.last.move)
        self.replayed = ReplayedGame(game, lambda announcement: None)
        self.events: list[Event] = []  # since it was last put right
        self._play(Command(self.now, actions.Lying(self._onlooker.lying(self.family.tray))))
        self._astray: set[str] | None = None  # the habits of the turn in which the scores parted
        self._forgot: set[str] = set()

    def _play(self, event: Event) -> None:
        self.events.append(event)
        self.replayed.play(event)
        self._assumed |= self.replayed.table.referee.offers_other_reading

    def _act_out_turn(self) -> bool:
        """Whether the players had to attend to the box, other than to say that they banked."""
        counts, troubled = self.replayed.counts, False
        for act in self.family.turn():
            refused = counts[AnnouncementKind.REFUSED]
            events = self._onlooker.events(act, self.now)
            for event in [] if troubled else events:
                self._play(event)
            self.now = max([self.now + seconds_of(act), *(event.at + 0.5 for event in events)])
            question = self.replayed.table.referee.question
            rightful = isinstance(act, Push) and act.meant and act.button is Button.BANK
            if not troubled and (
                question or (rightful and counts[AnnouncementKind.REFUSED] > refused)
            ):
                self.figures.questions.update({ALL, *(self._forgot or self.family.habits)})
                troubled = not (question and question.forgotten_bank is not None and self._forgot)
                if not troubled:
                    self._play(Press(self.now + 1, Button.BANK))
                    self.now, self._forgot = self.now + 3, set()
        return troubled

    def turn(self) -> None:
        """Play one turn, and count it."""
        troubled, family = self._act_out_turn(), self.family
        self.figures.turns.update({ALL, *family.habits})
        if self._assumed:
            self.figures.assumptions.update({ALL, *family.habits})
        self._assumed = False
        shown, truth = self.replayed.table.game, family.game
        agreed = (shown.scores, shown.turn) == (truth.scores, truth.turn)
        self._astray = None if agreed else self._astray or family.habits
        forgot = "BANK forgotten" in family.habits
        self._forgot = family.habits if forgot else set()
        # Later stills may still mend the story of a farkle, so a turn is judged at the next BANK.
        banked = truth.last is not None and truth.last.outcome.ending == "banked" and not forgot
        settled = self.replayed.table.referee.bank_waiting_since is None
        wrong = bool(self._astray and banked and settled and not troubled)
        if wrong:
            self.figures.wrong.update({ALL, *(self._astray or ())})
        if agreed and not troubled and not shown.dice:
            self._agreed = (shown, truth)
        if truth.turn is None:
            family.game = self._new_game()
        if troubled or wrong or truth.turn is None:
            self._put_right()


def measure(mix: Mapping[str, float], turns: int, seed: int) -> Figures:
    """Play so many turns of a family with these habits."""
    evening = Evening(mix, seed)
    for _ in range(turns):
        evening.turn()
    return evening.figures
