"""Each player's colour. A new box also uses the colours as names."""

from collections.abc import Sequence

COLOURS = {
    "Red": "#ff6b5e",
    "Blue": "#5eb1ff",
    "Green": "#5fd67a",
    "Yellow": "#ffe14d",
    "Purple": "#bb8cff",
    "Orange": "#ffa23e",
    "Pink": "#ff9ed2",
    "White": "#f4f4f4",
    "Brown": "#c4966c",
    "Grey": "#a3abb5",
    "Mint": "#8ff5de",
    "Lime": "#c3f53c",
}


def colours_of(names: Sequence[str]) -> dict[str, str]:
    """Each player's colour, by seat. A player who is named after a colour has that one."""
    spare = (colour for name, colour in COLOURS.items() if name not in names)
    return {name: COLOURS.get(name) or next(spare) for name in names}
