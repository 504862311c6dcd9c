"""Makes lessons of pictures whose faces are known, even if not which die shows which."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import hypot

from farkle_pi.events.camera_events import Die
from farkle_pi.events.lessons import Lesson
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.reader import Reader
from farkle_pi.vision.tops import ALIKE, NOTHING_NEW, best_match, lesson_of, likenesses, top_of

SAME_DIE = 0.6  # die widths
MOST_COMPARED = 8  # of a group's tops
FaceAt = tuple[int, float, float]  # a face, and the x and y of its die


@dataclass(eq=False)
class Example:
    """The tops without pips in one picture."""

    named: list[tuple[Array, int]]  # those whose face is known
    tops: list[Array] = field(default_factory=list)  # the others
    faces: Counter[int] = field(default_factory=Counter)  # labelled, and shown by no pips
    has_pips: bool = False

    @property
    def adds_up(self) -> bool:
        """Whether there is one face for each top. If not, some die was missed or misread."""
        return self.faces.total() == len(self.tops)

    def unknown_to(self, lessons: Sequence[Lesson]) -> int:
        """How many of its tops these lessons do not name."""
        tops = [top for top, _ in self.named] + self.tops
        matches = [best_match(top, lessons, self.has_pips) for top in tops]
        return sum(not (match and match.is_clear) for match in matches)


def _untaught(reader: Reader, picture: Array, die_size: float | None) -> Sequence[Die]:
    """The dice as the networks alone read them, so that a wrong lesson cannot hide its own cure."""
    return reader.without_lessons().read(picture, die_size).dice


def lessons_of_dice(reader: Reader, picture: Array, dice: Sequence[Die]) -> list[Lesson]:
    """What to learn from a picture in which these dice truly show their `face`.

    A die with pips gives no lesson, so no answer can spoil the reading of plain dice.
    """
    named = [(top_of(picture, die), die.face) for die in dice if die.unknown]
    # Any other die may have been named by a wrong lesson.
    if others := [die for die in dice if not die.unknown]:
        places = [(die.face, die.x, die.y) for die in others]
        named += _by_places(picture, _untaught(reader, picture, others[0].size), places).named
    return lessons_from([Example(named)])


def _by_places(picture: Array, dice: Sequence[Die], places: Sequence[FaceAt]) -> Example:
    named = []
    for die in (die for die in dice if die.unknown):
        gap, face = min((hypot(x - die.x, y - die.y), face) for face, x, y in places)
        if gap < SAME_DIE * die.size:
            named.append((top_of(picture, die), face))
    return Example(named, has_pips=any(die.sure for die in dice))


def example_of(
    reader: Reader, picture: Array, faces: Sequence[int], places: Sequence[FaceAt] = ()
) -> Example:
    """Read a picture that shows these faces, in any order. It need not be kept after this."""
    dice = _untaught(reader, picture, None)
    if places:
        return _by_places(picture, dice, places)
    left = Counter(faces) - Counter(die.face for die in dice if not die.unknown)
    tops = [top_of(picture, die) for die in dice if die.unknown]
    return Example([], tops, left, any(die.sure for die in dice))


_Group = list[tuple[Example, Array]]  # tops that look alike, each with its picture


def _groups(examples: Sequence[Example]) -> list[_Group]:
    groups: list[_Group] = []
    patterns: list[Lesson] = []  # whose `face` is the number of a group
    for example in examples:
        for top in example.tops:
            match = best_match(top, patterns)
            number = match.face if match and match.likeness > ALIKE else len(groups)
            if number == len(groups):
                groups.append([])
            groups[number].append((example, top))
            if len(groups[number]) <= MOST_COMPARED:
                patterns.append(lesson_of(top, number))
    return sorted(groups, key=len, reverse=True)


def _by_elimination(examples: Sequence[Example]) -> list[tuple[Array, int]]:
    """Name each group of tops for which only one face is left in all the pictures that show it."""
    left = {example: example.faces.copy() for example in examples}
    groups = _groups(examples)
    named: list[tuple[Array, int]] = []
    while True:
        for group in groups:
            counts = Counter(example for example, _ in group)
            fitting = [
                face
                for face in range(1, 7)
                if all(left[example][face] >= count for example, count in counts.items())
            ]
            # A lone top in a picture that does not add up may be no die at all.
            if len(fitting) == 1 and (len(group) > 1 or group[0][0].adds_up):
                break
        else:
            return named
        groups = [other for other in groups if other is not group]
        named += [(top, fitting[0]) for _, top in group]
        for example, count in counts.items():
            left[example][fitting[0]] -= count


def lessons_from(examples: Iterable[Example]) -> list[Lesson]:
    """A lesson for each top whose face follows from the labels, but none that repeats another."""
    examples = list(examples)
    named = [pair for example in examples for pair in example.named] + _by_elimination(examples)
    lessons: list[Lesson] = []
    for top, face in named:
        so_far = [lesson for lesson in lessons if lesson.face == face]
        if max(likenesses(top, so_far[-2 * MOST_COMPARED :]), default=0) < NOTHING_NEW:
            lessons.append(lesson_of(top, face))
    return lessons
