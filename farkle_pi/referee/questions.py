"""What the referee asks when no story fits, or when two fit and disagree."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from farkle_pi.events import actions
from farkle_pi.events.camera_events import Die
from farkle_pi.events.events import Event
from farkle_pi.game import moves
from farkle_pi.game.dice import spell
from farkle_pi.game.game import Game
from farkle_pi.game.rules_card import label_of
from farkle_pi.referee.keep_evidence import KeepEvidence
from farkle_pi.referee.story import Doubt, Status, Story
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _

MOST_KEEPS_OFFERED = 3

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Answer:
    """One answer to a question, and the story that goes on if it is chosen."""

    label: str
    story: Story
    entry: Literal["throw", "points", "box"] | None = None  # More must be entered or thrown first.
    fix: actions.FixDie | None = None  # It is made to the story.


@dataclass(frozen=True)
class Question:
    """A question with its answers, the likeliest first."""

    text: str
    answers: tuple[Answer, ...]
    asked_at: float
    bank_chooses: bool = False  # BANK takes the highlighted answer, as ROLL does.
    forgotten_bank: int | None = None  # The answer that BANK gives, if the press was forgotten.
    meanwhile: Story | None = None  # What to show, if not the story that is in doubt.
    skipped: Story | None = None  # What goes on if it is put away, if not what was shown.
    die: Die | None = None  # The die that it is about, in the picture of that name.
    picture: str | None = None
    index: int = 0
    backlog: tuple[Event, ...] = ()  # The play that went on meanwhile.

    @property
    def answer_of_bank(self) -> int | None:
        """Which answer a press of BANK gives, if any."""
        return self.index if self.bank_chooses else self.forgotten_bank


def landed_on(story: Story, game: Game) -> Story:
    """The story with the dice that did not fit thrown in `game` instead."""
    if not story.landing or not story.misfit or not game.turn:
        return story.afresh(game)
    evidence = KeepEvidence(promised=len(story.landing.dice))
    landing = replace(story.landing, before=game, evidence=evidence)
    return replace(story.landed(landing), doubt=None, kept=())


def _last_throw(game: Game) -> tuple[Game, moves.Throw] | None:
    """The last throw of the turn that is in play or has just ended, and the game after it."""
    for past in game.history():
        if past.last and isinstance(past.last.move, moves.Throw):
            return past, past.last.move
        if past is not game and past.last and past.last.outcome.ending:
            break
    return None


def told(story: Story) -> str:
    """A story's last throw and its points, such as "Kept 1, threw 2 2 4 5 6: 150 points"."""
    game = story.game
    found = _last_throw(game)
    if not found:
        return _("Nobody threw")
    after, throw = found
    dice = _("Threw {dice}", dice=spell(throw.dice))
    if throw.keep:
        dice = _("Kept {keep}, threw {dice}", keep=spell(throw.keep), dice=spell(throw.dice))
    outcome = game.last.outcome if game.last else None
    if not after.dice and after.turn:
        return _("{throw}: farkle, 0 points", throw=dice)
    if not after.dice:
        return _("{throw}: the game ends", throw=dice)
    points = story.worth or game.position.gift
    if outcome and outcome.ending == "banked":
        points = outcome.changes[0][1]
    return _("{throw}: {points} points", throw=dice, points=points)


def _forgot_bank(story: Story) -> Iterator[Answer]:
    assert story.landing
    game = story.game
    keep = story.landing.evidence.to_bank(game)
    try:
        banked = landed_on(story, game.bank(keep))
    except IllegalMoveError:
        log.debug("The turn cannot be banked, so that answer is left out", exc_info=True)
    else:
        yield Answer(
            _(
                "Banked {points} with {dice}",
                points=game.turn_points + keep.points,
                dice=spell(game.dice),
            ),
            banked,
        )
    yield Answer(_("Stopped with 0 points"), landed_on(story, game.give_up()))
    thrown = _last_throw(game)
    if thrown and thrown[0] is game and len(game.dice) == game.rules.dice:
        again = landed_on(story, game.undo())
        yield Answer(_("Started again. {throw}", throw=told(again)), again)


def entries(story: Story) -> Iterator[Answer]:
    """The answers that tell of a throw that the camera missed."""
    yield Answer(_("Enter the throw"), story, "throw")
    if not story.game.position.roll_off:
        yield Answer(_("It was a farkle: 0 points"), story.afresh(story.game.play(moves.Points(0))))
        yield Answer(_("Enter the points"), story, "points")


def _missed_throw(story: Story) -> Iterator[Answer]:
    unchanged = replace(story.without_misfit(), doubt=None)
    yield from entries(story)
    yield Answer(_nobody_threw(unchanged), unchanged)


