"""The referee: a pure function from its state and one event to its next state.

It keeps a dozen stories of the turn and shows the cheapest. Later stills and presses reorder
them. It asks only when the cheapest has a doubt, or when a close rival would change a bank.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

from farkle_pi import intents
from farkle_pi.announcement import Announcement, AnnouncementKind
from farkle_pi.errors import FarkleError, IllegalMoveError
from farkle_pi.events import Button, Command, Die, Event, Glimpse, Intent, Motion, Press, Still
from farkle_pi.game import moves
from farkle_pi.game.game import Game
from farkle_pi.referee import costs, presses
from farkle_pi.referee.apply_command import apply_command
from farkle_pi.referee.habits import explanations
from farkle_pi.referee.questions import Question, about_bank, about_doubt
from farkle_pi.referee.story import Doubt, Story
from farkle_pi.referee.tray_diff import compare

MOST_STORIES = 12
BANK_WAITS = 8.0  # seconds, for dice in the air
LONGEST_FLIGHT = 2.5
DOUBLE_PRESS = 1.0
QUESTION_IS_DEAF = 0.7
# The commands that answer a question, where others queue behind it
_ANSWERS: dict[Doubt | None, tuple[type[Intent], ...]] = {
    Doubt.MISSED_THROW: (intents.Typed, intents.Photo, intents.EnterPoints),
    Doubt.WHO_GETS_IT: (intents.Determine, intents.Give),
}
_NAMES_OF_MOVES: dict[type, str] = {
    moves.Throw: "throw",
    moves.Bank: "bank",
    moves.Points: "points",
}


class State(Enum):
    WATCHING = auto()
    MOVING = auto()
    BANK_WAITING = auto()
    ASKING = auto()


@dataclass(frozen=True)
class Referee:
    stories: tuple[Story, ...]  # the cheapest first
    tray: tuple[Die, ...] = ()
    question: Question | None = None
    moving_since: float | None = None
    bank_waiting_since: float | None = None
    last_bank: float = float("-inf")
    undone: tuple[Game, ...] = ()  # for redo, the latest last
    announcements: tuple[Announcement, ...] = ()  # in answer to the last event

    @property
    def story(self) -> Story:
        return self.stories[0]

    @property
    def game(self) -> Game:
        return self.story.shown

    @property
    def state(self) -> State:
        if self.question:
            return State.ASKING
        if self.bank_waiting_since is not None:
            return State.BANK_WAITING
        return State.WATCHING if self.moving_since is None else State.MOVING

    def has_no_past(self, at: float) -> bool:
        """Whether the game and the tray are all that it knows, so a recording may start here."""
        bare = self.stories == (self.story.afresh(self.game),) and not self.undone
        return bare and self.state is State.WATCHING and at - self.last_bank >= DOUBLE_PRESS


def advance(referee: Referee, event: Event) -> Referee:
    """Raises only for a command that is not allowed. A press that is not allowed is news."""
    referee = replace(referee, announcements=())
    if (since := referee.bank_waiting_since) is not None and event.at - since >= BANK_WAITS:
        referee = _bank(replace(referee, bank_waiting_since=None, moving_since=None), event.at)
    referee = _hear(referee, event, event.at)
    unasked = (
        referee.story.game.bank_awaits_receiver and not referee.question
    )  # after UNDO or a restart
    return _weigh(referee, [referee.story], event.at) if unasked else referee


def _hear(referee: Referee, event: Event, now: float) -> Referee:
    if referee.question:
        return _while_asking(referee, referee.question, event)
    match event:
        case Motion() if referee.moving_since is None:
            return replace(referee, moving_since=event.at)
        case Still():
            return _see(referee, event, now)
        case Glimpse() if referee.story.game.turn and not referee.game.position.roll_off:
            missed = replace(referee.story.accepted(), doubt=Doubt.MISSED_THROW)
            return _weigh(referee, [missed], now)
        case Press(button=Button.BANK):
            return _press_bank(referee, now)
        case Press(button=Button.UNDO):
            return _undo(referee)
        case Press(button=button):
            stories, news = presses.highlight(referee.stories, button)
            return _say(replace(referee, stories=stories), *news)
        case Command(intent=intent):
            return _command(referee, intent, now)
    return referee


def _say(referee: Referee, *news: Announcement) -> Referee:
    return replace(referee, announcements=(*referee.announcements, *news))


def _ask(referee: Referee, question: Question) -> Referee:
    asking = replace(referee, question=question, bank_waiting_since=None)
    return _say(asking, Announcement(AnnouncementKind.QUESTION, question.text))


def _ranked(stories: Iterable[Story]) -> tuple[Story, ...]:
    ranked = sorted(stories, key=lambda story: story.cost)
    hopeful = (story for story in ranked if story.cost < ranked[0].cost + costs.HOPELESS)
    return tuple(dict.fromkeys(hopeful))[:MOST_STORIES]


def _weigh(referee: Referee, stories: Iterable[Story], now: float) -> Referee:
    best, *rivals = _ranked(stories)
    # Whose turn it is matters too much to settle on a narrow margin.
    for rival in rivals:
        if rival.doubt is Doubt.FORGOT_BANK and rival.cost < best.cost + costs.CLOSE_RIVAL:
            best, rivals = rival, [best, *rivals]
            break
    if best.game.bank_awaits_receiver:
        best = replace(best, doubt=Doubt.WHO_GETS_IT)
    undone = referee.undone if best.shown is referee.game else ()
    if not best.doubt:
        return replace(referee, stories=(best, *(r for r in rivals if not r.doubt)), undone=undone)
    question = about_doubt(best, rivals, now)
    return _ask(replace(referee, stories=(question.meanwhile or best,), undone=undone), question)


def _see(referee: Referee, still: Still, now: float) -> Referee:
    change, since = compare(referee.tray, still), referee.bank_waiting_since
    bank_waits, game = since is not None, referee.story.game
    after_hot_dice = game.dice and len(change.arrivals) == game.rules.dice in game.throw_sizes
    if since is not None and after_hot_dice and now - since > LONGEST_FLIGHT:
        # These were not in the air at the press, so they are the next player's.
        banked = _bank(replace(referee, bank_waiting_since=None), now)
        return _hear(banked, still, now)
    stories = [new for old in referee.stories for new in explanations(old, change, still.picture)]
    calm = replace(referee, tray=change.new, moving_since=None, bank_waiting_since=None)
    seen = _weigh(calm, stories, now)
    if not bank_waits:
        return seen
    if seen.question and seen.question.bank_means == "first":  # BANK came before the question
        return _answer(
            replace(seen, announcements=referee.announcements, last_bank=now), seen.question, 0, now
        )
    farkled = seen.game != referee.game and not seen.story.game.dice
    return seen if seen.question or farkled else _bank(seen, now)


def _press_bank(referee: Referee, now: float) -> Referee:
    if now - referee.last_bank < DOUBLE_PRESS or referee.state is State.BANK_WAITING:
        return referee
    if referee.state is State.MOVING:
        return replace(referee, bank_waiting_since=now, last_bank=now)
    return _bank(replace(referee, last_bank=now), now)


def _bank(referee: Referee, now: float) -> Referee:
    tries = [presses.bank(story) for story in referee.stories]
    (shown, _), (best, refusal) = tries[0], min(tries, key=lambda attempt: attempt[0].cost)
    if best.doubt:
        return _weigh(referee, [best], now)
    close = [s for s in _ranked(s for s, _ in tries) if s.cost < best.cost + costs.CLOSE_RIVAL]
    by_scores: dict[tuple[int, ...], Story] = {}
    for story in (*close, shown):
        if not story.doubt:
            by_scores.setdefault((*story.game.scores.values(), story.game.position.gift), story)
    if len(by_scores) > 1:
        return _ask(referee, about_bank(list(by_scores.values()), now))
    if refusal:
        kept = (referee.story.accepted(), *referee.stories[1:])
        return _say(replace(referee, stories=kept), Announcement.refusal(refusal))
    return _weigh(referee, [best], now)


def _undo(referee: Referee) -> Referee:
    if referee.state is State.BANK_WAITING:
        return _say(replace(referee, bank_waiting_since=None), Announcement.note("BANK taken back"))
    story = referee.story
    if story.landing and story.misfit:
        return replace(referee, stories=(story.without_misfit(),))
    if story.game.before is None:
        return _say(referee, Announcement.refusal("Nothing to undo"))
    if story.game.before.dice and not story.game.before.legal_keeps:  # scored by another version
        return _say(referee, Announcement.refusal("That throw cannot be played again"))
    undone = (*referee.undone, story.game)
    back = replace(referee, stories=(story.afresh(story.game.undo()),), undone=undone)
    return _say(back, _announce_undoing(story.game))


def _announce_undoing(game: Game) -> Announcement:
    move = game.last.move if game.last else None
    what = _NAMES_OF_MOVES.get(type(move), "last step")
    return Announcement(AnnouncementKind.UNDONE, f"Took back the {what}", "UNDO")


def _command(referee: Referee, intent: Intent, now: float) -> Referee:
    if isinstance(intent, intents.Redo):
        if not referee.undone:
            raise IllegalMoveError("Nothing to redo")
        *undone, game = referee.undone
        return replace(referee, stories=(referee.story.afresh(game),), undone=tuple(undone))
    if isinstance(intent, intents.Lying):
        referee = replace(referee, tray=intent.dice, moving_since=None)
    return _weigh(referee, [apply_command(referee.story, intent)], now)


def _while_asking(referee: Referee, question: Question, event: Event) -> Referee:
    match event:
        case Press() if event.at - question.asked_at < QUESTION_IS_DEAF:
            return referee
        case Press(button=Button.NEXT):
            index = (question.index + 1) % len(question.answers)
            return replace(referee, question=replace(question, index=index))
        case Press(button=Button.ROLL) if not question.answers[question.index].entry:
            return _answer(referee, question, question.index, event.at)
        case Press(button=Button.BANK) if question.bank_means:
            if event.at - referee.last_bank < DOUBLE_PRESS:
                return referee
            index = question.index if question.bank_means == "highlighted" else 0
            return _answer(replace(referee, last_bank=event.at), question, index, event.at)
        case Press(button=Button.UNDO):
            story = replace(referee.story.without_misfit(), doubt=None)
            dismissed = replace(referee, question=None, stories=(story,))
            return _go_on(
                _undo(dismissed) if story.game.bank_awaits_receiver else dismissed,
                question,
                event.at,
            )
        case Press():
            return _say(referee, Announcement.refusal("Answer first, with NEXT and ROLL"))
        case Command(intent=intent) if isinstance(intent, _ANSWERS.get(referee.story.doubt, ())):
            answered = _command(replace(referee, question=None), intent, event.at)
            return _go_on(answered, question, event.at)
        case Still() | Motion() | Glimpse() | Command():
            return replace(referee, question=replace(question, backlog=(*question.backlog, event)))
    return referee


def _answer(referee: Referee, question: Question, index: int, now: float) -> Referee:
    answered = _weigh(replace(referee, question=None), [question.answers[index].story], now)
    return _go_on(answered, question, now)


def _go_on(referee: Referee, question: Question, now: float) -> Referee:
    """Catch up with the play that queued behind a question."""
    for event in question.backlog:
        try:
            referee = _hear(referee, event, now)
        except FarkleError as error:
            referee = _say(referee, Announcement.refusal(str(error)))
    return referee
