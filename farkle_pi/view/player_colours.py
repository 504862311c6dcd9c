"""Each player's colour. A new box also uses the colours as names."""

from collections.abc import Callable, Mapping, Sequence

from farkle_pi.support.language import Language
from farkle_pi.support.words import english, meaning

_SHADES = {
    meaning("player", "Red"): "#ff6b5e",
    meaning("player", "Blue"): "#5eb1ff",
    meaning("player", "Green"): "#5fd67a",
    meaning("player", "Yellow"): "#ffe14d",
    meaning("player", "Purple"): "#bb8cff",
    meaning("player", "Orange"): "#ffa23e",
    meaning("player", "Pink"): "#ff9ed2",
    meaning("player", "White"): "#f4f4f4",
    meaning("player", "Brown"): "#c4966c",
    meaning("player", "Grey"): "#a3abb5",
    meaning("player", "Mint"): "#8ff5de",
    meaning("player", "Lime"): "#c3f53c",
}
# These are saved as names in English, and translated wherever they are shown.
COLOURS = {english(name): shade for name, shade in _SHADES.items()}


def colours_of(names: Sequence[str]) -> dict[str, str]:
    """Each player's colour, by seat. A player who is named after a colour has that one."""
    spare = (colour for name, colour in COLOURS.items() if name not in names)
    return {name: COLOURS.get(name) or next(spare) for name in names}


def stand_ins(names: Sequence[str], can_manage: Callable[[str], bool]) -> dict[str, str]:
    """For each name that a panel or a voice cannot manage, the name of its player's colour."""
    called = {shade: name for name, shade in COLOURS.items()}
    return {
        name: called[shade] for name, shade in colours_of(names).items() if not can_manage(name)
    }


def with_colours_for(colours: Mapping[str, str], language: Language, text: str) -> str:
    """The text in a language, with the `stand_ins` in place of their names."""
    said = language.say(text)
    for name in sorted(colours, key=len, reverse=True):
        said = said.replace(name, language.say(colours[name]))
    return said
