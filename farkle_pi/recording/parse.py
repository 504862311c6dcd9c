"""Reads scripts. docs/scripts.md lists the steps, and `write` writes them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias, get_args

from farkle_pi.events import actions
from farkle_pi.events.camera_events import Die, Glimpse, Motion, Still
from farkle_pi.events.events import Action, Button, Command, Event, Press, Tick
from farkle_pi.events.script_words import (
    first_word,
    names_in,
    unquoted,
    values_in,
    without_comment,
)
from farkle_pi.events.still_words import split_parts, with_parts
from farkle_pi.game.dice import Faces, faces_of
from farkle_pi.game.moves import Strength
from farkle_pi.game.rules import Rules, find_rules
from farkle_pi.game.seating import seated
from farkle_pi.support.errors import FarkleError, InvalidInputError
from farkle_pi.support.text import lines_of, unknown, whole_number

SECONDS_A_STEP = 2.0
MOST_DICE = 60
MOST_LINES = 100_000
LONGEST_LINE = 5_000
DIE_WIDTH = 16  # millimetres, where a script gives no width

_NUMBER = r"-?\d{1,6}(?:\.\d+)?"
_DIE = re.compile(
    rf"([1-6])(r?)(\??)\s*@\s*({_NUMBER})\s*,\s*({_NUMBER})(?:~({_NUMBER}))?(?:[\s,;]+|$)", re.I
)


@dataclass(frozen=True)
class See:
    """A `see` line: the tray came to rest as this picture shows."""

    at: float
    picture: Path


@dataclass(frozen=True)
class Expect:
    """An `expect` line: what must be true at this point. A score has its player's `name`."""

    what: str
    value: object
    name: str = ""


ScriptStep: TypeAlias = Event | See | Expect


@dataclass
class Script:
    """A game's players and rules, and what happens in it."""

    players: list[str]
    rules: Rules
    roll_off: bool = False
    steps: list[tuple[int, ScriptStep]] = field(default_factory=list)  # each with its line number


def _faces(words: str) -> Faces:
    faces = faces_of(words)
    if not faces:
        raise InvalidInputError("the dice are missing")
    return faces


def _dice(words: str) -> tuple[Die, ...]:
    dice = []
    words = words.strip()
    while words:
        found = _DIE.match(words)
        if not found or float(found[6] or DIE_WIDTH) <= 0:
            raise InvalidInputError(
                f"{words.split()[0]!r} is not a die in the tray, such as 5@80,45"
            )
        face, red, unsure, x, y, size = found.groups()
        width = float(size or DIE_WIDTH)
        dice.append(Die(int(face), float(x), float(y), width, sure=not unsure, red=bool(red)))
        words = words[found.end() :]
    if len(dice) > MOST_DICE:
        raise InvalidInputError(f"a tray holds {MOST_DICE} dice at most")
    return tuple(dice)


def _tray(at: float, words: str) -> Still:
    """Dice, perhaps `unsure`, perhaps `in` and the name of a picture, and any optional parts."""
    words, optional_parts = split_parts(words)
    parts = words.split()
    picture = None
    if len(parts) >= 2 and parts[-2].lower() == "in":
        *parts, _, picture = parts
    count_is_unsure = bool(parts) and parts[-1].lower() == "unsure"
    if count_is_unsure:
        parts.pop()
    dice = _dice(" ".join(parts))
    still = Still(at, dice, not count_is_unsure and all(die.sure for die in dice), picture)
    return with_parts(still, optional_parts)


def _photo(words: str) -> Action:
    still = _tray(0, words)
    return actions.Photo(still.dice, still.sure, still.picture)


def _button(words: str) -> Button:
    if words.upper() not in list(Button):
        raise InvalidInputError(unknown("button", words.upper(), map(str, Button)))
    return Button(words.upper())


def _true_or_false(words: str) -> bool:
    if words.lower() not in ("true", "false", "on", "off"):
        raise InvalidInputError(f"{words!r} is not true or false")
    return words.lower() in ("true", "on")


def _name_and_number(words: str) -> tuple[str, int]:
    parts = words.rsplit(maxsplit=1)
    if len(parts) < 2:
        raise InvalidInputError("this step takes a name and a number")
    return unquoted(parts[0]), whole_number(parts[1])


def _fix_of_one_die(words: str) -> Action:
    parts = words.lower().split()
    if len(parts) != 2:
        raise InvalidInputError("this step takes a die's number, and its face or `none`")
    face = None if parts[1] == "none" else _faces(parts[1])[0]
    return actions.FixDie(whole_number(parts[0]) - 1, face)


def _rename(words: str) -> Action:
    names = names_in(words)
    if len(names) != 2:
        raise InvalidInputError("this step takes two names, with a comma between them")
    return actions.Rename(*names)


def _player(words: str) -> tuple[str, Strength | None, bool]:
    """A name, then after commas perhaps a bot's strength and `remote`."""
    parts = names_in(words)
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


def _expect(words: str) -> Expect:
    what, value = first_word(words)
    match what:
        case "score":
            name, points = _name_and_number(value)
            return Expect(what, points, name)
        case "turn" | "winner":
            return Expect(what, unquoted(value))
        case "turn_points" | "questions" | "refused":
            return Expect(what, whole_number(value))
        case "asking":
            return Expect(what, _true_or_false(value))
    known = ["score", "turn", "turn_points", "winner", "asking", "questions", "refused"]
    raise InvalidInputError(unknown("thing to expect", what, known))


