"""What the players have taught the reader about their dice."""

from msgspec import Struct

NOT_A_DIE = 0  # in place of a face: a cube that is no die of the throw, such as a determinator


class Lesson(Struct, frozen=True):
    """A top with no pips, and the face that it stands for."""

    face: int
    png: bytes  # a small square picture of the top, as if from straight above
