"""The referee: a pure function from its state and one event to its next state.

It keeps several stories of the turn and shows the cheapest. Later stills and presses reorder
them. It asks only when the cheapest has a doubt, or when a close rival would change a bank.
"""

import logging
from collections.abc import Iterable
from dataclasses import replace

from msgspec.structs import replace as changed

from farkle_pi.events import actions
from farkle_pi.events.action import Action
from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.events.button import Button
from farkle_pi.events.camera_events import Blind, Blindness, Glimpse, Motion, Still
from farkle_pi.events.events import Command, Event, Press
from farkle_pi.referee import costs, presses, unseen
from farkle_pi.referee.apply_action import apply_action, with_throw_open
from farkle_pi.referee.assumptions import Assumption, assumption_of, carried_on
from farkle_pi.referee.explain import explain
from farkle_pi.referee.interruptions import after_pause, after_still, is_open_farkle
from farkle_pi.referee.photo import is_sent_again, photographed
from farkle_pi.referee.questions import Question, about_bank, about_doubt, about_face, told
from farkle_pi.referee.ranking import hopeful, likely_results, result_of
from farkle_pi.referee.state import Referee, State
from farkle_pi.referee.story import ASIDE, Doubt, Story
from farkle_pi.referee.style import Style
from farkle_pi.referee.tray_diff import Change, compare
from farkle_pi.referee.undo import Edit, without_last_move
from farkle_pi.referee.undo_words import undoing
from farkle_pi.support.errors import FarkleError, IllegalMoveError
from farkle_pi.support.words import _

__all__ = ["Referee", "State", "advance", "answers_the_question"]

BANK_WAITS = 8.0  # seconds, for dice in the air
LONGEST_FLIGHT = 2.5
# The commands that answer a question, where others queue behind it
_ANSWERS: dict[Doubt | None, tuple[type[Action], ...]] = {
    Doubt.MISSED_THROW: (actions.Dice, actions.Photo, actions.Points),
    Doubt.WHO_GETS_IT: (actions.Determine, actions.Give),
}

log = logging.getLogger(__name__)


def advance(referee: Referee, event: Event) -> Referee:
    """The referee after one event. If a press is not allowed, `refusal` says why.

    Raises:
        FarkleError: The event is a command that is not allowed.
    """
    before = referee
    referee = replace(referee, announcements=(), refusal=None)
    since = referee.bank_waiting_since
    if since is not None and event.at - since >= BANK_WAITS:
        referee = _late_bank(replace(referee, moving_since=None), event.at)
    referee = _hear(referee, event, event.at)
    if _turn_of(referee) != _turn_of(before) and since == referee.bank_waiting_since:
        referee = replace(referee, bank_waiting_since=None)  # It was for the turn that has ended.
    if referee.assumption is before.assumption and referee.story.game is not before.story.game:
        referee = replace(referee, assumption=None)
    if not isinstance(event, Still) and referee.story.game is not before.story.game:
        referee = replace(referee, gathered_at=None)  # Somebody has said what happened since.
    if referee.story.game.bank_awaits_receiver and not referee.question:  # After UNDO or a restart.
        return _weigh(referee, [referee.story], event.at)
    return referee


def _turn_of(referee: Referee) -> tuple[int | None, int]:
    return referee.game.position.mover, referee.game.progress.turns


def _hear(referee: Referee, event: Event, now: float) -> Referee:
    match event:
        case Press(button=button) | Command(action=actions.GamePress(button)):
            return _press(referee, button, now)
        case _ if referee.question:
            return _while_asking(referee, referee.question, event)
        case Motion() if referee.moving_since is None:
            return replace(referee, moving_since=event.at)
        case Blind():
            return _lose_sight(referee, event, now)
        case Still():
            return _see(referee, event, now)
        case Glimpse() if referee.story.game.turn and not referee.game.position.roll_off:
            missed = replace(referee.story.accepted(), doubt=Doubt.MISSED_THROW)
            return _weigh(referee, [missed], now)
        case Command(action=action):
            return _command(referee, action, now)
    return referee


def _press(referee: Referee, button: Button, now: float) -> Referee:
    if referee.question:
        return _press_while_asking(referee, referee.question, button, now)
    if button is Button.BANK:
        return _press_bank(referee, now)
    if button is Button.UNDO:
        return _undo(replace(referee, open_farkle=None), now)
    signed = presses.highlight(referee.stories, button)
    if isinstance(signed, str):
        return replace(referee, refusal=signed)
    stories, announcement = signed
    return _say(replace(referee, stories=stories), *filter(None, [announcement]))


