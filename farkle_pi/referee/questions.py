"""What the referee asks when no story fits, or when two fit and disagree."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from farkle_pi.errors import IllegalMoveError
from farkle_pi.events import Event
from farkle_pi.game import moves
from farkle_pi.game.dice import spell
from farkle_pi.game.game import Game
from farkle_pi.referee.keep_evidence import KeepEvidence
from farkle_pi.referee.story import Doubt, Story


@dataclass(frozen=True)
class Answer:
    label: str
    story: Story
    entry: Literal["throw", "points", "box"] | None = None  # more must be entered or thrown first


@dataclass(frozen=True)
class Question:
    text: str
    answers: tuple[Answer, ...]
    asked_at: float
    bank_means: Literal["first", "highlighted"] | None = None
    meanwhile: Story | None = None  # what to show, if not the story that is in doubt
    index: int = 0
    backlog: tuple[Event, ...] = ()  # play that went on meanwhile


def landed_on(story: Story, game: Game) -> Story:
    """The dice that did not fit, thrown in `game` instead."""
    if not story.landing or not story.misfit or not game.turn:
        return story.afresh(game)
    evidence = KeepEvidence(promised=len(story.landing.dice))
    return replace(story.landed(replace(story.landing, before=game, evidence=evidence)), doubt=None)


def _forgot_bank(story: Story) -> Iterator[Answer]:
    assert story.landing
    game = story.game
    with suppress(IllegalMoveError):
        keep = story.landing.evidence.to_bank(game)
        yield Answer(f"Banked {game.turn_points + keep.points}", landed_on(story, game.bank(keep)))
    yield Answer("Gave up", landed_on(story, game.give_up()))
    thrown = next(g for g in game.history() if g.last and isinstance(g.last.move, moves.Throw))
    if thrown is game and len(game.dice) == game.rules.dice:
        yield Answer("Threw again", landed_on(story, game.undo()))


def _missed_throw(story: Story) -> Iterator[Answer]:
    yield Answer("Enter the throw", story, "throw")
    yield Answer("It was a farkle", story.afresh(story.game.play(moves.Points(0))))
    yield Answer("Enter the points", story, "points")
    yield Answer("Nothing missed", replace(story.without_misfit(), doubt=None))


def _who_gets_it(story: Story, at: float) -> Question:
    game = story.game
    if game.tied:
        names = (Answer(name, landed_on(story, game.give(name))) for name in game.tied)
        return Question(f"A tie: {game.position.gift} to whom?", tuple(names), at)
    at_the_table = game.mover and not game.mover.box_throws
    faces = (
        Answer(face.capitalize(), landed_on(story, game.determine(face)))
        for face in dict.fromkeys(game.rules.determinator)
        if at_the_table
    )
    by_the_box = Answer("Throw it for me", story, "box")
    return Question(f"Determinator for {game.position.gift}", (by_the_box, *faces), at)


def about_doubt(story: Story, rivals: Sequence[Story], at: float) -> Question:
    if story.doubt is Doubt.WHO_GETS_IT:
        return _who_gets_it(story, at)
    if story.doubt is Doubt.MISSED_THROW:
        return Question("Missed a throw", tuple(_missed_throw(story)), at)
    assert story.landing
    before = story.landing.before
    no_throw = Answer("Not a throw", replace(story.afresh(before), evidence=story.landing.evidence))
    if story.doubt is Doubt.UNCONFIRMED:
        evidence = replace(story.landing.evidence, promised=len(story.landing.dice))
        counts = Answer("Count it", story.amended(replace(story.landing, evidence=evidence)))
        text = f"No ROLL before {spell(story.landing.faces)}"
        return Question(text, (counts, no_throw), at, meanwhile=no_throw.story)
    if story.doubt is Doubt.PIGGYBACK:
        dropped = Answer("Dropped back", no_throw.story)
        thrown = Answer("A piggyback", replace(story, doubt=None))
        return Question(f"Did {before.turn} throw?", (dropped, thrown), at, meanwhile=dropped.story)
    went_on = {
        f"Kept {spell(last.move.keep)}": rival
        for rival in reversed(rivals)
        if (last := rival.game.last) and isinstance(last.move, moves.Throw)
        if rival.game.before == before and not rival.doubt
    }
    kept = [Answer(label, rival) for label, rival in reversed(went_on.items())]
    first, *others = _forgot_bank(story)
    answers = (first, *kept[:2], *others, no_throw)
    return Question(f"What did {before.turn} do?", answers, at, "first")


def about_bank(rivals: Sequence[Story], at: float) -> Question:
    """`rivals` have each taken a press of BANK, and come to different scores."""

    def label(game: Game) -> str:
        outcome = game.last.outcome if game.last else None
        if outcome and outcome.ending == "banked":
            seat, points = outcome.changes[0]
            return f"{game.position.seat(seat).name} {points}"
        if game.bank_awaits_receiver:
            return f"{game.turn} {game.position.gift}"
        return "Farkle" if outcome and outcome.ending == "farkle" else "No bank yet"

    answers = tuple(Answer(label(story.game), story) for story in rivals)
    return Question("Which is right?", answers, at, "highlighted")
