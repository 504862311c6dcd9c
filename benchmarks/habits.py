"""How the referee copes with simulated players: `python -m benchmarks.habits [TURNS] [SEED]`."""

import sys
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from farkle_pi import intents
from farkle_pi.announcement import AnnouncementKind
from farkle_pi.events import Button, Command, Die, Event, Press
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.replay import ReplayedGame
from farkle_pi.sim.acts import Push, as_events, seconds_of
from farkle_pi.sim.players import TIDY, UNTIDY, Family

ALL = "all turns"


@dataclass
class Figures:
    """Counts of turns by habit. A turn is counted under every habit that it showed."""

    turns: Counter[str] = field(default_factory=Counter)
    questions: Counter[str] = field(default_factory=Counter)
    wrong: Counter[str] = field(default_factory=Counter)


class Evening:
    """A family at a table. Once the box has asked or gone wrong, they put it right and play on."""

    def __init__(self, mix: Mapping[str, float], seed: int) -> None:
        self.rng = Random(seed)
        self.now = 0.0
        self.figures = Figures()
        self.family = Family(self.rng, mix, self._new_game())
        self.events: list[Event] = []  # since it was last put right
        self._put_right()

    def _new_game(self) -> Game:
        return Game.start(["Ann", "Bob", "Cy", "Di"], Rules.load())

    def _put_right(self) -> None:
        self.replayed, self.events = ReplayedGame(self.family.game, lambda announcement: None), []
        lying = tuple(Die(cube.face, cube.x, cube.y) for cube in self.family.tray)
        self._play(Command(self.now, intents.Lying(lying)))
        self._astray: set[str] | None = None  # the habits of the turn in which the scores parted
        self._forgot: set[str] = set()

    def _play(self, event: Event) -> None:
        self.events.append(event)
        self.replayed.play(event)

    def _act_out_turn(self) -> bool:
        """Whether the players had to attend to the box, other than to say that they banked."""
        counts, troubled = self.replayed.counts, False
        for act in self.family.turn():
            refused = counts[AnnouncementKind.REFUSED]
            for event in [] if troubled else as_events(self.rng, act, self.now):
                self._play(event)
            self.now += seconds_of(act)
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


def main(turns: int = 10_000, seed: int = 100) -> None:
    """Print the figures as a table."""
    print(
        "| Habit | Turns | Questions in 100 turns | Wrong unasked in 100 turns |\n|---|--:|--:|--:|"
    )
    tidy, untidy = measure(TIDY, turns, seed), measure(UNTIDY, turns, seed)
    rows = [("**Tidy players**", tidy, ALL), ("**The mix**", untidy, ALL)]
    for name, figures, habit in rows + [(habit, untidy, habit) for habit in UNTIDY]:
        count = figures.turns[habit]
        asked, wrong = (
            100 * tally[habit] / max(count, 1) for tally in (figures.questions, figures.wrong)
        )
        print(f"| {name} | {count} | {asked:.2f} | {wrong:.2f} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
