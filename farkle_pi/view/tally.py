"""Who is winning the evening."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence

from msgspec import Struct

Winners = Iterable[Sequence[str]]  # of each game, the oldest first


class Tally(Struct, frozen=True):
    """The games won tonight, and in a match of `best_of` games. Those with the most come first."""

    wins: tuple[tuple[str, int], ...] = ()
    best_of: int = 0
    match: tuple[tuple[str, int], ...] = ()
    champion: str | None = None  # Who has just won the match.

    @classmethod
    def of(
        cls, tonight: Winners, in_matches: Winners, best_of: int, playing: Container[str]
    ) -> "Tally":
        """The tally of these games. Once a match is won, the next game begins another.

        A match is between those who are `playing`.
        """
        wins, match = Counter(name for names in tonight for name in names), Counter[str]()
        champion = None
        for names in in_matches:
            if champion:
                match.clear()
            match.update(name for name in names if name in playing)
            most = max(match.values(), default=0)
            leaders = [name for name, won in match.items() if won == most]
            champion = leaders[0] if len(leaders) == 1 and most > best_of / 2 > 0 else None
        in_the_match = tuple(match.most_common()) if best_of else ()
        return cls(tuple(wins.most_common()), best_of, in_the_match, champion)