_COMMANDS: dict[str, Callable[[str], Action]] = {
    "dice": lambda words: actions.Dice(_faces(words)),
    "photo": _photo,
    "keep": lambda words: actions.Keep(_faces(words)),
    "fix": lambda words: actions.Fix(_faces(words)),
    "fixdie": _fix_of_one_die,
    "tap": lambda words: actions.GamePress(_button(words)),
    "points": lambda words: actions.Points(whole_number(words)),
    "determinator": lambda words: actions.Determine(" ".join(unquoted(words).lower().split())),
    "give": lambda words: actions.Give(unquoted(words)),
    "add": lambda words: actions.Join(*_player(words)),
    "make": lambda words: actions.Recast(*_player(words)),
    "remove": lambda words: actions.Leave(unquoted(words)),
    "rename": _rename,
    "seat": lambda words: actions.Reseat(*_name_and_number(words)),
    "adjust": lambda words: actions.Adjust(*_name_and_number(words)),
    "lying": lambda words: actions.Lying(_dice(words)),
    "confirm": lambda words: actions.Confirm(_true_or_false(words)),
}
_ONE_WORD_STEPS: dict[str, Callable[[float], Event]] = {
    "motion": Motion,
    "glimpse": Glimpse,
    "bank": lambda at: Command(at, actions.Bank()),
    "giveup": lambda at: Command(at, actions.GiveUp()),
    "handover": lambda at: Command(at, actions.HandOver()),
    "other": lambda at: Command(at, actions.OtherReading()),
    "redo": lambda at: Command(at, actions.Redo()),
}
_OTHER_STEPS = [
    "players",
    "rules",
    "set",
    "rolloff",
    "see",
    "tray",
    "press",
    "hold",
    "wait",
    "expect",
]


class _Parser:
    """Turns lines into steps, and gives each step its time."""

    def __init__(self, script: Script, folder: Path | None) -> None:
        self.script = script
        self.folder = folder
        self.now = 0.0
        self.waited = True  # Whether the time of the next step has been given.
        self.begun = False

    def line(self, verb: str, words: str) -> ScriptStep | None:
        """The step that a line stands for, or None if the line only sets the game up."""
        if verb == "expect":
            return _expect(words)
        if verb == "wait":
            if not re.fullmatch(r"\d{1,9}(\.\d*)?|\.\d+", words):
                raise InvalidInputError(f"{words!r} is not a number of seconds")
            self.now = round(self.now + float(words), 3)
            self.waited = True
            return Tick(self.now)
        if verb in ("players", "rolloff", "rules", "set") and not self.begun:
            self._set_up(verb, words)
            return None
        if not self.waited:
            self.now += SECONDS_A_STEP
        self.waited = False
        self.begun = True
        return self._step(verb, words, self.now)

    def _path_from(self) -> Path:
        if self.folder is None:
            raise InvalidInputError("a bundle cannot name a file")
        return self.folder

    def _set_up(self, verb: str, words: str) -> None:
        if verb == "players":
            self.script.players = [seat.name for seat in seated(names_in(words))]
        elif verb == "rules":
            self.script.rules = find_rules(unquoted(words), self._path_from())
        elif verb == "set":
            self.script.rules = self.script.rules.changed(**values_in(words))
        else:
            self.script.roll_off = True

    def _step(self, verb: str, words: str, at: float) -> ScriptStep:
        if verb in _COMMANDS:
            return Command(at, _COMMANDS[verb](words))
        if verb in _ONE_WORD_STEPS:
            if words:
                raise InvalidInputError(f"nothing may follow {verb!r}")
            return _ONE_WORD_STEPS[verb](at)
        match verb:
            case "see":
                return See(at, self._path_from() / unquoted(words))
            case "tray":
                return _tray(at, words)
            case "press" | "hold":
                return Press(at, _button(words), held=verb == "hold")
            case "rules":
                rules = find_rules(unquoted(words), self._path_from())
                return Command(at, actions.NewRules.to(rules))
            case "set":
                return Command(at, actions.NewRules(tuple(values_in(words).items())))
            case "players" | "rolloff":
                raise InvalidInputError(f"{verb!r} must come before the first step of play")
        raise InvalidInputError(
            unknown("step", verb, [*_OTHER_STEPS, *_COMMANDS, *_ONE_WORD_STEPS])
        )


def parse(text: str, name: str, folder: Path | None, players: list[str], rules: Rules) -> Script:
    """Read a script.

    Args:
        name: What to call the script in an error.
        folder: Where its paths start. With None, it may name no file.
        players: Who plays, unless the script says.
        rules: The rules, unless the script says.

    Raises:
        InvalidInputError: A line is wrong. The message has its number.
    """
    parser = _Parser(Script(players, rules), folder)
    if not text.strip():
        raise InvalidInputError(f"{name}: the script is empty")
    lines = lines_of(text)
    if len(lines) > MOST_LINES:
        raise InvalidInputError(f"{name}: a script has {MOST_LINES:,} lines at most")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise InvalidInputError(
                f"{name}, line {number}: it is over {LONGEST_LINE:,} characters"
            )
        try:
            verb, words = first_word(without_comment(line))
            step = parser.line(verb, words) if verb else None
        except FarkleError as error:
            raise InvalidInputError(f"{name}, line {number}: {error}") from error
        if step:
            parser.script.steps.append((number, step))
    return parser.script
