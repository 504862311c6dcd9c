"""All that the referee knows at one time."""

from dataclasses import dataclass
from enum import Enum, auto

from farkle_pi.events import actions
from farkle_pi.events.announcement import Announcement
from farkle_pi.events.camera_events import Blind, Blindness, Die, Reason, Still
from farkle_pi.events.events import Command, Event
from farkle_pi.game import moves
from farkle_pi.game.dice import Faces
from farkle_pi.game.game import Game
from farkle_pi.referee.assumptions import Assumption
from farkle_pi.referee.questions import Question
from farkle_pi.referee.story import Story, kept_this_turn
from farkle_pi.referee.undo import Edit


class State(Enum):
    """What the referee is waiting for."""

    WATCHING = auto()
    MOVING = auto()
    BANK_WAITING = auto()
    ASKING = auto()


@dataclass(frozen=True)
class Referee:
    """All that the referee knows. Each event gives a new one."""

    stories: tuple[Story, ...]  # the cheapest first
    tray: tuple[Die, ...] = ()
    question: Question | None = None
    moving_since: float | None = None
    bank_waiting_since: float | None = None
    # For redo, the latest last: each UNDO as an edit to take back, and the edits before it.
    undone: tuple[tuple[Edit, tuple[Edit, ...]], ...] = ()
    edits: tuple[Edit, ...] = ()  # for undo, the latest last
    announcements: tuple[Announcement, ...] = ()  # in answer to the last event
    refusal: str | None = None  # why the last press did nothing
    assumption: Assumption | None = None
    why_unsure: Reason | None = None  # of the last still
    blindness: Blind | None = None  # until the next still
    blind_in: Game | None = None  # the game as it was when the camera went blind
    hidden: float = 0.0  # the share of the table that the last still did not show
    seen_at: float = 0.0  # The time of the last still, or of the first with much hidden.
    covered: bool = False  # Some of that was hidden as the dice landed, or it is very much.
    gathered_at: float | None = None  # When a hand was seen to take the last dice away.
    open_farkle: Story | None = None  # The turn before the box's own, while a late die may come.

    @property
    def story(self) -> Story:
        """The likeliest story, which is the one shown."""
        return self.stories[0]

    @property
    def game(self) -> Game:
        """The game as it is saved and shown."""
        return self.story.shown

    @property
    def state(self) -> State:
        """What the referee is waiting for."""
        if self.question:
            return State.ASKING
        if self.bank_waiting_since is not None:
            return State.BANK_WAITING
        return State.WATCHING if self.moving_since is None else State.MOVING

    @property
    def blind(self) -> Blindness | None:
        """Why a throw would not be seen now, if it would not."""
        for event in reversed(self.question.backlog if self.question else ()):
            if isinstance(event, Blind | Still):
                return event.cause if isinstance(event, Blind) else None
        return self.blindness.cause if self.blindness else None

    @property
    def is_scored_by_hand(self) -> bool:
        """Whether the camera sends nothing, and the players have taken to entering their play."""
        if not self.blind_in or self.blind is not Blindness.NO_PICTURES:
            return False
        played = (game.last.move for game in self.story.game.since(self.blind_in)[1] if game.last)
        return any(isinstance(move, moves.Throw | moves.Points | moves.RollOff) for move in played)

    @property
    def kept(self) -> Faces:
        """The dice that are taken as kept in this turn."""
        return kept_this_turn(self.story.game)

    @property
    def offers_other_reading(self) -> bool:
        """Whether the screen says what was assumed, so that UNDO takes the other reading."""
        return bool(self.assumption) and self.state in (State.WATCHING, State.MOVING)

    @property
    def last_edit(self) -> Edit | None:
        """The edit that UNDO would take back, if that is not a move."""
        is_last = self.edits and self.edits[-1].is_the_last_thing_in(self.story)
        return self.edits[-1] if is_last else None

    @property
    def story_to_fix(self) -> Story:
        """The story whose last throw a fix replaces. It reaches back past a bot's own dice."""
        story = self.story
        if story.landing and story.landing.before.mover_throws_real_dice:
            return story
        farkled = next(game for game in story.game.history() if not _box_played_for_a_bot(game))
        last = farkled.last
        if farkled is story.game or not last or last.outcome.ending != "farkle":
            return story
        lies_there = self.open_farkle and self.open_farkle.game == farkled
        return self.open_farkle if self.open_farkle and lies_there else story.afresh(farkled)

    @property
    def has_no_past(self) -> bool:
        """Whether the game and `opening_events` say all that it knows, so a recording may start."""
        bare = self.stories == (self.story.afresh(self.game),)
        is_unseen = self.blind_in and (self.game.dice or not self.is_scored_by_hand)
        remembers = self.undone or self.last_edit or self.assumption or self.open_farkle
        if remembers or is_unseen or self.hidden or (self.game.dice and self.story.missing):
            return False
        return bare and self.state is State.WATCHING

    def opening_events(self, at: float) -> list[Event]:
        """The events that tell a new referee of this game what this one knows of the tray."""
        missing = tuple(each.die for each in self.story.missing)
        events: list[Event] = [
            Command(at, actions.Confirm(self.story.confirm)),
            Command(at, actions.Lying((*self.tray, *missing))),
        ]
        if missing:
            events.append(Still(at, self.tray))
        return [*events, Blind(at, self.blind)] if self.blind else events


def _box_played_for_a_bot(game: Game) -> bool:
    mover = game.before.mover if game.before else None
    is_play = game.last and isinstance(game.last.move, moves.TurnMove)
    return bool(is_play and mover and mover.bot and mover.box_throws)
