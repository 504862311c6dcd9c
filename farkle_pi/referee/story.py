"""A story is one explanation of all that the camera has seen since the last bank."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from farkle_pi.events import Die
from farkle_pi.game.dice import Faces, face_with
from farkle_pi.game.game import Game
from farkle_pi.referee import costs
from farkle_pi.referee.keep_evidence import KeepEvidence

ASIDE = -1  # the role of a die that is no part of the last throw: kept, left over or stray


class Status(Enum):
    COUNTED = auto()
    UNSURE = auto()  # legal, but not shown as played until a look or a person settles it
    WAITING = auto()  # likewise: there are fewer dice than ROLL promised
    SHORT = auto()  # no legal throw has this many dice
    CROWDED = auto()  # more than a full set


class Doubt(Enum):
    """Why a story cannot go on without a person's word."""

    FORGOT_BANK = auto()
    MISSED_THROW = auto()
    UNCONFIRMED = auto()
    PIGGYBACK = auto()
    WHO_GETS_IT = auto()


def shown_by(dice: Iterable[Die], game: Game) -> Faces:
    return game.faces_of(face_with(die.face, die.red) for die in dice)


@dataclass(frozen=True)
class Landing:
    """The last throw, with all that is needed to score it afresh."""

    before: Game
    evidence: KeepEvidence
    dice: tuple[Die, ...]
    counted: bool = True
    picture: str | None = field(default=None, compare=False)
    status: Status = Status.COUNTED
    cost: float = field(default=0, compare=False)

    @property
    def faces(self) -> Faces:
        return shown_by(self.dice, self.before)


@dataclass(frozen=True)
class Story:
    game: Game
    roles: tuple[int, ...] = ()  # for each die in the tray: its index in the landing, or ASIDE
    landing: Landing | None = None
    evidence: KeepEvidence = field(default_factory=KeepEvidence)
    returned: int = 0  # dice dropped back since the landing
    confirm: bool = False
    doubt: Doubt | None = None
    cost: float = field(default=0, compare=False)

    @property
    def status(self) -> Status:
        return self.landing.status if self.landing else Status.COUNTED

    @property
    def misfit(self) -> bool:
        return self.status in (Status.SHORT, Status.CROWDED)

    @property
    def shown(self) -> Game:
        """The game as it is saved and shown: without a throw that has yet to be settled."""
        return (
            self.game if not self.landing or self.status is Status.COUNTED else self.landing.before
        )

    @property
    def lying(self) -> Faces:
        """What of the last throw is still in the tray."""
        dice = self.landing.dice if self.landing else ()
        return shown_by((dice[role] for role in self.roles if role != ASIDE), self.game)

    @property
    def worth(self) -> int:
        """What BANK would give."""
        game = self.game
        return game.turn_points + self.evidence.to_bank(game).points if game.dice else 0

    def plus(self, cost: float) -> "Story":
        return replace(self, cost=self.cost + cost) if cost else self

    def afresh(self, game: Game) -> "Story":
        """On from `game`, with every die in the tray old."""
        return Story(game, (ASIDE,) * len(self.roles), confirm=self.confirm, cost=self.cost)

    def accepted(self) -> "Story":
        """With a throw that was unsure, or short of a promise, taken as it stands."""
        if not self.landing or self.status not in (Status.UNSURE, Status.WAITING):
            return self
        return replace(self, landing=replace(self.landing, status=Status.COUNTED))

    def without_misfit(self) -> "Story":
        """As if dice that make no legal throw had never come."""
        if not self.landing or not self.misfit:
            return self
        return replace(self.afresh(self.game), evidence=replace(self.landing.evidence, lying=()))

    def amended(self, landing: Landing) -> "Story":
        """With the last throw told differently."""
        refund = self.landing.cost if self.landing else 0
        return replace(self.plus(-refund).landed(landing), evidence=self.evidence)

    def landed(self, landing: Landing) -> "Story":
        """With one more throw. The caller sets the roles."""
        game, status, cost, doubt = _weigh(landing)
        if self.confirm and game is not landing.before and landing.before.dice:
            doubt = None if landing.evidence.promised else Doubt.UNCONFIRMED
        landing = replace(landing, status=status, cost=cost)
        return Story(
            game, self.roles, landing, KeepEvidence(), 0, self.confirm, doubt, self.cost + cost
        )


def _weigh(landing: Landing) -> tuple[Game, Status, float, Doubt | None]:
    before, evidence, count = landing.before, landing.evidence, len(landing.dice)
    full, sizes = before.rules.dice, evidence.throw_sizes(before)
    if before.bank_awaits_receiver:
        return before, Status.SHORT, 0, Doubt.WHO_GETS_IT
    if count in sizes or (count == 1 and before.position.roll_off):
        keep, cost = evidence.likeliest(before, count) if before.dice else (None, 0)
        sure = landing.counted and all(die.sure for die in landing.dice)
        status = (
            Status.WAITING
            if count < evidence.promised
            else Status.COUNTED
            if sure
            else Status.UNSURE
        )
        return before.throw(landing.faces, keep), status, cost, None
    if count > full:
        return before, Status.CROWDED, costs.TOO_MANY + count - full - 1, None
    if count == full:
        return before, Status.SHORT, costs.FORGOT_BANK, Doubt.FORGOT_BANK
    if count < evidence.promised or evidence.binding(before):
        return before, Status.SHORT, costs.FEWER_THAN_PROMISED, None
    whole = min((size for size in sizes if size > count), default=full)
    cost = costs.LATE_DIE * (whole - count) + costs.FORGOT_BANK * (whole not in sizes)
    missed = Doubt.MISSED_THROW if before.dice and whole - count > 1 else None
    return before, Status.SHORT, min(cost, costs.MISSED_THROW), missed
