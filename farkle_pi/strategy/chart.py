"""A review's chances, drawn in plain text."""

from string import ascii_uppercase

from farkle_pi.strategy.review import Review

HEIGHT = 10  # rows above 0%
WIDTH = 70
WIDEST_TURN = 3
OVERLAP = "*"


def _marks(names: list[str]) -> list[str]:
    """Initials, if they tell the players apart and each fills one column."""
    initials = [name[0].upper() for name in names]
    if len(set(initials)) == len(names) and set(initials) <= set(ascii_uppercase):
        return initials
    return [ascii_uppercase[place % len(ascii_uppercase)] for place in range(len(names))]


def chart(review: Review) -> list[str]:
    """The lines of a chart of each player's chance of winning, turn by turn."""
    turns = len(review.turns)
    names = [player.name for player in review.players]
    width = min(turns * WIDEST_TURN, WIDTH)
    columns = {round(turn * width / max(turns, 1)): turn for turn in range(turns + 1)}
    rows = [[" "] * (width + 1) for _ in range(HEIGHT + 1)]
    for mark, player in zip(_marks(names), review.players, strict=True):
        for column, turn in columns.items():
            chance = player.chances[turn]
            if chance is not None:
                row = rows[round(chance * HEIGHT)]
                row[column] = mark if row[column] == " " else OVERLAP
    key = (f"{mark}: {name}" for mark, name in zip(_marks(names), names, strict=True))
    return [
        *(f"{row / HEIGHT:>4.0%} |{''.join(rows[row])}".rstrip() for row in range(HEIGHT, -1, -1)),
        "     +" + "-" * (width + 1),
        f"      0{f' turn {turns}':>{width}}",
        "      " + "   ".join([*key, f"{OVERLAP}: more than one"]),
    ]