def answers_the_question(referee: Referee, action: Action) -> bool:
    """Whether this entry by hand is taken at once, where others would wait for an answer."""
    return isinstance(action, _ANSWERS.get(referee.story.doubt, ()))


def _say(referee: Referee, *announcements: Announcement) -> Referee:
    return replace(referee, announcements=(*referee.announcements, *announcements))


def _ask(referee: Referee, question: Question) -> Referee:
    asking = replace(referee, question=question, bank_waiting_since=None, assumption=None)
    return _say(asking, Announcement(AnnouncementKind.QUESTION, question.text))


def _ask_first(referee: Referee, question: Question) -> Referee:
    """Ask about what was not seen. An entry by hand then goes on from `question.meanwhile`."""
    return _ask(replace(referee, stories=(question.meanwhile or referee.story,)), question)


def _weigh(referee: Referee, stories: Iterable[Story], now: float) -> Referee:
    """Show the cheapest of these stories, or ask about it if it has a doubt."""
    best, *rivals = hopeful(stories)
    # Whose turn it is matters too much to settle on a narrow margin.
    for rival in rivals:
        if rival.doubt is Doubt.FORGOT_BANK and rival.cost < best.cost + costs.CLOSE_TO_FORGETTING:
            best, rivals = rival, [best, *rivals]
            break
    if best.game.bank_awaits_receiver:
        best = replace(best, doubt=Doubt.WHO_GETS_IT)
    undone = referee.undone if best.shown is referee.game else ()
    if not best.doubt:
        shown = replace(referee, stories=(best, *(r for r in rivals if not r.doubt)), undone=undone)
        face = about_face(best, now)
        return _ask(shown, face) if face else shown
    went_on = [rival for rival in rivals if rival.game.before == best.game and not rival.doubt]
    question = about_doubt(best, went_on, now)
    return _ask(replace(referee, stories=(question.meanwhile or best,), undone=undone), question)


def _lose_sight(referee: Referee, blind: Blind, now: float) -> Referee:
    blinded = unseen.blinded(referee, blind)
    bank_waits = blinded.state is State.BANK_WAITING
    return (
        _late_bank(blinded, now) if bank_waits and blind.cause is not Blindness.BLOCKED else blinded
    )


def _see(referee: Referee, still: Still, now: float) -> Referee:
    before, still = referee, unseen.as_witnessed(referee, still)
    referee = unseen.sighted(referee, still)
    old = still.carried(referee.tray)
    change = compare(old, still, referee.covered)
    farkle = _open_farkle(referee)
    if farkle:
        farkle = after_still(farkle, explain([farkle], change, still, Style.of(farkle.game)))
    if farkle and farkle.assumed and farkle.game.dice:
        # A late die has made it a score. In the other reading, what the box has played stands.
        assumption = Assumption(farkle.assumed, _unwatched(referee.story, change), behind=0)
        reopened = _weigh(replace(referee, tray=change.new, moving_since=None), [farkle], now)
        return replace(reopened, assumption=assumption, open_farkle=None, bank_waiting_since=None)
    referee = replace(referee, open_farkle=farkle if farkle and is_open_farkle(farkle) else None)
    if referee.game.may_be_thrown_in_the_tray:
        seen = _see_in_play(referee, change, still, now)
        flawed = unseen.passed_over(referee, seen)
        if not flawed:
            return seen
        question = unseen.about_flaw(flawed, now, banking=False)
        return _ask_first(before, replace(question, backlog=(still,)))
    stories = (_unwatched(referee.story, change),)
    return replace(referee, stories=stories, tray=change.new, moving_since=None, assumption=None)


def _open_farkle(referee: Referee) -> Story | None:
    """The farkle before the box's own throws, for as long as its dice lie untouched."""
    box_is_next = not referee.game.may_be_thrown_in_the_tray
    if box_is_next and is_open_farkle(referee.story):
        return referee.story
    return referee.open_farkle if referee.game.turn else None


def _unwatched(story: Story, change: Change) -> Story:
    """The story with no die in the tray playing any part."""
    return replace(story, roles=(ASIDE,) * len(change.new), kept=(), missing=())


