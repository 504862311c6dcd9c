"""Takes each story on by one still: first which old dice moved, and then what the new ones are."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import inf

from farkle_pi.events.camera_events import Still
from farkle_pi.referee import costs
from farkle_pi.referee.habits import HABITS, Newcomers, only_unsure_went
from farkle_pi.referee.hand_moves import hand_moves, tray_slides
from farkle_pi.referee.knocks import Knocks
from farkle_pi.referee.movements import Cause, Movement, cost_of_account
from farkle_pi.referee.story import ASIDE, Assumed, Missing, Status, Story, shown_by
from farkle_pi.referee.style import Style
from farkle_pi.referee.tray_diff import SAME_PLACE, Change, Pairs, compare, is_unmoved
from farkle_pi.support.words import _

MOST_MISSING = 12
MOST_LEADS = 80  # It bounds the time that one still can take.

_CAME_BACK = Assumed(
    _("Not a new throw."), _("Some dice were hidden for a moment. Nobody threw them.")
)
_ONLY_MOVED = Assumed(_("Not a new throw."), _("The dice were only moved. Nobody threw them."))


@dataclass(frozen=True)
class _Lead:
    """A story and a movement, which may be worth working out in full."""

    story: Story
    change: Change
    movement: Movement
    cost: float  # Of this still so far.

    @property
    def least_cost(self) -> float:
        """No story from this lead costs less, even if it tells the last throw differently."""
        refund = self.story.landing.cost if self.story.landing else 0
        return self.story.cost + self.cost - refund


def explain(stories: Iterable[Story], change: Change, still: Still, style: Style) -> list[Story]:
    """The ways that these stories can go on with a still, but for those that are far too rare."""
    knocks, slides = Knocks(change), list(tray_slides(change))
    leads: list[_Lead] = []
    for story in stories:
        story = _ready(story, still, style)
        movements = [*knocks.movements(story), *hand_moves(story, change), *slides]
        leads += [_lead(story, change, movement) for movement in movements]
        leads += _coming_back(story, change, still)
    found: list[Story] = []
    best = inf
    for number, lead in enumerate(sorted(leads, key=lambda lead: lead.least_cost)):
        if best < inf and (number >= MOST_LEADS or lead.least_cost > best + costs.HOPELESS):
            break
        for story in _worked_out(lead, still):
            found.append(story)
            if not story.doubt:
                best = min(best, story.cost)
    return found


def _ready(story: Story, still: Still, style: Style) -> Story:
    """The story with the last still's assumption dropped, and the mover's usual way filled in."""
    evidence = story.evidence
    if story.landing and story.game.dice and not evidence.ways:
        evidence = replace(evidence, ways=style.ways_of(story.game.position.mover))
    places = still.carried(tuple(each.die for each in story.missing))
    missing = tuple(replace(each, die=die) for each, die in zip(story.missing, places, strict=True))
    return replace(story, assumed=None, evidence=evidence, missing=missing)


def _lead(story: Story, change: Change, movement: Movement) -> _Lead:
    thrown = len(change.new) - len(movement.pairs)
    cost = movement.cost + costs.of_faces(thrown) + cost_of_account(movement, change)
    # Taking dice away and moving or throwing others are two acts, with a still due between.
    if change.arrivals and len(movement.pairs) < len(change.old):
        cost += costs.NO_STILL_BETWEEN
    elif thrown and movement.cause is Cause.PUSH:  # The other dice were already in the hand.
        cost += costs.NO_STILL_BETWEEN + costs.PUSHED_AFTER_PICKING_UP
    return _Lead(story, change, movement, cost)


def _coming_back(story: Story, change: Change, still: Still) -> Iterator[_Lead]:
    """Dice that lie just where they were last seen were hidden, by glare or by a hand."""
    last_seen = Change(tuple(each.die for each in story.missing), change.new, {}, True)
    back = last_seen.pair(change.arrivals, range(len(story.missing)), is_unmoved)
    if not back or _places_are_reused(story, change, last_seen, back):
        return
    cost = costs.DROPPED_OUT + costs.EACH_MORE_DROPPED_OUT * (len(back) - 1)
    cost -= sum(costs.of_same_place(last_seen.travel(new, old)) for new, old in back.items())
    cost += costs.AGAINST_THE_ACCOUNT * len(change.followed.rolled.intersection(back))
    hidden = [story.missing[index] for index in back.values()]
    if len(back) < len(change.arrivals):
        in_play = any(each.role != ASIDE or each.kept_as for each in hidden)
        cost += costs.CAME_BACK_WITH_A_THROW if in_play else costs.LEFTOVER_CAME_BACK_WITH_A_THROW
    kept = [(len(story.roles) + i, each.kept_as) for i, each in enumerate(hidden) if each.kept_as]
    story = replace(
        story.plus(cost),
        roles=(*story.roles, *(each.role for each in hidden)),
        kept=(*story.kept, *kept),
        missing=tuple(each for each in story.missing if each not in hidden),
        assumed=_CAME_BACK,
    )
    as_seen_before = (story.landing.faces, *story.evidence.left) if story.landing else ()
    if any(each.role != ASIDE for each in hidden) and story.lying not in as_seen_before:
        story = story.plus(costs.PARTLY_CAME_BACK)
    story = replace(story, evidence=story.evidence.untouched(story.lying))
    again = compare((*change.old, *(each.die for each in hidden)), still)
    change = replace(change, old=again.old, new=again.new, stayed=again.stayed)
    for movement in (*Knocks(change).movements(story), *hand_moves(story, change)):
        yield _lead(story, change, movement)


def _places_are_reused(story: Story, change: Change, last_seen: Change, back: Pairs) -> bool:
    """Whether these stills come from a script that writes each throw with the same places.

    No real throw lands so, and no camera measures a place twice without some error.
    """
    for new in change.arrivals:
        travels = [last_seen.travel(new, old) for old in range(len(last_seen.old))]
        if new not in back and min(travels) < SAME_PLACE / 10:
            return True
    opens_a_turn = not story.game.dice and len(back) == len(change.new) == story.game.rules.dice
    return opens_a_turn and not any(last_seen.travel(new, old) for new, old in back.items())


def _worked_out(lead: _Lead, still: Still) -> Iterator[Story]:
    change, movement, pairs = lead.change, lead.movement, lead.movement.pairs
    places = [new for new in range(len(change.new)) if new not in pairs]
    story = _moved(lead.story, change, movement, forget=bool(places)).plus(lead.cost)
    kept_dice_went = len(story.kept) < len(lead.story.kept)
    if not places:
        story = story.plus(_cost_of_removal(lead.story, story, kept_dice_went))
        yield from _after_removals(_after_hand_moves(story, movement))
        return
    tipped = tuple(
        new for new, old in pairs.items() if change.new[new].face != change.old[old].face
    )
    new = Newcomers(
        places,
        change.new,
        change.counted,
        still.picture,
        tipped,
        after_unseen_push=movement.cause is Cause.PUSH,
        kept_dice_went=kept_dice_went,
        any_dice_went=len(pairs) < len(change.old),
        dice_hit=len(pairs.keys() - change.stayed.keys()),
        lost=change.lost,
        covered=change.covered,
        put_down=change.followed.placed.issuperset(places),
        rolled=change.followed.rolled.issuperset(places),
        at=still.at,
    )
    for habit in HABITS:
        yield from habit(story, new)


def _moved(story: Story, change: Change, movement: Movement, forget: bool) -> Story:
    """The story with its dice carried to the new still, and unsure ones given a second look.

    Args:
        forget: New dice have come, so those that went before them were truly picked up.
    """
    pairs, kept_as = movement.pairs, dict(story.kept)
    went = [
        Missing(die, ASIDE if forget else story.roles[old], kept_as.get(old))
        for old, die in enumerate(change.old)
        if old not in pairs.values()
    ]
    earlier = () if forget or movement.cause is Cause.SLIDE else story.missing
    roles = tuple(story.roles[pairs[i]] if i in pairs else ASIDE for i in range(len(change.new)))
    story = replace(
        story,
        roles=roles,
        kept=tuple(sorted((new, kept_as[old]) for new, old in pairs.items() if old in kept_as)),
        missing=(*earlier, *went)[-MOST_MISSING:],
    )
    landing = story.landing
    if not landing or story.status is Status.COUNTED:
        return story
    seen = dict(zip(roles, change.new, strict=True))
    dice = tuple(die if die.sure else seen.get(role, die) for role, die in enumerate(landing.dice))
    lies_whole = story.lying == landing.faces
    better = replace(
        landing,
        dice=dice,
        counted=landing.counted or (change.counted and lies_whole),
        # A cover that goes with the dice may have taken one that it hid.
        beside_a_cover=landing.beside_a_cover and (change.covered or not lies_whole),
    )
    return story if better == landing else story.amended(better)


def _after_hand_moves(story: Story, movement: Movement) -> Story:
    if movement.cause is Cause.PUSH:
        assert story.landing
        pushed = [story.roles[new] for new in movement.by_hand if story.roles[new] != ASIDE]
        faces = shown_by((story.landing.dice[role] for role in pushed), story.game)
        evidence, cost = story.evidence.pushing(faces)
        story = replace(story.plus(cost), evidence=evidence)
    if movement.cause in (Cause.NUDGE, Cause.SLIDE):
        story = replace(story, assumed=_ONLY_MOVED)
    return story


def _cost_of_removal(before: Story, after: Story, kept_dice_went: bool) -> float:
    """Kept dice stay until the turn is over, and then all the dice are gathered together."""
    if not (after.lying or after.kept):
        return 0
    if after.game.dice:
        return costs.KEPT_DIE_TAKEN if kept_dice_went else 0
    is_first_to_go = before.landing and before.lying == before.landing.faces
    some_went = kept_dice_went or not only_unsure_went(after)
    return costs.PARTLY_GATHERED if is_first_to_go and some_went and not after.misfit else 0


def _after_removals(story: Story) -> Iterator[Story]:
    """Removing dice never scores, but it does show what the player takes the throw to be."""
    landing = story.landing
    if not landing or story.lying == landing.faces:
        yield story
        return
    left = [role for role in story.roles if role != ASIDE]
    unsure_went = bool(left) and only_unsure_went(story)
    if unsure_went or (left and story.status is Status.CROWDED):
        roles = tuple(left.index(role) if role in left else ASIDE for role in story.roles)
        rest = replace(landing, dice=tuple(landing.dice[role] for role in left))
        yield replace(story.plus(costs.PHANTOM).amended(rest), roles=roles, missing=())
    if story.unfinished:
        if unsure_went:  # A cocked die is about to be thrown again, with one that left the tray.
            yield story
        yield story.never_completed(landing)
    elif story.misfit:
        if left and story.status is Status.SHORT:
            yield story.plus(0 if unsure_went else costs.NEVER_COMPLETED + 0.1)
        yield story.without_misfit().plus(costs.NEVER_COMPLETED if left else 0)
    else:
        story = story if unsure_went else story.accepted()
        yield replace(story, evidence=story.evidence.seeing(story.game, story.lying))
