"""Reads scripts. docs/scripts.md lists the steps, and `write` writes them."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias, get_args

from farkle_pi import intents
from farkle_pi.errors import FarkleError, InvalidInputError
from farkle_pi.events import (
    Button,
    Command,
    Die,
    Event,
    Glimpse,
    Intent,
    Motion,
    Press,
    Still,
    Tick,
)
from farkle_pi.game.dice import Faces, faces_of
from farkle_pi.game.moves import Strength
from farkle_pi.game.rules import Rules, find_rules
from farkle_pi.game.seating import seated
from farkle_pi.text import unknown, whole_number

SECONDS_A_STEP = 2.0
MOST_DICE = 60
MOST_LINES, LONGEST_LINE = 100_000, 5_000

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_BEFORE_COMMENT = re.compile(rf"(?:{_QUOTED}|[^#]|(?<=\S)#)*")
_NUMBER = r"-?\d{1,6}(?:\.\d+)?"
_DIE = re.compile(
    rf"([1-6])(r?)(\??)\s*@\s*({_NUMBER})\s*,\s*({_NUMBER})(?:~({_NUMBER}))?(?:[\s,;]+|$)", re.I
)
_TRAY = re.compile(r"(?P<dice>.*?)(?P<unsure>\bunsure)?\s*(?:\bin\s+(?P<picture>\S+))?", re.I)


@dataclass(frozen=True)
class See:
    at: float
    picture: Path


@dataclass(frozen=True)
class Expect:
    what: str
    value: object
    name: str = ""


ScriptStep: TypeAlias = Event | See | Expect


@dataclass
class Script:
    players: list[str]
    rules: Rules
    roll_off: bool = False
    steps: list[tuple[int, ScriptStep]] = field(default_factory=list)  # each with its line number


def _text(words: str) -> str:
    """A name or a path, as it stands or in double quotes."""
    if not (words := words.strip()):
        raise InvalidInputError("a name is missing")
    try:
        return str(json.loads(words)) if re.fullmatch(_QUOTED, words) else words
    except ValueError:
        return words[1:-1]  # a Windows path


def names_in(words: str) -> list[str]:
    return [_text(name) for name in re.findall(rf"\s*({_QUOTED}|[^,;\t]+)", words) if name.strip()]


def _faces(words: str) -> Faces:
    if not (faces := faces_of(words)):
        raise InvalidInputError("the dice are missing")
    return faces


def _dice(words: str) -> tuple[Die, ...]:
    dice, words = list[Die](), words.strip()
    while words:
        if not (found := _DIE.match(words)) or float(found[6] or 16) <= 0:
            raise InvalidInputError(
                f"{words.split()[0]!r} is not a die in the tray, such as 5@80,45"
            )
        face, red, unsure, x, y, size = found.groups()
        dice.append(
            Die(int(face), float(x), float(y), float(size or 16), not unsure, red=bool(red))
        )
        words = words[found.end() :]
    if len(dice) > MOST_DICE:
        raise InvalidInputError(f"a tray holds {MOST_DICE} dice at most")
    return tuple(dice)


def _tray(at: float, words: str) -> Still:
    parts = _TRAY.fullmatch(words)
    assert parts
    dice = _dice(parts["dice"])
    return Still(at, dice, not parts["unsure"] and all(die.sure for die in dice), parts["picture"])


def _button(words: str) -> Button:
    if words.upper() not in list(Button):
        raise InvalidInputError(unknown("button", words.upper(), map(str, Button)))
    return Button(words.upper())


def _yes(words: str) -> bool:
    if words.lower() not in ("true", "false", "on", "off"):
        raise InvalidInputError(f"{words!r} is not true or false")
    return words.lower() in ("true", "on")


def _name_and_number(words: str) -> tuple[str, int]:
    if len(parts := words.rsplit(maxsplit=1)) < 2:
        raise InvalidInputError("this step takes a name and a number")
    return _text(parts[0]), whole_number(parts[1])


def _rename(words: str) -> Intent:
    if len(names := names_in(words)) != 2:
        raise InvalidInputError("this step takes two names, with a comma between them")
    return intents.Rename(*names)


def _part(words: str) -> tuple[str, Strength | None, bool]:
    """A name, then after commas perhaps a bot's strength and `remote`."""
    name, *rest = names_in(words) or [_text("")]
    known = [*get_args(Strength), "remote"]
    traits = [" ".join(trait.lower().split()) for trait in rest]
    for trait in traits:
        if trait not in known:
            raise InvalidInputError(unknown("kind of player", trait, known))
    bot = next((strength for strength in get_args(Strength) if strength in traits), None)
    return name, bot, "remote" in traits


def _value(words: str) -> object:
    words = words.strip()
    return names_in(words[1:-1]) if words.startswith("[") and words.endswith("]") else _text(words)


def _values(words: str) -> dict[str, object]:
    pair = re.compile(rf"\b(\w+)\s*=\s*({_QUOTED}|[^;]+)")
    if not (pairs := pair.findall(words)) or pair.sub("", words).strip("; \t"):
        raise InvalidInputError("this step takes key = value, with ; before the next")
    return {key.lower(): _value(value) for key, value in pairs}


def _first_word(words: str) -> tuple[str, str]:
    first, rest, *_ = [*words.strip().split(maxsplit=1), "", ""]
    return first.lower(), rest