def _see_in_play(referee: Referee, change: Change, still: Still, now: float) -> Referee:
    since = referee.bank_waiting_since
    game = referee.story.game
    is_full_set = len(change.arrivals) == game.rules.dice
    after_hot_dice = game.dice and is_full_set and game.rules.dice in game.throw_sizes
    if since is not None and after_hot_dice and now - since > LONGEST_FLIGHT:
        # These were not in the air at the press, so they are the next player's.
        banked = _late_bank(referee, now)
        return _hear(banked, still, now)
    style = Style.of(referee.game)
    stories, offered = unseen.explained(referee, change, still, style)
    calm = replace(referee, tray=change.new, moving_since=None, bank_waiting_since=None)
    seen = _weigh(calm, stories, now)
    assumption = None if seen.question else offered or assumption_of(seen.story, stories)
    if referee.assumption and not (assumption or seen.question) and seen.story.game == game:
        others = explain([referee.assumption.other], change, still, style)
        assumption = carried_on(referee.assumption, seen.story, others)
    open_farkle = seen.open_farkle if seen.story.game == game else None
    seen = replace(seen, assumption=assumption, why_unsure=still.reason, open_farkle=open_farkle)
    if seen.game == referee.game and _is_a_roll_off_handful(seen, change):
        seen = _say(
            seen,
            Announcement.note(_("One die at a time. {name}, throw yours again", name=game.turn)),
        )
    return seen if since is None else _bank_that_waited(referee, seen, now)


def _is_a_roll_off_handful(referee: Referee, change: Change) -> bool:
    """Whether players have thrown together, so that nobody can tell whose die is whose."""
    in_roll_off = bool(referee.game.position.roll_off) and not referee.question
    only_moved = referee.story.assumed is not None
    return in_roll_off and len(change.arrivals) > 1 and not only_moved


def _bank_that_waited(before: Referee, seen: Referee, now: float) -> Referee:
    """Carry out a press of BANK that came while the dice were moving."""
    question = seen.question
    if question and question.forgotten_bank is not None:  # The press came before the question.
        unasked = replace(seen, announcements=before.announcements)
        return _answer(unasked, question, question.forgotten_bank, now)
    farkled = seen.game != before.game and not seen.story.game.dice
    return seen if question or farkled else _late_bank(seen, now)


def _press_bank(referee: Referee, now: float) -> Referee:
    if referee.state is State.BANK_WAITING:
        return referee
    if referee.state is State.MOVING:
        return replace(referee, bank_waiting_since=now)
    return _bank(referee, now)


def _late_bank(referee: Referee, now: float) -> Referee:
    """Carry out a BANK that has waited. Its press is past, so a refusal can only be announced."""
    banked = _bank(replace(referee, bank_waiting_since=None), now)
    if not banked.refusal:
        return banked
    return _say(replace(banked, refusal=None), Announcement.refusal(banked.refusal))


def _bank(referee: Referee, now: float) -> Referee:
    question = unseen.before_bank(referee, now)
    if question:
        return _ask_first(referee, question)
    tries = [presses.bank(story) for story in referee.stories]
    shown = tries[0][0]
    best, refusal = min(tries, key=lambda attempt: attempt[0].cost)
    if best.doubt:
        return _weigh(referee, [best], now)
    likely: list[Story] = []
    # The players pressed BANK for the points that they saw, so those never change unasked.
    for story in (*likely_results(hopeful(story for story, _refusal in tries)), best, shown):
        if not story.doubt and result_of(story) not in map(result_of, likely):
            likely.append(story)
    if len(likely) > 1:
        return _ask(referee, about_bank(likely, now))
    if refusal:
        kept = (referee.story.accepted(), *referee.stories[1:])
        return replace(referee, stories=kept, refusal=refusal)
    return _weigh(referee, [best], now)


def _undo(referee: Referee, now: float) -> Referee:
    if referee.state is State.BANK_WAITING:
        return _say(
            replace(referee, bank_waiting_since=None), Announcement.note(_("BANK taken back"))
        )
    story, edit = referee.story, referee.last_edit
    undone = (*referee.undone, (Edit(False, story, referee.tray, story.game), referee.edits))
    taken_back = Announcement(AnnouncementKind.UNDONE, undoing(referee).done, "UNDO")
    if edit:
        earlier = _say(replace(referee, edits=referee.edits[:-1]), taken_back)
        return replace(_weigh(earlier, [edit.taken_back(story, referee.tray)], now), undone=undone)
    if story.landing and story.misfit:
        return replace(referee, stories=(story.without_misfit(),))
    if story.game.before is None:
        return replace(referee, refusal=_("Nothing to undo"))
    if story.game.before.dice and not story.game.before.legal_keeps:  # scored by another version
        return replace(referee, refusal=_("That throw cannot be played again"))
    return _say(replace(referee, stories=(without_last_move(story),), undone=undone), taken_back)


