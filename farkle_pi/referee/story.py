"""A story is one explanation of all that the camera has seen since the last bank."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from msgspec.structs import replace as changed

from farkle_pi.events.camera_events import Die
from farkle_pi.game import moves
from farkle_pi.game.dice import Faces, face_with
from farkle_pi.game.game import Game
from farkle_pi.referee import costs, style
from farkle_pi.referee.keep_evidence import KeepEvidence

ASIDE = -1  # The role of a die that is no part of the last throw: kept, left over or stray.


class Status(Enum):
    """Whether the last throw counts yet."""

    COUNTED = auto()
    UNSURE = auto()  # It is legal, but not shown as played until a look or a person settles it.
    WAITING = auto()  # The same, because there are fewer dice than ROLL promised.
    SHORT = auto()  # No legal throw has this many dice.
    CROWDED = auto()  # There is more than a full set.


class Doubt(Enum):
    """Why a story cannot go on without a person's word."""

    FORGOT_BANK = auto()
    MISSED_THROW = auto()
    UNCONFIRMED = auto()
    PIGGYBACK = auto()
    WHO_GETS_IT = auto()


class Flaw(Enum):
    """Why a throw may not be all that was thrown. Only a better look or a person settles that."""

    LOST = auto()  # More dice rolled in than lie there.
    HIDDEN = auto()  # Part of the table is hidden.
    GAP = auto()  # The camera was blind before it.
    GUESS = auto()  # A face cannot be read.


def shown_by(dice: Iterable[Die], game: Game) -> Faces:
    """The faces of these dice, as this game's rules see them."""
    return game.faces_of(face_with(die.face, die.red) for die in dice)


def kept_this_turn(game: Game) -> Faces:
    """The dice that lie aside: those kept since this turn's last full set was thrown."""
    kept: Faces = ()
    for past in game.history():
        move = past.last.move if past.last else None
        if not past.dice or (isinstance(move, moves.Throw) and len(move.dice) == game.rules.dice):
            break
        if isinstance(move, moves.Throw):
            kept = (*move.keep, *kept)
    return kept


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
    unfixed: "Landing | None" = field(default=None, compare=False)  # Before its last fix.
    lost: int = 0  # How many dice rolled in with these, and cannot be seen.
    beside_a_cover: bool = False
    laid: bool = False  # A hand put these dice down, or took a cup off them.
    rolled: bool = False  # They were all seen to roll in.
    at: float = field(default=0, compare=False)

    @property
    def flaw(self) -> Flaw | None:
        """What may be wrong with it, beyond an unsure reading."""
        evidence = self.evidence
        if evidence.gap and not self.before.dice and not evidence.promised:
            return Flaw.GAP  # It may be another player's throw.
        lost = self.lost or not self.counted
        unseen = {Flaw.LOST: lost, Flaw.HIDDEN: self.beside_a_cover, Flaw.GAP: evidence.gap}
        if any(unseen.values()) and evidence.leaves_room_for_more(self.before, len(self.dice)):
            return next(flaw for flaw, is_so in unseen.items() if is_so)
        for role, die in enumerate(self.dice):
            others = (*self.dice[:role], *self.dice[role + 1 :])
            rivals = (self._choices((*others, changed(die, face=face))) for face in die.rivals)
            if any(choices != self._choices(self.dice) for choices in rivals):
                return Flaw.GUESS
        return None

    def _choices(self, dice: tuple[Die, ...]) -> object:
        """What a player could keep of these dice, had they been the throw."""
        if len(dice) not in self.before.throw_sizes or self.before.position.roll_off:
            return shown_by(dice, self.before)
        return self.before.throw(shown_by(dice, self.before)).legal_keeps

    @property
    def faces(self) -> Faces:
        """The faces that were thrown."""
        return shown_by(self.dice, self.before)


@dataclass(frozen=True)
class Missing:
    """A die that is no longer seen. It was probably picked up, but it may only be hidden."""

    die: Die
    role: int = ASIDE
    kept_as: int | None = None


