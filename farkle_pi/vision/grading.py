"""Tallies readings against labels."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import zip_longest

from farkle_pi.vision.reader import Reading

NO_DIE = 0


@dataclass
class Tally:
    """Counts how many throws were read right, how many as sure, and which faces were confused."""

    throws: int = 0
    right: int = 0
    sure: int = 0
    sure_and_wrong: int = 0
    confusion: Counter[tuple[int, int]] = field(default_factory=Counter)  # labelled, then read

    def add(self, reading: Reading, faces: list[int]) -> bool:
        """Count a reading against its labelled faces. Returns whether it is wholly right."""
        labelled, read = Counter(faces), Counter(reading.faces)
        right = labelled == read
        self.throws += 1
        self.right += int(right)
        self.sure += int(reading.sure)
        self.sure_and_wrong += int(reading.sure and not right)
        self.confusion.update((face, face) for face in (labelled & read).elements())
        # Labels need not say where each die is, so the faces left over are paired in order.
        missed, extra = sorted((labelled - read).elements()), sorted((read - labelled).elements())
        self.confusion.update(zip_longest(missed, extra, fillvalue=NO_DIE))
        return right

    def __str__(self) -> str:
        sure = f"{self.sure} sure, {self.sure_and_wrong} sure and wrong"
        return f"{self.right} of {self.throws} right, {sure}"
