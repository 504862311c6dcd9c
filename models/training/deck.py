"""Deals examples, and the ones last got wrong more often: most dice are soon too easy."""

from collections.abc import Sequence
from typing import Generic, TypeVar

import numpy as np
from numpy.random import Generator

from farkle_pi.sim.paint import Array

Card = TypeVar("Card")

EASIEST, HARDEST = 0.08, 0.6  # the cap keeps hopeless and mislabelled examples from taking over
DEALS_A_SHUFFLE = 50


class Deck(Generic[Card]):
    """Examples to draw batches from, each with a running estimate of how hard it is."""

    def __init__(self, rng: Generator, cards: Sequence[Card]) -> None:
        self.rng, self.cards = rng, cards
        self.hardness = np.full(len(cards), 0.3)
        self.pile = self.dealt = np.zeros(0, int)

    def deal(self, count: int) -> list[Card]:
        """The next examples."""
        if len(self.pile) < count:
            odds = self.hardness + EASIEST
            self.pile = self.rng.choice(len(odds), count * DEALS_A_SHUFFLE, p=odds / odds.sum())
        self.dealt, self.pile = self.pile[:count], self.pile[count:]
        return [self.cards[index] for index in self.dealt]

    def learn(self, losses: Array) -> None:
        """Take in how badly each card of the last deal went."""
        self.hardness[self.dealt] = 0.35 * self.hardness[self.dealt] + 0.65 * np.minimum(
            losses, HARDEST
        )