def _command(referee: Referee, action: Action, now: float) -> Referee:
    if isinstance(action, actions.Redo):
        if not referee.undone:
            raise IllegalMoveError(_("Nothing to redo"))
        *undone, (undoing_it, edits) = referee.undone
        redone = [undoing_it.taken_back(referee.story, referee.tray)]
        return replace(_weigh(referee, redone, now), undone=tuple(undone), edits=edits)
    if isinstance(action, actions.OtherReading):
        return _take_other_reading(referee, now)
    if isinstance(action, actions.Lying):
        still = Still(now, action.dice, new_view=True)
        change = compare(referee.tray, still)
        referee = replace(
            unseen.sighted(referee, still),
            tray=change.new,
            moving_since=None,
            assumption=None,
            open_farkle=None,
        )
        return _weigh(referee, [unseen.as_it_lies(after_pause(referee.story, change))], now)
    if isinstance(action, actions.Photo):
        action = changed(action, dice=unseen.without_determinator(referee, action.dice))
        if is_sent_again(referee.story, action):
            return _say(referee, Announcement.note(_("That is the same photo again")))
        return _weigh(replace(referee, open_farkle=None), photographed(referee.story, action), now)
    is_a_fix = isinstance(action, actions.Fix | actions.FixDie)
    stories = [apply_action(referee.story_to_fix if is_a_fix else referee.story, action)]
    mends = is_a_fix or isinstance(action, actions.HandOver)
    if mends or with_throw_open(referee.story, action):
        edit = Edit(mends, referee.story, referee.tray, stories[0].game)
        referee = replace(referee, edits=(*(referee.edits if referee.last_edit else ()), edit))
    if stories[0].landing:
        rivals = (with_throw_open(rival, action) for rival in referee.stories[1:])
        stories += [rival for rival in rivals if rival]
    is_a_move = isinstance(action, actions.Dice | actions.Keep | actions.Bank)
    box_plays = is_a_move and not referee.game.may_be_thrown_in_the_tray
    open_farkle = _open_farkle(referee) if box_plays else None
    return _weigh(replace(referee, open_farkle=open_farkle), stories, now)


def _take_other_reading(referee: Referee, now: float) -> Referee:
    if not referee.assumption:
        raise IllegalMoveError(_("There is no other reading of the dice"))
    other = replace(referee.assumption.other, confirm=referee.story.confirm)
    taken = _weigh(replace(referee, assumption=None), [other], now)
    return _say(taken, Announcement.note(_("Changed. {throw}", throw=told(other))))


def _press_while_asking(
    referee: Referee, question: Question, button: Button, now: float
) -> Referee:
    if button is Button.NEXT:
        index = (question.index + 1) % len(question.answers)
        return replace(referee, question=replace(question, index=index))
    if button is Button.UNDO:
        story = question.skipped or replace(referee.story.without_misfit(), doubt=None)
        dismissed = replace(referee, question=None, stories=(story,))
        if story.game.bank_awaits_receiver:
            dismissed = _undo(dismissed, now)
        return _go_on(dismissed, question, now)
    chosen = question.index if button is Button.ROLL else question.answer_of_bank
    if chosen is None or question.answers[chosen].entry:
        return replace(referee, refusal=_("Answer first, with NEXT and ROLL"))
    return _answer(referee, question, chosen, now)


def _while_asking(referee: Referee, question: Question, event: Event) -> Referee:
    match event:
        case Command(action=actions.Answer(index)):
            return _answer(referee, question, index, event.at)
        case Command(action=action) if answers_the_question(referee, action):
            answered = _command(replace(referee, question=None), action, event.at)
            return _go_on(answered, question, event.at)
        case Still() | Motion() | Glimpse() | Blind() | Command():
            return replace(referee, question=replace(question, backlog=(*question.backlog, event)))
    return referee


def _answer(referee: Referee, question: Question, index: int, now: float) -> Referee:
    answer, unasked = question.answers[index], replace(referee, question=None)
    if answer.fix:
        answered = _command(replace(unasked, stories=(answer.story,)), answer.fix, now)
    else:
        answered = _weigh(unasked, [answer.story], now)
    return _go_on(answered, question, now)


def _go_on(referee: Referee, question: Question, now: float) -> Referee:
    """Catch up with the play that queued behind a question."""
    for event in question.backlog:
        try:
            referee = _hear(referee, event, now)
        except FarkleError as error:
            log.debug("A command that waited behind a question was refused", exc_info=True)
            referee = _say(referee, Announcement.refusal(str(error)))
    return referee
