"""A rule set is data. Each key is declared here once, with its meaning and what it allows."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias, get_args

import msgspec
from msgspec import Meta

from farkle_pi.game import patterns
from farkle_pi.game.patterns import MOST_POINTS
from farkle_pi.support.words import _, english

Sending: TypeAlias = Literal[
    "high score", "low score", "left one", "left two", "right one", "right two"
]
SENDINGS: tuple[Sending, ...] = get_args(Sending)

_Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
_FromTriple = Annotated[
    str, Meta(pattern=r"^([1-9][0-9]?[tT]|[tT] ?\+ ?([0-9]{1,6}|[0-9]{1,3},[0-9]{3}))\Z")
]
_Pattern = Annotated[str, Meta(pattern=patterns.PATTERN)]
_POINTS = _("a whole number up to 1,000,000")
_OF_A_KIND = _(
    'a whole number up to 1,000,000, a multiple of the triple such as "2T", or the triple and '
    'more such as "T+1000"'
)


def _key(meaning: str, allowed: str, offered: tuple[object, ...] = (), label: str = "") -> Meta:
    """As `schema.key`, with the words kept in `extra` in a form that can be translated."""
    words = {"label": label, "meaning": meaning, "allowed": allowed}
    return Meta(
        title=english(meaning), description=english(allowed), examples=list(offered), extra=words
    )


def _points(label: str, meaning: str, *offered: int) -> Meta:
    return _key(meaning, _POINTS, offered, label)


def _of_a_kind(label: str, *offered: int | str) -> Meta:
    return _key(label, _OF_A_KIND, offered, label)


def _switch(label: str, meaning: str) -> Meta:
    return _key(meaning, _("true or false"), (False, True), label)


class RuleKeys(msgspec.Struct, frozen=True, kw_only=True, cache_hash=True):
    """A value for each key, whether or not they work together. `Rules` are those that do."""

    name: Annotated[
        str,
        Meta(max_length=255),
        _key(_("What the rule set is called"), _("text"), label=_("Name")),
    ]
    dice: Annotated[
        int, Meta(ge=1, le=6), _key(_("Dice in a full set"), _("1 to 6"), (5, 6), _("Dice"))
    ]
    target: Annotated[
        int,
        Meta(ge=1, le=MOST_POINTS),
        _key(
            _("The score to reach"),
            _("a whole number, 1 to 1,000,000"),
            (1000, 2500, 3000, 4000, 5000, 10000, 15000, 20000, 25000),
            _("Target"),
        ),
    ]
    rounds: Annotated[
        int,
        Meta(ge=0, le=1000),
        _key(
            _("The game ends when everybody has had this many turns. 0 plays to the target"),
            _("a whole number up to 1,000"),
            (0, 3, 5, 8, 10, 15, 20),
            _("Rounds"),
        ),
    ] = 0
    exact_target: Annotated[
        bool, _switch(_("Exact target"), _("A bank that would pass the target scores nothing"))
    ] = False
    opening: Annotated[
        _Points,
        _points(
            _("Opening"), _("The least that a first bank may be"), 0, 300, 350, 400, 500, 750, 1000
        ),
    ]
    least_bank: Annotated[
        _Points, _points(_("Least bank"), _("The least that any bank may be"), 0, 300, 350, 500)
    ] = 0
    last_round: Annotated[
        Literal["none", "once", "repeating", "equal"],
        _key(
            _("Who plays on once the target is reached"),
            _('"none", "once", "repeating" or "equal"'),
            ("none", "once", "repeating", "equal"),
            _("Last round"),
        ),
    ]
    third_farkle: Annotated[
        _Points, _points(_("Third farkle"), _("What a third farkle in a row costs"), 0, 500, 1000)
    ]
    first_throw_farkle: Annotated[
        _Points,
        _points(
            _("First throw farkle"),
            _("What a farkle on a turn's first throw costs"),
            0,
            100,
            500,
            1000,
        ),
    ] = 0
    zero_floor: Annotated[
        bool, _switch(_("Never below 0"), _("No farkle takes a score below zero"))
    ] = False

    single_one: Annotated[_Points, _points(_("A 1"), _("A 1"), 10, 100)]
    single_five: Annotated[_Points, _points(_("A 5"), _("A 5"), 5, 50)]
    three_ones: Annotated[_Points, _points(_("Three 1s"), _("Three 1s"), 300, 1000)]
    triple: Annotated[
        _Points,
        _points(_("Other triples"), _("Any other triple, for each point of its face"), 10, 100),
    ] = 100
    four_of_a_kind: Annotated[
        _Points | _FromTriple, _of_a_kind(_("Four of a kind"), 0, 1000, 2000, "2T", "T+1000")
    ]
    five_of_a_kind: Annotated[
        _Points | _FromTriple,
        _of_a_kind(_("Five of a kind"), 0, 2000, 4000, "3T", "4T", "10T", "T+2000"),
    ]
    six_of_a_kind: Annotated[
        _Points | _FromTriple,
        _of_a_kind(_("Six of a kind"), 0, 3000, 6000, "4T", "8T", "10T", "T+3000"),
    ]
    straight: Annotated[
        _Points, _points(_("Straight"), "1 2 3 4 5 6", 0, 1000, 1200, 1500, 2500, 3000)
    ]
    low_run: Annotated[_Points, _points(_("Low run"), "1 2 3 4 5", 0, 500, 750, 1000, 1500)] = 0
    high_run: Annotated[_Points, _points(_("High run"), "2 3 4 5 6", 0, 500, 750, 1000, 1500)] = 0
    three_pairs: Annotated[
        _Points,
        _points(
            _("Three pairs"), _("Pairs of three different faces"), 0, 500, 600, 750, 1000, 1500
        ),
    ]
    four_and_a_pair: Annotated[
        _Points, _points(_("Four and a pair"), _("Four of a kind with a pair"), 0, 750, 1500)
    ]
    two_triples: Annotated[_Points, _points(_("Two triples"), _("Two triples"), 0, 2500)]
    full_house: Annotated[
        _Points, _points(_("Full house"), _("What a pair adds to a triple"), 0, 250)
    ] = 0
    six_of_nothing: Annotated[
        _Points, _points(_("Six of nothing"), _("Six dice that score in no other way"), 0, 500)
    ] = 0
    combinations: Annotated[
        Mapping[_Pattern, _Points | Literal["win"]],
        _key(
            _("Your own combinations, each with its worth"),
            _("a table such as {example}", example=patterns.EXAMPLE),
            label=_("Our combinations"),
        ),
    ] = patterns.Table()

    add_to_sets: Annotated[
        bool,
        _switch(_("Add to sets"), _("A later die that matches a kept three of a kind adds to it")),
    ] = False
    prove_sets: Annotated[
        bool,
        _switch(
            _("Prove sets"), _("After keeping three or more of a kind, you must throw on and score")
        ),
    ] = False
    prove_straight: Annotated[
        _Points,
        _points(
            _("Prove straight"),
            _("What a turn must add after a straight or three pairs, before a bank"),
            *(0, 50, 300, 350, 500, 1000),
        ),
    ] = 0
    straight_try: Annotated[
        bool,
        _switch(
            _("Straight try"),
            _("You may keep five different faces, and throw once for the straight"),
        ),
    ] = False
    last_die_tries: Annotated[
        int,
        Meta(ge=1, le=10),
        _key(
            _("How often a lone die may be thrown before it is a farkle"),
            _("1 to 10"),
            (1, 2, 3),
            _("Last die tries"),
        ),
    ] = 1
    toxic_twos: Annotated[
        bool, _switch(_("Toxic twos"), _("Four or more 2s in a throw are a farkle"))
    ] = False
    throw_hot_dice: Annotated[
        bool,
        _switch(_("Throw hot dice"), _("When every die scores, all are kept and thrown again")),
    ] = False
    six_ones_win: Annotated[
        bool, _switch(_("Six 1s win"), _("Six 1s in one throw win the game"))
    ] = False
    red_faces: Annotated[
        bool,
        _switch(
            _("Red faces"), _("A combination with a red face counts double, and six red faces win")
        ),
    ] = False
    piggyback: Annotated[
        bool,
        _switch(
            _("Piggyback"),
            _("The next player may throw the dice left by a bank, and go on from it"),
        ),
    ] = False
    piggyback_hot_dice: Annotated[
        bool,
        _switch(
            _("Piggyback hot dice"),
            _("After banked hot dice, the next player goes on from that bank"),
        ),
    ] = False
    piggyback_needs_opening: Annotated[
        bool, _switch(_("Open to piggyback"), _("Only a player who has opened may piggyback"))
    ] = False

    determinator: Annotated[
        tuple[Sending, ...],
        Meta(max_length=20),
        _key(
            _("The faces of the die that gives each bank away. With any, points are bad"),
            _("a list of {faces}", faces=", ".join(f'"{face}"' for face in SENDINGS)),
            label=_("Determinator"),
        ),
    ] = ()
    farkle_gift: Annotated[
        _Points,
        _points(_("Farkle gift"), _("Where points are bad, what a farkle gives its thrower")),
    ] = 0
    card_bonus: Annotated[
        tuple[_Points, ...],
        Meta(max_length=22),
        _key(
            _("What one, two and more Farkle cards add to a bank. With any, cards replace dice"),
            _("a list of whole numbers"),
            label=_("Card bonus"),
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
        return self.throw_hot_dice or self.prove_sets or bool(self.prove_straight)