@dataclass(frozen=True)
class Assumed:
    """What a story took for granted at the last still, in words for the players."""

    line: str  # It must fit on the panel's last line, before the name of a button.
    sentence: str
    always_said: bool = False  # If not, it is said only when another reading is likely enough.


@dataclass(frozen=True)
class Verdict:
    """What dice that have landed come to."""

    game: Game
    status: Status
    cost: float
    doubt: Doubt | None = None
    ways: style.Ways | None = None


def judge(landing: Landing) -> Verdict:
    """The game after a landing, whether it counts yet, and how rare it is."""
    before, evidence, count = landing.before, landing.evidence, len(landing.dice)
    full, sizes = before.rules.dice, evidence.throw_sizes(before)
    if before.bank_awaits_receiver:
        return Verdict(before, Status.SHORT, 0, Doubt.WHO_GETS_IT)
    is_roll_off = count == 1 and before.position.roll_off
    if count in sizes or is_roll_off or before.declines_the_try(count):
        return _judge_legal_throw(landing)
    if count > full:
        return Verdict(before, Status.CROWDED, costs.TOO_MANY + count - full - 1)
    if count == full:
        cost = costs.FORGOT_BANK + evidence.cost_of_picking_up(before)
        return Verdict(before, Status.SHORT, cost, Doubt.FORGOT_BANK)
    if count < evidence.promised or evidence.binding(before):
        return Verdict(before, Status.SHORT, costs.FEWER_THAN_PROMISED)
    if landing.laid and count < max(sizes, default=0):
        return Verdict(before, Status.SHORT, costs.STILL_BEING_LAID)
    whole = min((size for size in sizes if size > count), default=full)
    cost = costs.LATE_DIE * (whole - count)
    if whole not in sizes:
        cost += costs.FORGOT_BANK
    # The rest of a throw that the camera watched may yet come, or be read at a second look.
    is_hopeless = before.dice and whole - count > 1 and not (landing.rolled or landing.lost)
    missed = Doubt.MISSED_THROW if is_hopeless else None
    return Verdict(before, Status.SHORT, min(cost, costs.MISSED_THROW), missed)


def _judge_legal_throw(landing: Landing) -> Verdict:
    before, evidence, count = landing.before, landing.evidence, len(landing.dice)
    status = Status.COUNTED
    if count < evidence.promised:
        status = Status.WAITING
    elif landing.flaw or not (landing.counted and all(die.sure for die in landing.dice)):
        status = Status.UNSURE
    if not before.dice or before.declines_the_try(count):
        return Verdict(_pictured(before.throw(landing.faces), landing), status, 0)
    keep, cost = evidence.likeliest(before, count)
    ways, cost_of_way, way = evidence.way_of(before, keep)
    game = style.marked(before.throw(landing.faces, keep), way)
    return Verdict(_pictured(game, landing), status, cost + cost_of_way, ways=ways)


def _pictured(game: Game, landing: Landing) -> Game:
    if not landing.picture or not game.last:
        return game
    return replace(game, last=changed(game.last, picture=landing.picture))


