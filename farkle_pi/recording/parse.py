"""Reads scripts. docs/scripts.md lists the steps, and `write` writes them."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from farkle_pi.events import actions, forms
from farkle_pi.events.camera_events import Blind, Blindness, Glimpse, Motion
from farkle_pi.events.events import Command, Event, Press, Tick
from farkle_pi.events.script_words import (
    first_word,
    names_in,
    unquoted,
    values_in,
    without_comment,
)
from farkle_pi.events.still_words import member_in, still_in
from farkle_pi.game.rules import Rules, find_rules, requested
from farkle_pi.game.seating import seated
from farkle_pi.support.errors import FarkleError, InvalidInputError
from farkle_pi.support.text import lines_of, unknown, whole_number

SECONDS_A_STEP = 2.0
MOST_LINES = 100_000
LONGEST_LINE = 5_000


@dataclass(frozen=True)
class See:
    """A `see` line: the tray came to rest as this picture shows."""

    at: float
    picture: Path


@dataclass(frozen=True)
class Watch:
    """A `watch` line: the camera sees this video. Later steps are later by its length."""

    at: float
    video: Path


@dataclass(frozen=True)
class Expect:
    """An `expect` line: what must be true at this point. A score has its player's `name`."""

    what: str
    value: object
    name: str = ""


ScriptStep: TypeAlias = Event | See | Watch | Expect


@dataclass
class Script:
    """A game's players and rules, and what happens in it."""

    players: list[str]
    rules: Rules
    roll_off: bool = False
    steps: list[tuple[int, ScriptStep]] = field(default_factory=list)  # each with its line number


def _expect(words: str) -> Expect:
    what, value = first_word(words)
    match what:
        case "score":
            name, points = forms.name_and_number_in(value)
            return Expect(what, points, name)
        case "turn" | "winner":
            return Expect(what, None if value == "null" else unquoted(value))
        case "turn_points" | "questions" | "refused":
            return Expect(what, whole_number(value))
        case "asking":
            return Expect(what, forms.truth_in(value))
    known = ["score", "turn", "turn_points", "winner", "asking", "questions", "refused"]
    raise InvalidInputError(unknown("thing to expect", what, known))


_ACTIONS = {action.step(): action for action in actions.declared() if action.line}
_SIGHTS: dict[str, type[Motion | Glimpse]] = {"motion": Motion, "glimpse": Glimpse}
_OTHER_STEPS = [
    *("players", "rules", "rolloff", "watch", "see", "tray", "blind"),
    *("press", "hold", "wait", "expect"),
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
        if not self.waited and verb != "watch":
            self.now += SECONDS_A_STEP
        self.waited = verb == "watch"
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
            self.script.rules = requested(self.script.rules, values_in(words))
        else:
            self.script.roll_off = True

    def _step(self, verb: str, words: str, at: float) -> ScriptStep:
        if verb in _ACTIONS:
            return Command(at, _ACTIONS[verb].parse(words))
        if verb in _SIGHTS:
            forms.NOTHING.read(words)
            return _SIGHTS[verb](at)
        match verb:
            case "see":
                return See(at, self._path_from() / unquoted(words))
            case "watch":
                return Watch(at, self._path_from() / unquoted(words))
            case "blind":
                return Blind(at, member_in(words, Blindness, "cause"))
            case "tray":
                return still_in(words, at)
            case "press" | "hold":
                return Press(at, forms.button_in(words), held=verb == "hold")
            case "rules":
                rules = find_rules(unquoted(words), self._path_from())
                return Command(at, actions.NewRules.to(rules))
            case "players" | "rolloff":
                raise InvalidInputError(f"{verb!r} must come before the first step of play")
        raise InvalidInputError(unknown("step", verb, [*_OTHER_STEPS, *_ACTIONS, *_SIGHTS]))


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
