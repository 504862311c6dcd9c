"""The ways in which the first release let a story go on from a still."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from farkle_pi.events.camera_events import Die
from farkle_pi.game import moves
from farkle_pi.game.dice import plain, without
from farkle_pi.referee.costs import of_faces
from farkle_pi.referee.first_release import costs
from farkle_pi.referee.first_release.movements import movements
from farkle_pi.referee.story import ASIDE, Doubt, Landing, Status, Story, shown_by
from farkle_pi.referee.tray_diff import Change, Pairs


@dataclass(frozen=True)
class Newcomers:
    """The dice that are truly new to the tray."""

    places: list[int]  # in the still
    dice: tuple[Die, ...]
    beside: tuple[int, ...]  # the faces of the old dice
    alone: bool  # no die has stayed where it was
    counted: bool
    picture: str | None

    def cast(self, story: Story, roles: range | list[int], keep_others: bool = True) -> Story:
        """The story with these roles given to the new dice."""
        given = dict(zip(self.places, roles, strict=True))
        others = story.roles if keep_others else (ASIDE,) * len(story.roles)
        return replace(story, roles=tuple(given.get(i, role) for i, role in enumerate(others)))


def _only_unsure_went(story: Story) -> bool:
    dice = story.landing.dice if story.landing else ()
    return all(role in story.roles or not die.sure for role, die in enumerate(dice))


def _could_be_dropped_back(story: Story, new: Newcomers) -> bool:
    """Whether these may be the keep: they show its faces, or the leftovers are still lying."""
    game = story.game
    leftovers = game.position.leftovers
    if not leftovers or len(new.dice) != leftovers.dice:
        return False
    last = game.last.move if game.last else None
    if isinstance(last, moves.Bank) and last.keep == shown_by(new.dice, game):
        return True
    room = len(new.beside) + len(new.dice) <= game.rules.dice
    return room and without(new.beside, plain(leftovers.faces)) is not None


def next_throw(story: Story, new: Newcomers) -> Iterator[Story]:
    """The next throw of the turn, or the first of the next player."""
    unfinished = story.status is Status.SHORT and story.game.dice
    story = story.without_misfit()
    game = story.game
    if game.turn is None or game.rules.turns_are_entered:
        return
    if story.roles[len(new.dice) :] and not game.dice and not game.position.roll_off:
        story = story.plus(costs.LEFTOVERS)
    if story.status is Status.UNSURE and story.lying and _only_unsure_went(story):
        story = story.plus(costs.ONLY_THE_UNSURE_UNKEPT)
    evidence = replace(story.evidence, lying=story.lying if game.dice else ())
    doubtful = _could_be_dropped_back(story, new)
    story = story.landed(Landing(game, evidence, new.dice, new.counted, new.picture))
    if doubtful:
        story = replace(story, doubt=Doubt.PIGGYBACK)
    if unfinished:
        story = replace(story.plus(costs.NEVER_COMPLETED), doubt=Doubt.MISSED_THROW)
    yield new.cast(story, range(len(new.dice)), keep_others=False)


def late_dice(story: Story, new: Newcomers) -> Iterator[Story]:
    """Dice that missed the tray, and join the throw that they belong to."""
    landing = story.landing
    if not landing or not story.lying or len(landing.dice + new.dice) > story.game.rules.dice:
        return
    cost = costs.LATE_DIE + costs.EACH_MORE_LATE * (len(new.dice) - 1)
    if len(landing.dice) < landing.evidence.promised:
        cost = costs.FEWER_THAN_PROMISED
    if story.lying != landing.faces or story.returned:
        cost += costs.LATE_AFTER_TOUCHING
    dice = landing.dice + new.dice
    story = story.plus(cost).amended(
        replace(landing, dice=dice, counted=new.counted, picture=new.picture)
    )
    yield new.cast(story, range(len(landing.dice), len(dice)))


def thrown_again(story: Story, new: Newcomers) -> Iterator[Story]:
    """A cocked die, picked up alone and thrown again."""
    landing = story.landing
    if not landing:
        return
    taken = [role for role in range(len(landing.dice)) if role not in story.roles]
    sure = sum(landing.dice[role].sure for role in taken)
    if len(taken) == len(new.dice) and (not sure or (len(taken) == 1 and story.lying)):
        again = dict(zip(taken, new.dice, strict=True))
        dice = tuple(again.get(role, die) for role, die in enumerate(landing.dice))
        story = story.plus(costs.SURE_DIE_RETHROWN if sure else costs.COCKED)
        yield new.cast(story.amended(replace(landing, dice=dice, picture=new.picture)), taken)


def dropped_back(story: Story, new: Newcomers) -> Iterator[Story]:
    """Kept dice, put back with the others for the next player to pick up."""
    full, returned = story.game.rules.dice, story.returned + len(new.dice)
    if returned >= full or story.misfit or story.game.position.roll_off:
        return
    if _could_be_dropped_back(story, new):
        return  # that is asked
    cost = costs.DROPPED_BACK
    if story.game.dice:
        cost += costs.DROPPED_BEFORE_BANK
    if new.alone:
        cost += costs.DROPPED_IN_AN_EMPTY_TRAY
    if story.lying and full not in (len(story.roles), len(story.lying) + returned):
        cost += costs.FIRST_HANDFUL
    elif story.lying and story.returned:
        cost -= costs.FIRST_HANDFUL
    yield replace(story.plus(cost).accepted(), returned=returned)


def turn_already_begun(story: Story, new: Newcomers) -> Iterator[Story]:
    """A second handful in an emptied tray: those dropped back were a turn, begun unseen."""
    game = story.game
    if (
        story.returned
        and new.alone
        and game.turn
        and not game.dice
        and len(new.dice) < story.returned
    ):
        yield replace(story.plus(costs.SECOND_SHORT_THROW), doubt=Doubt.MISSED_THROW)


def strays(story: Story, new: Newcomers) -> Iterator[Story]:
    """Dice that are no part of the game. This one always fits."""
    yield story.plus(costs.STRAY + costs.LATE_DIE * (len(new.dice) - 1))


HABITS: list[Callable[[Story, Newcomers], Iterator[Story]]] = [
    next_throw,
    late_dice,
    thrown_again,
    dropped_back,
    turn_already_begun,
    strays,
]


def _followed(story: Story, change: Change, pairs: Pairs) -> Story:
    """With the roles carried to the new still, and unsure dice given their second look."""
    roles = tuple(
        story.roles[pairs[new]] if new in pairs else ASIDE for new in range(len(change.new))
    )
    story, landing = replace(story, roles=roles), story.landing
    if not landing or story.status is Status.COUNTED:
        return story
    seen = dict(zip(roles, change.new, strict=True))
    dice = tuple(die if die.sure else seen.get(role, die) for role, die in enumerate(landing.dice))
    better = replace(landing, dice=dice, counted=landing.counted or change.counted)
    return story if better == landing else story.amended(better)


def _after_removals(story: Story) -> Iterator[Story]:
    """Removing dice never scores, but it does show what the player takes the throw to be."""
    landing = story.landing
    if not landing or story.lying == landing.faces:
        yield story
        return
    left = [role for role in story.roles if role != ASIDE]
    only_unsure_went = _only_unsure_went(story)
    if left and (only_unsure_went or story.status is Status.CROWDED):
        roles = tuple(left.index(role) if role in left else ASIDE for role in story.roles)
        rest = replace(landing, dice=tuple(landing.dice[role] for role in left))
        yield replace(story.plus(costs.PHANTOM).amended(rest), roles=roles)
    if story.status is Status.SHORT and story.game.dice:
        yield replace(story.plus(costs.NEVER_COMPLETED), doubt=Doubt.MISSED_THROW)
    elif story.misfit:
        yield story.without_misfit().plus(costs.NEVER_COMPLETED if left else 0)
    else:
        story = story if left and only_unsure_went else story.accepted()
        evidence = story.evidence.seeing(story.game, story.lying)
        yield replace(story, evidence=replace(evidence, emptied=False))


def explanations(story: Story, change: Change, picture: str | None) -> Iterator[Story]:
    """Every way in which a story can go on with this change."""
    for pairs, cost in movements(story, change):
        places = [new for new in range(len(change.new)) if new not in pairs]
        # Taking dice away and moving or throwing others are two acts, with a still due between.
        if change.arrivals and len(pairs) < len(change.old):
            cost += costs.NO_STILL_BETWEEN
        followed = _followed(story, change, pairs).plus(cost + of_faces(len(places)))
        if not places:
            yield from _after_removals(followed)
            continue
        dice = tuple(change.new[i] for i in places)
        beside = tuple(change.new[i].face for i in pairs)
        new = Newcomers(places, dice, beside, not change.stayed, change.counted, picture)
        for habit in HABITS:
            yield from habit(followed, new)
