"""Stands in for the players of a video or a folder of pictures, who press no buttons."""

import logging
from typing import TYPE_CHECKING

from farkle_pi.events import actions
from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.events.button import Button
from farkle_pi.events.camera_events import CameraEvent, Motion
from farkle_pi.events.events import Command, Press
from farkle_pi.game.dice import either
from farkle_pi.referee.referee import advance
from farkle_pi.support.errors import IllegalMoveError

if TYPE_CHECKING:
    from farkle_pi.recording.replay import ReplayedGame

log = logging.getLogger(__name__)


def see(replayed: "ReplayedGame", event: CameraEvent) -> None:
    """Play a camera's event with nobody there to press BANK, or to answer."""
    before = replayed.table.referee
    question = advance(before, event).question
    if question and question.forgotten_bank is not None:
        replayed.play(Motion(event.at))
        replayed.announce(
            replayed.table.scorekeeper.handle(Press(event.at, Button.BANK)).announcements
        )
    replayed.play(event)
    guess_answers(replayed, event.at)
    story = replayed.table.referee.story
    if story.landing and story.misfit and story.landing != before.story.landing:
        game, count = story.game, len(story.landing.dice)
        why = f"{game.turn} can throw {either(game.throw_sizes)}"
        text = f"{max(event.at, 0):.1f} s: left out, as it shows {count} dice and {why}"
        replayed.announce([Announcement(AnnouncementKind.UNSURE, text)])


def guess_answers(replayed: "ReplayedGame", at: float) -> None:
    """Take the likeliest answer to each open question, or skip one that needs an entry."""
    while question := replayed.table.referee.question:
        likeliest = question.answers[0]
        if likeliest.entry:
            replayed.play(Command(at, actions.GamePress(Button.UNDO)))
        else:
            replayed.announce([Announcement.note(f"Taken as: {likeliest.label}")])
            replayed.play(Command(at, actions.Answer(0)))


def close_turn(replayed: "ReplayedGame", at: float) -> None:
    """Bank the turn in play, or give it up if the rules allow no bank."""
    if replayed.table.game.dice:
        try:
            replayed.table.game.bank()
        except IllegalMoveError:
            log.debug("The turn cannot be banked, so it is given up", exc_info=True)
            replayed.play(Command(at, actions.GiveUp()))
        else:
            replayed.play(Press(at, Button.BANK))
