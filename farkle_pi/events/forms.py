"""The forms in which a script line spells an action's fields."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import get_args

from farkle_pi.events.button import Button
from farkle_pi.events.camera_events import Still
from farkle_pi.events.script_words import first_word, names_in, quoted, unquoted, values_in
from farkle_pi.events.still_words import dice_in, spell_dice, spell_still, still_in
from farkle_pi.game.dice import Face, Faces, faces_as_listed, spell
from farkle_pi.game.moves import Strength
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.text import unknown, whole_number


@dataclass(frozen=True)
class Form:
    """Reads the fields from the words after a line's step, and writes them back."""

    read: Callable[[str], tuple[object, ...]]
    write: Callable[..., str]
    step: str = ""

    def after(self, step: str) -> "Form":
        """The same form, for an action whose step is not named as its order is."""
        return replace(self, step=step)


def button_in(words: str) -> Button:
    """ROLL, BANK, NEXT or UNDO, in any letter case."""
    if words.upper() not in list(Button):
        raise InvalidInputError(unknown("button", words.upper(), map(str, Button)))
    return Button(words.upper())


def truth_in(words: str) -> bool:
    """`true`, `false`, `on` or `off`."""
    if words.lower() not in ("true", "false", "on", "off"):
        raise InvalidInputError(f"{words!r} is not true or false")
    return words.lower() in ("true", "on")


def name_and_number_in(words: str) -> tuple[str, int]:
    """A name, which may have spaces, and then a whole number."""
    parts = words.rsplit(maxsplit=1)
    if len(parts) < 2:
        raise InvalidInputError("this step takes a name and a number")
    return unquoted(parts[0]), whole_number(parts[1])


def _nothing(words: str) -> tuple[()]:
    if words:
        raise InvalidInputError("nothing may follow this step")
    return ()


def _faces(words: str) -> Faces:
    faces = faces_as_listed(words)
    if not faces:
        raise InvalidInputError("the dice are missing")
    return faces


def _die_and_face(words: str) -> tuple[int, Face | None]:
    parts = words.lower().split()
    if len(parts) != 2:
        raise InvalidInputError("this step takes a die's number, and its face or `none`")
    return whole_number(parts[0]) - 1, None if parts[1] == "none" else _faces(parts[1])[0]


def _two_names(words: str) -> tuple[str, ...]:
    names = names_in(words)
    if len(names) != 2:
        raise InvalidInputError("this step takes two names, with a comma between them")
    return tuple(names)


def _two_numbers(words: str) -> tuple[int, ...]:
    if len(words.split()) != 2:
        raise InvalidInputError("this step takes two numbers")
    return tuple(map(whole_number, words.split()))


def _newcomer(words: str) -> tuple[object, ...]:
    """A player, and perhaps last `from` and their score."""
    parts = names_in(words)
    word, number = first_word(parts[-1]) if len(parts) > 1 else ("", "")
    return (*_player(parts[:-1]), whole_number(number)) if word == "from" else _player(parts)


def _player(parts: list[str]) -> tuple[str, Strength | None, bool]:
    """A name, then perhaps a bot's strength and `remote`."""
    if not parts:
        raise InvalidInputError("a name is missing")
    name, *rest = parts
    known = [*get_args(Strength), "remote"]
    traits = [" ".join(trait.lower().split()) for trait in rest]
    for trait in traits:
        if trait not in known:
            raise InvalidInputError(unknown("kind of player", trait, known))
    bot = next((strength for strength in get_args(Strength) if strength in traits), None)
    return name, bot, "remote" in traits


def _spell_player(name: str, bot: Strength | None, box_throws: bool, start: int = 0) -> str:
    traits = [bot, "remote" if box_throws else None, f"from {start}" if start else None]
    return ", ".join(filter(None, [quoted(name), *traits]))


def _photo(words: str) -> tuple[object, ...]:
    still = still_in(words, 0)
    return still.dice, still.sure, still.picture


NOTHING = Form(_nothing, str)
BUTTON = Form(lambda words: (button_in(words),), str)
NUMBER = Form(lambda words: (whole_number(words),), str)
INDEX = Form(lambda words: (whole_number(words) - 1,), lambda index: str(index + 1))
ON_OR_OFF = Form(lambda words: (truth_in(words),), lambda on: "on" if on else "off")
WORDS = Form(lambda words: (" ".join(unquoted(words).lower().split()),), str)
FACES = Form(lambda words: (_faces(words),), spell)
DIE_AND_FACE = Form(_die_and_face, lambda die, face: f"{die + 1} {face or 'none'}")
DICE = Form(lambda words: (dice_in(words),), spell_dice)
PHOTO = Form(_photo, lambda dice, sure, picture: spell_still(Still(0, dice, sure, picture)))
NAME = Form(lambda words: (unquoted(words),), quoted)
TWO_NAMES = Form(_two_names, lambda *names: ", ".join(map(quoted, names)))
NAME_AND_NUMBER = Form(name_and_number_in, lambda name, number: f"{quoted(name)} {number}")
PLAYER = Form(lambda words: _player(names_in(words)), _spell_player)
NEWCOMER = Form(_newcomer, _spell_player)
TWO_NUMBERS = Form(_two_numbers, "{} {}".format)
VALUES = Form(
    lambda words: (tuple(values_in(words).items()),),
    lambda values: "; ".join(f"{key} = {quoted(value)}" for key, value in values),
)
