"""A rule set is data. Each key is declared here once, with its meaning and what it allows."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal, TypeAlias, get_args

import msgspec
from msgspec import Meta

from farkle_pi.game import patterns
from farkle_pi.game.contradictions import contradictions, idle_keys
from farkle_pi.game.patterns import MOST_POINTS as MOST_POINTS
from farkle_pi.support.errors import InvalidInputError, RulesError
from farkle_pi.support.schema import checked, key
from farkle_pi.support.text import read_toml, unknown

PRESETS = Path(__file__).with_name("presets")
LONGEST_CHAIN = 20  # of files that extend one another

Sending: TypeAlias = Literal[
    "high score", "low score", "left one", "left two", "right one", "right two"
]
SENDINGS: tuple[Sending, ...] = get_args(Sending)

_Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
_FromTriple = Annotated[
    str, Meta(pattern=r"^([1-9][0-9]?[tT]|[tT] ?\+ ?([0-9]{1,6}|[0-9]{1,3},[0-9]{3}))\Z")
]
_Pattern = Annotated[str, Meta(pattern=patterns.PATTERN)]
_POINTS = "a whole number up to 1,000,000"
_OF_A_KIND = (
    f'{_POINTS}, a multiple of the triple such as "2T", or the triple and more such as "T+1000"'
)


def _points(label: str, meaning: str, *offered: int) -> Meta:
    return key(meaning, _POINTS, offered, label)


def _of_a_kind(label: str, *offered: int | str) -> Meta:
    return key(label, _OF_A_KIND, offered, label)


def _switch(label: str, meaning: str) -> Meta:
    return key(meaning, "true or false", (False, True), label)


class Rules(msgspec.Struct, frozen=True, kw_only=True, cache_hash=True):
    """How a family plays. Each key is an attribute, and a combination worth 0 does not exist.

    Make one with `Rules.load`, and vary it with `changed`.
    """

    name: Annotated[
        str, Meta(max_length=255), key("What the rule set is called", "text", label="Name")
    ]
    dice: Annotated[int, Meta(ge=1, le=6), key("Dice in a full set", "1 to 6", (5, 6), "Dice")]
    target: Annotated[
        int,
        Meta(ge=1, le=MOST_POINTS),
        key(
            "The score to reach",
            "a whole number, 1 to 1,000,000",
            (1000, 2500, 3000, 4000, 5000, 10000, 15000, 20000, 25000),
            "Target",
        ),
    ]
    exact_target: Annotated[
        bool, _switch("Exact target", "A bank that would pass the target scores nothing")
    ] = False
    opening: Annotated[
        _Points,
        _points("Opening", "The least that a first bank may be", 0, 300, 350, 400, 500, 750, 1000),
    ]
    least_bank: Annotated[
        _Points, _points("Least bank", "The least that any bank may be", 0, 300, 350, 500)
    ] = 0
    last_round: Annotated[
        Literal["none", "once", "repeating", "equal"],
        key(
            "Who plays on once the target is reached",
            '"none", "once", "repeating" or "equal"',
            ("none", "once", "repeating", "equal"),
            "Last round",
        ),
    ]
    third_farkle: Annotated[
        _Points, _points("Third farkle", "What a third farkle in a row costs", 0, 500, 1000)
    ]
    first_throw_farkle: Annotated[
        _Points,
        _points(
            "First throw farkle", "What a farkle on a turn's first throw costs", 0, 100, 500, 1000
        ),
    ] = 0
    zero_floor: Annotated[bool, _switch("Never below 0", "No farkle takes a score below zero")] = (
        False
    )

    single_one: Annotated[_Points, _points("A 1", "A 1", 10, 100)]
    single_five: Annotated[_Points, _points("A 5", "A 5", 5, 50)]
    three_ones: Annotated[_Points, _points("Three 1s", "Three 1s", 300, 1000)]
    triple: Annotated[
        _Points, _points("Other triples", "Any other triple, for each point of its face", 10, 100)
    ] = 100
    four_of_a_kind: Annotated[
        _Points | _FromTriple, _of_a_kind("Four of a kind", 0, 1000, 2000, "2T", "T+1000")
    ]
    five_of_a_kind: Annotated[
        _Points | _FromTriple,
        _of_a_kind("Five of a kind", 0, 2000, 4000, "3T", "4T", "10T", "T+2000"),
    ]
    six_of_a_kind: Annotated[
        _Points | _FromTriple,
        _of_a_kind("Six of a kind", 0, 3000, 6000, "4T", "8T", "10T", "T+3000"),
    ]
    straight: Annotated[
        _Points, _points("Straight", "1 2 3 4 5 6", 0, 1000, 1200, 1500, 2500, 3000)
    ]
    low_run: Annotated[_Points, _points("Low run", "1 2 3 4 5", 0, 500, 750, 1000, 1500)] = 0
    high_run: Annotated[_Points, _points("High run", "2 3 4 5 6", 0, 500, 750, 1000, 1500)] = 0
    three_pairs: Annotated[
        _Points,
        _points("Three pairs", "Pairs of three different faces", 0, 500, 600, 750, 1000, 1500),
    ]
    four_and_a_pair: Annotated[
        _Points, _points("Four and a pair", "Four of a kind with a pair", 0, 750, 1500)
    ]
    two_triples: Annotated[_Points, _points("Two triples", "Two triples", 0, 2500)]
    full_house: Annotated[
        _Points, _points("Full house", "What a pair adds to a triple", 0, 250)
    ] = 0
    six_of_nothing: Annotated[
        _Points, _points("Six of nothing", "Six dice that score in no other way", 0, 500)
    ] = 0
    combinations: Annotated[
        Mapping[_Pattern, _Points | Literal["win"]],
        key(
            "Your own combinations, each with its worth",
            f"a table such as {patterns.EXAMPLE}",
            label="Our combinations",
        ),
    ] = patterns.Table()

    add_to_sets: Annotated[
        bool,
        _switch("Add to sets", "A later die that matches a kept three of a kind adds to it"),
    ] = False
    prove_sets: Annotated[
        bool,
        _switch("Prove sets", "After keeping three or more of a kind, you must throw on and score"),
    ] = False
    straight_try: Annotated[
        bool,
        _switch(
            "Straight try", "You may keep five different faces, and throw once for the straight"
        ),
    ] = False
    last_die_tries: Annotated[
        int,
        Meta(ge=1, le=10),
        key(
            "How often a lone die may be thrown before it is a farkle",
            "1 to 10",
            (1, 2, 3),
            "Last die tries",
        ),
    ] = 1
    toxic_twos: Annotated[
        bool, _switch("Toxic twos", "Four or more 2s in a throw are a farkle")
    ] = False
    throw_hot_dice: Annotated[
        bool, _switch("Throw hot dice", "When every die scores, all are kept and thrown again")
    ] = False
    six_ones_win: Annotated[bool, _switch("Six 1s win", "Six 1s in one throw win the game")] = False
    red_faces: Annotated[
        bool,
        _switch("Red faces", "A combination with a red face counts double, and six red faces win"),
    ] = False
    piggyback: Annotated[
        bool,
        _switch(
            "Piggyback", "The next player may throw the dice left by a bank, and go on from it"
        ),
    ] = False
    piggyback_hot_dice: Annotated[
        bool,
        _switch(
            "Piggyback hot dice", "After banked hot dice, the next player goes on from that bank"
        ),
    ] = False
    piggyback_needs_opening: Annotated[
        bool, _switch("Open to piggyback", "Only a player who has opened may piggyback")
    ] = False

    determinator: Annotated[
        tuple[Sending, ...],
        Meta(max_length=20),
        key(
            "The faces of the die that gives each bank away. With any, points are bad",
            "a list of " + ", ".join(f'"{face}"' for face in SENDINGS),
            label="Determinator",
        ),
    ] = ()
    farkle_gift: Annotated[
        _Points, _points("Farkle gift", "Where points are bad, what a farkle gives its thrower")
    ] = 0
    card_bonus: Annotated[
        tuple[_Points, ...],
        Meta(max_length=22),
        key(
            "What one, two and more Farkle cards add to a bank. With any, cards replace dice",
            "a list of whole numbers",
            label="Card bonus",
        ),
    ] = ()

    def __post_init__(self) -> None:
        # A saved game's table is decoded as a plain dict, which cannot be hashed.
        msgspec.structs.force_setattr(self, "combinations", patterns.Table(self.combinations))

    @property
    def points_are_bad(self) -> bool:
        """Whether banks are given away, and the lowest score wins."""
        return bool(self.determinator)

    @property
    def cards(self) -> bool:
        """Whether the game is played with cards, and not with dice."""
        return bool(self.card_bonus)

    @property
    def turns_are_entered(self) -> bool:
        """Whether each turn is entered as points, since the game has no dice to read."""
        return self.cards

    @property
    def allows_bots(self) -> bool:
        """Whether a bot can play. It needs dice to choose from."""
        return not self.cards

    @property
    def dice_tell_the_whole_game(self) -> bool:
        """Whether pictures of the throws are enough to score a game."""
        return not (self.cards or self.points_are_bad)

    @property
    def forces_throws(self) -> bool:
        """Whether some keeps that score cannot be banked, however much is at stake."""
        return self.throw_hot_dice or self.prove_sets

    @property
    def bank_verb(self) -> str:
        """What a player does who gets the points of a bank, as in "Ann banks 350"."""
        return "is given" if self.points_are_bad else "banks"

    @property
    def farkle_verb(self) -> str:
        """What a player does whose turn ends in a farkle, as in "Ann farkles"."""
        return "takes a Farkle card" if self.cards else "farkles"

    @property
    def notices(self) -> list[str]:
        """A sentence for each key of stored rules that is on, and can never apply."""
        return list(idle_keys(self).values())

    @classmethod
    def load(cls, source: str | os.PathLike[str] = "standard") -> "Rules":
        """A preset by name, or a TOML file.

        Raises:
            RulesError: There is no such preset or file, or the file makes no sense.
        """
        return find_rules(str(source), Path())

    def changed(self, /, **values: object) -> "Rules":
        """These rules with some keys overridden, as in `rules.changed(target=5000)`.

        Raises:
            RulesError: A key is unknown or does not take its value, or keys contradict each other.
        """
        rules = self.changed_as_stored(values)
        # Giving every one of these keys is how a stored rule set is put in place, whole.
        is_a_whole_rule_set = {"name", "dice", "six_ones_win", "toxic_twos"} <= values.keys()
        new_idle_keys = [
            why for name, why in idle_keys(rules).items() if name not in idle_keys(self)
        ]
        if new_idle_keys and not is_a_whole_rule_set:
            raise RulesError(new_idle_keys[0])
        return rules

    def changed_as_stored(self, values: Mapping[str, object]) -> "Rules":
        """As `changed`, for a file or a recording: what `notices` can report is not refused."""
        plain_keys = {name: value for name, value in values.items() if name != "combinations"}
        try:
            table = patterns.read_table(values.get("combinations", self.combinations))
            rules = msgspec.structs.replace(self, combinations=table, **checked(Rules, plain_keys))
        except InvalidInputError as error:
            raise RulesError(str(error)) from None
        contradiction = next(contradictions(rules), None)
        if contradiction:
            raise RulesError(contradiction)
        return rules


def presets() -> list[str]:
    """The names of the rule sets that come with the box."""
    return sorted(path.stem for path in PRESETS.glob("*.toml"))


def find_rules(source: str, folder: Path, chain: tuple[Path, ...] = ()) -> Rules:
    """A preset, or a file relative to `folder`. A file with no `extends` extends `standard`.

    Args:
        chain: The files that extend this one, so that a loop is noticed.

    Raises:
        RulesError: There is no such preset or file, or the file makes no sense.
    """
    name = source.strip().lower()
    path = PRESETS / f"{name}.toml" if name in presets() else folder / source
    if not name or not (path.suffix or os.path.lexists(path)):
        raise RulesError(unknown("preset", source, presets()))
    try:
        values = {"name": path.stem} | read_toml(path)
    except InvalidInputError as error:
        raise RulesError(str(error)) from error
    if path.resolve() in chain:
        raise RulesError(f"extends leads back to {path.name}, in a loop: it must end at a preset")
    if len(chain) > LONGEST_CHAIN:
        raise RulesError(f"extends must reach a preset within {LONGEST_CHAIN} files")
    if path == PRESETS / "standard.toml":
        return msgspec.convert(values, Rules)
    try:
        base = values.pop("extends", "standard")
        if not isinstance(base, str):
            raise RulesError(f"extends cannot be {base!r}: it takes a preset or a file")
        return find_rules(base, path.parent, (*chain, path.resolve())).changed_as_stored(values)
    except RulesError as error:
        raise RulesError(f"{path}: {error}") from None