@dataclass(frozen=True)
class Story:
    """A game, what each die in the tray is in it, and how rare it all would be."""

    game: Game
    roles: tuple[int, ...] = ()  # For each die in the tray: its index in the landing, or ASIDE.
    landing: Landing | None = None
    evidence: KeepEvidence = field(default_factory=KeepEvidence)
    returned: int = 0  # How many dice were dropped back since the landing.
    confirm: bool = False
    doubt: Doubt | None = None
    cost: float = field(default=0, compare=False)
    # The dice in the tray that were kept in this turn: each one's index, and the face kept.
    kept: tuple[tuple[int, int], ...] = ()
    missing: tuple[Missing, ...] = ()
    assumed: Assumed | None = field(default=None, compare=False)

    @property
    def status(self) -> Status:
        """Whether the last throw counts yet."""
        return self.landing.status if self.landing else Status.COUNTED

    @property
    def misfit(self) -> bool:
        """Whether the last dice to land make no legal throw."""
        return self.status in (Status.SHORT, Status.CROWDED)

    @property
    def unfinished(self) -> Landing | None:
        """The last dice to land, if they are too few but must be a part of a throw."""
        landing = self.landing
        if not landing or landing.status is not Status.SHORT:
            return None
        unseen, sizes = max(landing.lost, landing.beside_a_cover), self.game.throw_sizes
        lacks_dice = any(0 < size - len(landing.dice) <= unseen for size in sizes)
        return landing if self.game.dice or lacks_dice else None

    @property
    def flaw(self) -> Flaw | None:
        """Why the last throw needs a person's word, if it still does."""
        is_open = self.status in (Status.UNSURE, Status.WAITING)
        return self.landing.flaw if self.landing and is_open else None

    @property
    def shown(self) -> Game:
        """The game as it is saved and shown: without a throw that has yet to be settled."""
        if self.landing and self.status is not Status.COUNTED:
            return self.landing.before
        return self.game

    @property
    def lying(self) -> Faces:
        """What of the last throw is still in the tray."""
        dice = self.landing.dice if self.landing else ()
        return shown_by((dice[role] for role in self.roles if role != ASIDE), self.game)

    @property
    def worth(self) -> int:
        """What BANK would give."""
        return self.game.bank_worth(self.evidence.to_bank(self.game)) if self.game.dice else 0

    def plus(self, cost: float) -> "Story":
        """The same story, made rarer by this cost."""
        return replace(self, cost=self.cost + cost) if cost else self

    def afresh(self, game: Game) -> "Story":
        """A story that goes on from `game`, in which no die in the tray is part of a throw."""
        roles = (ASIDE,) * len(self.roles)
        missing = tuple(Missing(each.die) for each in self.missing)
        return Story(game, roles, confirm=self.confirm, cost=self.cost, missing=missing)

    def accepted(self) -> "Story":
        """The story with a throw that was unsure, or short of a promise, taken as it stands."""
        if not self.landing or self.status not in (Status.UNSURE, Status.WAITING):
            return self
        return replace(self, landing=replace(self.landing, status=Status.COUNTED))

    def with_a_gap(self, gap: bool = True) -> "Story":
        """The story in which play may have gone on unseen since the last throw, or has not."""
        return replace(self, evidence=replace(self.evidence, gap=gap))

    def never_completed(self, short: "Landing | None") -> "Story":
        """The story in which too few dice were all that came, so that a throw was missed."""
        is_paid_for = short and short.cost >= costs.MISSED_THROW
        rarer = self if is_paid_for else self.plus(costs.NEVER_COMPLETED)
        return replace(rarer, doubt=Doubt.MISSED_THROW)

    def without_misfit(self) -> "Story":
        """The story as if dice that make no legal throw had never come."""
        if not self.landing or not self.misfit:
            return self
        return replace(self.afresh(self.game), evidence=replace(self.landing.evidence, lying=()))

    def amended(self, landing: Landing) -> "Story":
        """The story with its last throw told differently."""
        refund = self.landing.cost if self.landing else 0
        story = self.plus(-refund).landed(landing)
        return replace(story, evidence=replace(self.evidence, ways=story.evidence.ways))

    def landed(self, landing: Landing) -> "Story":
        """The story with one more throw. The caller sets the roles."""
        verdict = judge(landing)
        doubt = verdict.doubt
        in_mid_turn = landing.before.dice and not landing.before.declines_the_try(len(landing.dice))
        if self.confirm and verdict.game is not landing.before and in_mid_turn:
            doubt = None if landing.evidence.promised else Doubt.UNCONFIRMED
        return replace(
            self,
            game=verdict.game,
            landing=replace(landing, status=verdict.status, cost=verdict.cost),
            evidence=KeepEvidence(ways=verdict.ways if verdict.game.dice else None),
            returned=0,
            doubt=doubt,
            cost=self.cost + verdict.cost,
        )