def _expect(words: str) -> Expect:
    what, value = _first_word(words)
    match what:
        case "score":
            name, points = _name_and_number(value)
            return Expect(what, points, name)
        case "turn" | "winner":
            return Expect(what, _text(value))
        case "turn_points" | "questions" | "refused":
            return Expect(what, whole_number(value))
        case "asking":
            return Expect(what, _yes(value))
    known = ["score", "turn", "turn_points", "winner", "asking", "questions", "refused"]
    raise InvalidInputError(unknown("thing to expect", what, known))


_COMMANDS: dict[str, Callable[[str], Intent]] = {
    "dice": lambda words: intents.Typed(_faces(words)),
    "keep": lambda words: intents.Pick(_faces(words)),
    "fix": lambda words: intents.Fix(_faces(words)),
    "points": lambda words: intents.EnterPoints(whole_number(words)),
    "determinator": lambda words: intents.Determine(" ".join(_text(words).lower().split())),
    "give": lambda words: intents.Give(_text(words)),
    "add": lambda words: intents.Join(*_part(words)),
    "make": lambda words: intents.Recast(*_part(words)),
    "remove": lambda words: intents.Leave(_text(words)),
    "rename": _rename,
    "seat": lambda words: intents.Reseat(*_name_and_number(words)),
    "adjust": lambda words: intents.Adjust(*_name_and_number(words)),
    "lying": lambda words: intents.Lying(_dice(words)),
    "confirm": lambda words: intents.Confirm(_yes(words)),
}
_BARE: dict[str, Callable[[float], Event]] = {
    "motion": Motion,
    "glimpse": Glimpse,
    "bank": lambda at: Command(at, intents.Bank()),
    "giveup": lambda at: Command(at, intents.GiveUp()),
    "handover": lambda at: Command(at, intents.HandOver()),
    "redo": lambda at: Command(at, intents.Redo()),
}
_OTHERS = ["players", "rules", "set", "rolloff", "see", "tray", "press", "hold", "wait", "expect"]


class _Reading:
    def __init__(self, script: Script, folder: Path | None) -> None:
        self.script, self.folder = script, folder
        self.now, self.waited, self.begun = 0.0, True, False

    def line(self, verb: str, words: str) -> ScriptStep | None:
        if verb == "expect":
            return _expect(words)
        if verb == "wait":
            if not re.fullmatch(r"\d{1,9}(\.\d*)?|\.\d+", words):
                raise InvalidInputError(f"{words!r} is not a number of seconds")
            self.now, self.waited = round(self.now + float(words), 3), True
            return Tick(self.now)
        if verb in ("players", "rolloff", "rules", "set") and not self.begun:
            self._set_up(verb, words)
            return None
        self.now += 0 if self.waited else SECONDS_A_STEP
        self.waited, self.begun = False, True
        return self._step(verb, words, self.now)

    def _path_from(self) -> Path:
        if self.folder is None:
            raise InvalidInputError("a bundle cannot name a file")
        return self.folder

    def _set_up(self, verb: str, words: str) -> None:
        if verb == "players":
            self.script.players = [seat.name for seat in seated(names_in(words))]
        elif verb == "rules":
            self.script.rules = find_rules(_text(words), self._path_from())
        elif verb == "set":
            self.script.rules = self.script.rules.changed(**_values(words))
        else:
            self.script.roll_off = True

    def _step(self, verb: str, words: str, at: float) -> ScriptStep:
        if verb in _COMMANDS:
            return Command(at, _COMMANDS[verb](words))
        if verb in _BARE:
            if words:
                raise InvalidInputError(f"nothing may follow {verb!r}")
            return _BARE[verb](at)
        match verb:
            case "see":
                return See(at, self._path_from() / _text(words))
            case "tray":
                return _tray(at, words)
            case "press" | "hold":
                return Press(at, _button(words), held=verb == "hold")
            case "rules":
                rules = find_rules(_text(words), self._path_from())
                return Command(at, intents.ChangeRules.to(rules))
            case "set":
                return Command(at, intents.ChangeRules(tuple(_values(words).items())))
            case "players" | "rolloff":
                raise InvalidInputError(f"{verb!r} must come before the first step of play")
        raise InvalidInputError(unknown("step", verb, [*_OTHERS, *_COMMANDS, *_BARE]))


def parse(text: str, name: str, folder: Path | None, players: list[str], rules: Rules) -> Script:
    """The script's own `players` and `rules` replace those given. Paths are from `folder`."""
    reading = _Reading(Script(players, rules), folder)
    if not text.strip():
        raise InvalidInputError(f"{name}: the script is empty")
    if len(lines := text.splitlines()) > MOST_LINES:
        raise InvalidInputError(f"{name}: a script has {MOST_LINES:,} lines at most")
    if long := next((n for n, line in enumerate(lines, 1) if len(line) > LONGEST_LINE), None):
        raise InvalidInputError(f"{name}, line {long}: it is over {LONGEST_LINE:,} characters")
    for number, line in enumerate(lines, 1):
        meant = _BEFORE_COMMENT.match(line)
        verb, words = _first_word(meant[0] if meant else "")
        try:
            if verb and (step := reading.line(verb, words)):
                reading.script.steps.append((number, step))
        except FarkleError as error:
            raise InvalidInputError(f"{name}, line {number}: {error}") from error
    return reading.script
