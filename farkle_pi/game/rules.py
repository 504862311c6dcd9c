"""A rule set is data. Each key is declared here once, with its meaning and what it allows."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, TypeAlias, get_args

import msgspec
from msgspec import Meta

from farkle_pi.errors import InvalidInputError, RulesError
from farkle_pi.schema import checked, key
from farkle_pi.text import read_toml, unknown

PRESETS = Path(__file__).with_name("presets")
MOST_POINTS = 1_000_000
LONGEST_CHAIN = 20  # of files that extend one another

Sending: TypeAlias = Literal[
    "high score", "low score", "left one", "left two", "right one", "right two"
]
SENDINGS: tuple[Sending, ...] = get_args(Sending)

_Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
_Multiple = Annotated[str, Meta(pattern=r"^[1-9][0-9]?[tT]\Z")]
_POINTS = "a whole number up to 1,000,000"
_OF_A_KIND = f'{_POINTS}, or a multiple of the triple such as "2T"'


def _points(meaning: str, *offered: int) -> Meta:
    return key(meaning, _POINTS, offered)


def _switch(meaning: str) -> Meta:
    return key(meaning, "true or false", (False, True))


class Rules(msgspec.Struct, frozen=True, kw_only=True, cache_hash=True):
    """How a family plays. A combination worth 0 does not exist."""

    name: Annotated[str, Meta(max_length=255), key("What the rule set is called", "text")]
    dice: Annotated[int, Meta(ge=1, le=6), key("Dice in a full set", "1 to 6", (5, 6))]
    target: Annotated[
        int,
        Meta(ge=1, le=MOST_POINTS),
        key(
            "The score that brings the end",
            "a whole number, 1 to 1,000,000",
            (1000, 2500, 3000, 4000, 5000, 10000, 15000, 20000, 25000),
        ),
    ]
    opening: Annotated[
        _Points, _points("The least that a first bank may be", 0, 300, 350, 400, 500, 750, 1000)
    ]
    least_bank: Annotated[_Points, _points("The least that any bank may be", 0, 300, 350, 500)] = 0
    last_round: Annotated[
        Literal["none", "once", "repeating"],
        key(
            "The others' last turn; repeating gives another whenever the leader is beaten",
            '"none", "once" or "repeating"',
            ("none", "once", "repeating"),
        ),
    ]
    third_farkle: Annotated[_Points, _points("What a third farkle in a row costs", 0, 500, 1000)]
    zero_floor: Annotated[bool, _switch("That penalty takes no score below zero")] = False

    single_one: Annotated[_Points, _points("A 1", 100)]
    single_five: Annotated[_Points, _points("A 5", 50)]
    three_ones: Annotated[
        _Points, _points("Three 1s; other triples are 100 times their face", 300, 1000)
    ]
    four_of_a_kind: Annotated[
        _Points | _Multiple, key("Four of a kind", _OF_A_KIND, (0, 1000, 2000, "2T"))
    ]
    five_of_a_kind: Annotated[
        _Points | _Multiple, key("Five of a kind", _OF_A_KIND, (0, 2000, 4000, "3T", "4T", "10T"))
    ]
    six_of_a_kind: Annotated[
        _Points | _Multiple, key("Six of a kind", _OF_A_KIND, (0, 3000, 6000, "4T", "8T", "10T"))
    ]
    straight: Annotated[_Points, _points("1 2 3 4 5 6", 0, 1000, 1200, 1500, 2500, 3000)]
    low_run: Annotated[_Points, _points("1 2 3 4 5", 0, 500, 750, 1000, 1500)] = 0
    high_run: Annotated[_Points, _points("2 3 4 5 6", 0, 500, 750, 1000, 1500)] = 0
    three_pairs: Annotated[
        _Points, _points("Pairs of three different faces", 0, 500, 600, 750, 1000, 1500)
    ]
    four_and_a_pair: Annotated[_Points, _points("Four of a kind with a pair", 0, 750, 1500)]
    two_triples: Annotated[_Points, _points("Two triples", 0, 2500)]
    full_house: Annotated[_Points, _points("What a pair adds to a triple", 0, 250)] = 0
    six_of_nothing: Annotated[_Points, _points("Six dice that score in no other way", 0, 500)] = 0

    toxic_twos: Annotated[bool, _switch("Four or more 2s in a throw are a farkle")] = False
    throw_hot_dice: Annotated[
        bool, _switch("When every die scores, all are kept and thrown again")
    ] = False
    six_ones_win: Annotated[bool, _switch("Six 1s in one throw win the game")] = False
    red_faces: Annotated[
        bool, _switch("A combination with a red face counts double, and six red faces win")
    ] = False
    piggyback: Annotated[
        bool, _switch("The next player may throw the dice left by a bank, and go on from it")
    ] = False

    determinator: Annotated[
        tuple[Sending, ...],
        Meta(max_length=20),
        key(
            "The faces of the die that gives each bank away. With any, points are bad",
            "a list of " + ", ".join(f'"{face}"' for face in SENDINGS),
        ),
    ] = ()
    farkle_gift: Annotated[
        _Points, _points("Where points are bad, what a farkle gives its thrower")
    ] = 0
    card_bonus: Annotated[
        tuple[_Points, ...],
        Meta(max_length=22),
        key(
            "What one, two and more Farkle cards add to a bank. With any, cards replace dice",
            "a list of whole numbers",
        ),
    ] = ()

    @property
    def points_are_bad(self) -> bool:
        return bool(self.determinator)

    @property
    def cards(self) -> bool:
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
    def bank_verb(self) -> str:
        """What a player does who gets the points of a bank, as in "Ann banks 350"."""
        return "is given" if self.points_are_bad else "banks"

    @property
    def farkle_verb(self) -> str:
        """What a player does whose turn ends in a farkle, as in "Ann farkles"."""
        return "takes a Farkle card" if self.cards else "farkles"

    @classmethod
    def load(cls, source: str | os.PathLike[str] = "standard") -> "Rules":
        """A preset by name, or a TOML file."""
        return find_rules(str(source), Path())

    def changed(self, /, **values: object) -> "Rules":
        """These rules with some keys overridden."""
        try:
            rules = msgspec.structs.replace(self, **checked(Rules, values))
        except InvalidInputError as error:
            raise RulesError(str(error)) from None
        for contradiction in _contradictions(rules):
            raise RulesError(contradiction)
        return rules


def _contradictions(rules: Rules) -> Iterator[str]:
    def must_be(value: object, keys: str, because: str) -> Iterator[str]:
        for name in keys.split():
            if getattr(rules, name) != value:
                yield f"{name} must be {msgspec.json.encode(value).decode()}, since {because}"

    if rules.points_are_bad:
        because = "a determinator makes points bad"
        yield from must_be("none", "last_round", because)
        yield from must_be(0, "opening third_farkle", because)
        yield from must_be(False, "piggyback six_ones_win red_faces", because)
    else:
        yield from must_be(0, "farkle_gift", "there is no determinator to make points bad")
    if rules.cards:
        because = "card_bonus makes it a game of cards"
        yield from must_be((), "determinator", because)
        dice_only = "toxic_twos throw_hot_dice six_ones_win red_faces piggyback"
        yield from must_be(False, dice_only, because)
    least = (1 if rules.single_one or rules.single_five else 3) + rules.throw_hot_dice
    if rules.dice < least:
        yield f"dice must be {least} or more, or no turn could ever be banked"


def presets() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.toml"))


def find_rules(source: str, folder: Path, chain: tuple[Path, ...] = ()) -> Rules:
    """A preset, or a file relative to `folder`. A file with no `extends` extends `standard`."""
    name = source.strip().lower()
    path = PRESETS / f"{name}.toml" if name in presets() else folder / source
    if not name or not (path.suffix or os.path.lexists(path)):
        raise RulesError(unknown("preset", source, presets()))
    try:
        values = {"name": path.stem} | read_toml(path)
    except InvalidInputError as error:
        raise RulesError(str(error)) from error
    if path.resolve() in chain or len(chain) > LONGEST_CHAIN:
        raise RulesError(
            f"extends leads back to {path.name}, in a loop: it must end at a preset"
            if path.resolve() in chain
            else f"extends must reach a preset within {LONGEST_CHAIN} files"
        )
    try:
        if path == PRESETS / "standard.toml":
            return msgspec.convert(values, Rules)
        base = values.pop("extends", "standard")
        if not isinstance(base, str):
            raise RulesError(f"extends cannot be {base!r}: it takes a preset or a file")
        rules = find_rules(base, path.parent, (*chain, path.resolve()))
        return rules.changed(**values)
    except RulesError as error:
        raise RulesError(f"{path}: {error}") from None