def _nobody_threw(story: Story) -> str:
    if not story.game.dice:
        return _("Nobody threw")
    return _(
        "Nobody threw. {dice} stays: {points} points",
        dice=spell(story.game.dice),
        points=story.worth,
    )


def _who_gets_it(story: Story, at: float) -> Question:
    game = story.game
    if game.tied:
        names = (Answer(name, landed_on(story, game.give(name))) for name in game.tied)
        return Question(_("A tie. Who gets {points}?", points=game.position.gift), tuple(names), at)
    at_the_table = game.mover and not game.mover.box_throws
    faces = (
        Answer(label_of(face), landed_on(story, game.determine(face)))
        for face in dict.fromkeys(game.rules.determinator)
        if at_the_table
    )
    by_the_box = Answer(_("Throw it for me"), story, "box")
    return Question(
        _("Who gets the {points}?", points=game.position.gift), (by_the_box, *faces), at
    )


def about_face(story: Story, at: float) -> Question | None:
    """The question about a die of the last throw whose top nobody has named, if there is one."""
    landing = story.landing
    if not landing or story.status in (Status.COUNTED, Status.SHORT):
        return None
    role = next((role for role, die in enumerate(landing.dice) if die.unknown), None)
    if role is None:
        return None
    answers = [Answer(str(face), story, fix=actions.FixDie(role, face)) for face in range(1, 7)]
    answers.append(Answer(_("Not one of our dice"), story, fix=actions.FixDie(role)))
    die = landing.dice[role]
    text = _("Which face is this?")
    return Question(text, tuple(answers), at, die=die, picture=landing.picture, index=die.face - 1)


def about_doubt(story: Story, went_on: Sequence[Story], at: float) -> Question:
    """The question that settles a story's doubt.

    Args:
        went_on: The rival stories in which the same turn goes on, the likeliest first.
    """
    if story.doubt is Doubt.WHO_GETS_IT:
        return _who_gets_it(story, at)
    if story.doubt is Doubt.MISSED_THROW:
        return Question(_("Did I miss a throw?"), tuple(_missed_throw(story)), at)
    assert story.landing
    before = story.landing.before
    unchanged = replace(story.afresh(before), evidence=story.landing.evidence)
    no_throw = Answer(_nobody_threw(unchanged), unchanged)
    if story.doubt is Doubt.UNCONFIRMED:
        evidence = replace(story.landing.evidence, promised=len(story.landing.dice))
        counted = story.amended(replace(story.landing, evidence=evidence))
        answers = (Answer(told(counted), counted), no_throw)
        return Question(_("Did {name} throw?", name=before.turn), answers, at, meanwhile=unchanged)
    if story.doubt is Doubt.PIGGYBACK:
        thrown = replace(story, doubt=None)
        put_back = Answer(
            _("No, {dice} was put back: 0 points", dice=spell(story.landing.faces)), unchanged
        )
        answers = (put_back, Answer(_("Yes. {throw}", throw=told(thrown)), thrown))
        return Question(_("Did {name} throw?", name=before.turn), answers, at, meanwhile=unchanged)
    return _about_full_set(story, went_on, no_throw, at)


def _about_full_set(
    story: Story, went_on: Sequence[Story], no_throw: Answer, at: float
) -> Question:
    """A full set has landed in mid-turn: BANK was forgotten, or kept dice were moved."""
    by_label: dict[str, Answer] = {}
    for rival in went_on:
        by_label.setdefault(told(rival), Answer(told(rival), rival))
    kept = list(by_label.values())[:MOST_KEEPS_OFFERED]
    likelier = [answer for answer in kept if answer.story.cost < story.cost]
    stopped, *others = _forgot_bank(story)
    answers = (*likelier, stopped, *kept[len(likelier) :], *others, no_throw)
    return Question(
        _("What did {name} do?", name=story.game.turn), answers, at, forgotten_bank=len(likelier)
    )


def about_bank(rivals: Sequence[Story], at: float) -> Question:
    """The question when stories have each taken a press of BANK, and come to different scores."""
    throws = [_last_throw(story.game) for story in rivals]
    names = [thrown[0].undo().turn if thrown else None for thrown in throws]
    if len(set(names)) == 1 and names[0]:
        answers = tuple(Answer(told(story), story) for story in rivals)
        return Question(_("What did {name} throw?", name=names[0]), answers, at, bank_chooses=True)
    answers = tuple(
        Answer(_("{name}: {throw}", name=name, throw=told(story)) if name else told(story), story)
        for name, story in zip(names, rivals, strict=True)
    )
    return Question(_("Which throw is right?"), answers, at, bank_chooses=True)
