"""What the referee makes of play that the camera may have missed.

Three things are never scored without a person's word: a turn in which the camera went blind, a
throw with a `Flaw`, and dice that were not seen to arrive.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from msgspec.structs import replace as changed

from farkle_pi.events.camera_events import Account, Blind, Blindness, Die, Still
from farkle_pi.game import moves
from farkle_pi.game.dice import plain, spell, without
from farkle_pi.referee import costs, presses
from farkle_pi.referee.assumptions import Assumption
from farkle_pi.referee.explain import explain
from farkle_pi.referee.questions import Answer, Question, about_face, entries, told
from farkle_pi.referee.state import Referee
from farkle_pi.referee.story import ASIDE, Assumed, Doubt, Flaw, Story
from farkle_pi.referee.style import Style
from farkle_pi.referee.tray_diff import Change
from farkle_pi.support.words import _

QUICKEST_THROW = 1.5  # Seconds. In less, nobody gathers dice, throws them and gathers them again.
QUICKEST_TURN = 3.0
THROWN_ELSEWHERE = 2.5  # Dice that have been gone so long may have been thrown out of view.
MUCH_HIDDEN = 0.3  # Of the table. A whole throw could land under so much.
MORE_HIDDEN = 0.015

_NOT_THROWN = Assumed(
    _("Not seen thrown."), _("These dice came into view. I did not see them thrown.")
)


def blinded(referee: Referee, blind: Blind) -> Referee:
    """The referee once the camera cannot see. A blocked tray is only motion that goes on."""
    if blind.cause is Blindness.BLOCKED:
        return referee if referee.blindness else replace(referee, blindness=blind)
    if referee.blindness and referee.blind is not Blindness.BLOCKED:
        blindness = Blind(referee.blindness.at, blind.cause)
        return replace(referee, blindness=blindness, moving_since=None)
    return replace(referee, blindness=blind, moving_since=None, blind_in=referee.story.game)


def without_determinator(referee: Referee, dice: tuple[Die, ...]) -> tuple[Die, ...]:
    """The dice without the one with words on it, in a game that has such a die."""
    worded = [die for die in dice if die.unknown and referee.game.rules.determinator]
    return tuple(die for die in dice if not worded or die is not worded[0])


def as_witnessed(referee: Referee, still: Still) -> Still:
    """The still, in which dice that came while the camera sent nothing were only revealed."""
    dice = without_determinator(referee, still.dice)
    if dice != still.dice:
        still = changed(still, dice=dice, sure=all(die.sure for die in dice))
    if referee.blind is not Blindness.NO_PICTURES or still.account:
        return still
    return changed(still, account=Account(revealed=tuple((die.x, die.y) for die in still.dice)))


def sighted(referee: Referee, still: Still) -> Referee:
    """The referee as a still arrives, with what may have been missed before it noted."""
    stories, blindness, game = referee.stories, referee.blindness, referee.story.game
    blind_for = still.at - blindness.at if blindness and referee.blind_in else 0.0
    if referee.hidden > MUCH_HIDDEN:
        blind_for = max(blind_for, still.at - referee.seen_at)
    # Both are only known to have begun when they have gone on for a while.
    sent_nothing = referee.blind in (Blindness.NO_PICTURES, Blindness.FROZEN)
    if game.dice:
        was_blind = _is_blind_since_the_throw(referee) or referee.hidden > MUCH_HIDDEN
        gap = was_blind and (sent_nothing or blind_for >= QUICKEST_THROW)
    else:
        was_being_aimed = not game.last and still.new_view
        gap = blind_for >= QUICKEST_TURN and not (was_being_aimed or referee.is_scored_by_hand)
        gap = gap and not (still.dice and _faces(still.dice) == _faces(referee.tray))
    if gap:
        stories = tuple(story.with_a_gap() for story in stories)
    grew = still.hidden > referee.hidden + MORE_HIDDEN
    stays = referee.covered and still.hidden > 0 and referee.story.flaw is Flaw.HIDDEN
    return replace(
        referee,
        stories=stories,
        blindness=None,
        blind_in=None,
        gathered_at=_gathered_at(referee, still),
        hidden=still.hidden,
        covered=grew or stays or still.hidden > MUCH_HIDDEN,
        seen_at=referee.seen_at if min(still.hidden, referee.hidden) > MUCH_HIDDEN else still.at,
    )


def _gathered_at(referee: Referee, still: Still) -> float | None:
    if still.dice:
        return None
    return still.at if still.account and still.account.lifted else referee.gathered_at


def _faces(dice: Iterable[Die]) -> Counter[int]:
    return Counter(die.face for die in dice)


def _is_blind_since_the_throw(referee: Referee) -> bool:
    """Whether it is blind now, and no throw has been entered or photographed meanwhile."""
    then, now = referee.blind_in, referee.story.game
    return bool(then and (then.dice, then.turn_points) == (now.dice, now.turn_points))


def explained(
    referee: Referee, change: Change, still: Still, style: Style
) -> tuple[list[Story], Assumption | None]:
    """The stories after a still, and the offer to count dice in it that only came into view."""
    stories = referee.stories
    is_a_handful = change.lost >= min([2, *referee.story.game.throw_sizes])
    if is_a_handful and not change.arrivals:
        # Dice rolled, and none of them can be read.
        stories = tuple(each if each.lying else each.with_a_gap() for each in stories)
    revealed = [new for new in change.arrivals if new in change.followed.revealed]
    shown = referee.story
    short = shown.unfinished
    was_short = short and short.lost and len(change.gone) < len(short.dice)
    if not revealed or was_short or (shown.flaw in (Flaw.LOST, Flaw.HIDDEN) and not change.gone):
        return [*map(as_it_lies, explain(stories, change, still, style))], None
    known = [_with_dice_in_view(story, change, revealed) for story in stories]
    wider = replace(
        change,
        old=(*change.old, *(change.new[new] for new in revealed)),
        stayed=change.stayed | {new: len(change.old) + n for n, new in enumerate(revealed)},
    )
    lying = [*map(as_it_lies, explain(known, wider, still, style))]
    best = min(lying, key=lambda story: story.cost)
    if (best.lying == shown.game.dice and change.gone) or _are_kept(referee, change, revealed):
        return lying, None
    if any(best.roles[new] != ASIDE for new in revealed):
        return lying, None
    if shown.game.dice and not best.lying:
        lying = [story.with_a_gap() for story in lying]  # Nothing explains these dice.
    seen = [story.with_a_gap(False) for story in stories]
    thrown = [
        story
        for story in explain(seen, change, still, style)
        if not story.doubt and not story.misfit and story.game != best.game
    ]
    if not thrown:
        return lying, None
    cheapest = min(thrown, key=lambda story: story.cost)
    other = rival = replace(cheapest, cost=best.cost + costs.THROWN_UNSEEN)
    if other.landing and shown.evidence.gap and not shown.game.dice:
        # Play may show that these dice were thrown, but not by whom.
        rival = replace(other, landing=replace(other.landing, evidence=shown.evidence))
    return [*lying, rival], Assumption(_NOT_THROWN, other, costs.THROWN_UNSEEN, bank_asks=True)


def as_it_lies(story: Story) -> Story:
    """Nothing was thrown in a gap, if all the dice of the last throw still lie there."""
    return story.with_a_gap(False) if story.lying and story.lying == story.game.dice else story


def _with_dice_in_view(story: Story, change: Change, revealed: list[int]) -> Story:
    """The story with a role for each revealed die: its old one, if the last throw is back."""
    thrown = story.landing.dice if story.landing else ()
    still_there = {story.roles[old] for old in change.stayed.values()}
    absent = [role for role in range(len(thrown)) if role not in still_there]
    faces = Counter(change.new[new].face for new in revealed)
    wanted = Counter(thrown[role].face for role in absent)
    if not absent or wanted - faces or len(thrown) == 1 < len(revealed):
        return replace(story, roles=story.roles + (ASIDE,) * len(revealed))
    roles = [role if role not in absent else ASIDE for role in story.roles]
    for new in revealed:
        role = next((r for r in absent if thrown[r].face == change.new[new].face), ASIDE)
        absent = [other for other in absent if other != role]
        roles.append(role)
    story = replace(story, roles=tuple(roles), missing=())
    return replace(story, evidence=story.evidence.untouched(story.lying))


def _are_kept(referee: Referee, change: Change, revealed: list[int]) -> bool:
    """Whether these dice show what has been kept in this turn, or is being kept now."""
    story = referee.story
    faces = [change.new[new].face for new in revealed]
    keeps = () if story.lying == story.game.dice else story.game.legal_keeps
    now = [(), *(keep.dice for keep in keeps)]
    return any(without(plain((*referee.kept, *keep)), faces) is not None for keep in now)


def passed_over(before: Referee, after: Referee) -> Story | None:
    """The story of a flawed throw that a still would score or go on from, unasked."""
    if before.story.flaw:
        return before.story if _is_passed_over(before.story, after) else None
    if before.story.game.dice or not before.story.evidence.gap:
        return None
    thrown_on = [each.landing.before for each in after.stories if each.landing and not each.misfit]
    for rival in before.stories[1:]:
        goes_on = rival.game.dice and any(game is rival.game for game in thrown_on)
        if goes_on and rival.landing and rival.landing.flaw is Flaw.GAP:
            return rival.amended(rival.landing)  # It is in doubt again, though it was gathered.
    return None


def _is_passed_over(before: Story, after: Referee) -> bool:
    assert before.landing
    landing = after.story.landing
    if after.question or not landing or landing.before is not before.landing.before:
        return True
    return bool(landing.flaw) and not after.story.flaw and not after.story.misfit


def _taken_as_right(story: Story, banking: bool) -> Story:
    return presses.bank(story.accepted())[0] if banking and story.game.dice else story.accepted()


def _after_a_missed_farkle(story: Story) -> Story | None:
    """The story in which a turn's first throw, made after a gap, is the next player's."""
    landing = story.landing
    if not landing or landing.before.dice or landing.before.position.roll_off:
        return None
    before = landing.before.play(moves.Points(0))
    if not before.turn or not before.may_be_thrown_in_the_tray:
        return None
    passed_on = story.amended(replace(landing, before=before))
    return None if passed_on.misfit else passed_on


def about_flaw(story: Story, at: float, banking: bool) -> Question:
    """The question about a flawed throw. With `banking`, the answer that it is right banks it."""
    landing, flaw = story.landing, story.flaw
    assert landing and flaw
    if face := about_face(story, at):
        return face
    right = _taken_as_right(story, banking)
    unthrown = replace(
        story.afresh(landing.before), evidence=landing.evidence, doubt=Doubt.MISSED_THROW
    )
    answers = [Answer(told(right), right), *entries(unthrown)]
    if banking and flaw is not Flaw.GAP:
        answers.insert(1, Answer(_("Wait for me to put the dice right"), story))
    if flaw is Flaw.GAP and (passed_on := _after_a_missed_farkle(story)):
        theirs = _taken_as_right(passed_on, banking)
        label = _("{name}: {throw}", name=passed_on.shown.turn, throw=told(theirs))
        answers.insert(1, Answer(label, theirs))
    dice = spell(landing.faces)
    text = {
        Flaw.LOST: _("Is a die missing from {dice}?", dice=dice),
        Flaw.HIDDEN: _("Is a die hidden, beside {dice}?", dice=dice),
        Flaw.GAP: _("Did I miss a throw before {dice}?", dice=dice),
        Flaw.GUESS: _("Is {dice} right?", dice=dice),
    }[flaw]
    return Question(
        text, tuple(answers), at, banking, meanwhile=unthrown, skipped=story if banking else right
    )


def before_bank(referee: Referee, at: float) -> Question | None:
    """What must be asked before BANK is obeyed, if the table may not be as the story says."""
    story = referee.story
    if story.flaw:
        return about_flaw(story, at, banking=True)
    offer = referee.assumption if referee.assumption and referee.assumption.bank_asks else None
    gone_for = 0 if referee.gathered_at is None else at - referee.gathered_at
    cannot_see = (
        story.evidence.gap
        or (gone_for >= THROWN_ELSEWHERE and story.landing)
        or _is_blind_since_the_throw(referee)
        or referee.blind is Blindness.BLOCKED
        or (referee.hidden > MUCH_HIDDEN and not story.lying)
    )
    may_bank = story.game.dice and not story.misfit and story.game.may_be_thrown_in_the_tray
    if not offer and not (cannot_see and may_bank):
        return None
    answers = []
    if offer:
        other = offer.other.accepted()
        banked = presses.bank(other)[0] if other.game.dice else other
        answers.append(Answer(told(banked), banked))
    seen = story.with_a_gap(False)
    as_shown = presses.bank(seen)[0] if may_bank else seen
    answers.append(Answer(told(as_shown) if may_bank else _("Nobody threw"), as_shown))
    missed = replace(seen, doubt=Doubt.MISSED_THROW)
    text = _("I did not see. What did {name} throw?", name=story.shown.turn)
    return Question(text, (*answers, *entries(missed)), at, True, meanwhile=missed, skipped=story)
