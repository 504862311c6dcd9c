"""Chooses the screen for the game in play: a question, a throw, the roll-off or the scores."""

from math import ceil

from farkle_pi.events.actions import Hint
from farkle_pi.game.combination_names import combination_name
from farkle_pi.game.dice import Faces
from farkle_pi.game.game import Game
from farkle_pi.referee.referee import Referee
from farkle_pi.referee.story import Status, Story, kept_this_turn, shown_by
from farkle_pi.support.words import _, joined
from farkle_pi.view.house_notes import note_on_a_throw
from farkle_pi.view.move_announcements import victory
from farkle_pi.view.notes import BoxNotes, hint_note, last_line
from farkle_pi.view.score_line import score_line
from farkle_pi.view.screens import (
    Banner,
    Listing,
    PicturedDie,
    Scores,
    Screen,
    ShownDie,
    Turn,
    rows_a_page,
)
from farkle_pi.view.tally import Tally

SECONDS_A_PAGE = 2.5
SECONDS_A_TIP = 3.0
MOST_DICE_SHOWN = 6


def play_screen(
    referee: Referee, now: float, idle: float, notes: BoxNotes, tally: Tally, tip: str = ""
) -> Screen:
    """The screen to show when no menu is open.

    Args:
        idle: The seconds since the last move.
        tip: A line that teaches the buttons. If there is a note too, the two take turns.
    """
    story, game, question = referee.story, referee.game, referee.question
    if question:
        labels = tuple(answer.label for answer in question.answers)
        die, about = question.die, None
        if die and question.picture:
            about = PicturedDie(question.picture, die.x, die.y, die.size)
        return Listing(question.text, labels, question.index, asking=True, about=about)
    note = last_line(referee, now, notes)
    is_the_tips_turn = int(idle / SECONDS_A_TIP) % 2 == 1 and referee.moving_since is None
    if tip and (not note or is_the_tips_turn):
        note = tip
    if game.is_paused:
        return Banner(_("PAUSED"), _("Everybody is away. Press ROLL to come back"))
    if game.dice or story.status is not Status.COUNTED:
        return _turn(story, note, notes.hint)
    if game.position.roll_off:
        return _roll_off(story, note)
    return _scores(game, note, idle, tally)


def dice_on_the_table(story: Story) -> tuple[ShownDie, ...]:
    """The last throw with its keep marked, or the dice of the roll-off so far."""
    game = story.game
    if game.dice or story.status is not Status.COUNTED:
        has_a_keep = game.dice and not story.misfit
        return _shown_dice(story, story.evidence.highlighted(game).dice if has_a_keep else ())
    return tuple(ShownDie(face) for _, face in game.position.roll_off if face)[-MOST_DICE_SHOWN:]


def name_of_keep(story: Story) -> str:
    """What the highlighted dice are called, or "" if there are none."""
    game = story.game
    if story.misfit or not game.dice:
        return ""
    return combination_name(game.rules, story.evidence.highlighted(game), game.position.aside)


def _turn(story: Story, note: str, hint: Hint | None) -> Turn:
    game = story.game
    player = story.shown.turn or ""
    total = story.shown.scores[player]
    if story.misfit or not game.dice:
        return Turn(
            player,
            total,
            dice_on_the_table(story),
            bank=None,
            note=note,
            aside=kept_this_turn(game),
        )
    keep = story.evidence.highlighted(game)
    return Turn(
        player,
        total,
        dice_on_the_table(story),
        bank=story.worth,
        keep=keep.points,
        to_throw=game.dice_after(keep),
        note=note,
        to_lead=game.points_to_lead,
        hinting=bool(hint and note == hint_note(story, hint)),
        advised=bool(hint and hint.keep == keep.dice),
        must_throw=game.must_throw_after(keep),
        aside=kept_this_turn(game),
        rule=note_on_a_throw(game, keep),
        called=name_of_keep(story),
    )


def _shown_dice(story: Story, kept: Faces) -> tuple[ShownDie, ...]:
    faces_and_doubts = [(face, False) for face in story.game.dice]
    if story.landing and story.status is not Status.COUNTED:
        as_read = [(shown_by([die], story.game)[0], not die.sure) for die in story.landing.dice]
        faces_and_doubts = sorted(as_read, key=lambda die: (str(die[0]), die[1]))
    still_to_mark = list(kept)
    dice = []
    for face, unsure in faces_and_doubts:
        is_kept = face in still_to_mark
        if is_kept:
            still_to_mark.remove(face)
        dice.append(ShownDie.of(face, is_kept, unsure))
    return tuple(dice)


def _roll_off(story: Story, note: str) -> Banner:
    thrown = dice_on_the_table(story)
    prompt = _("Highest starts. Throw one die, or BANK to skip")
    if thrown:
        prompt = _("Highest starts. Throw one die")
    return Banner(story.game.turn or "", note or prompt, thrown)


def _scores(game: Game, note: str, idle: float, tally: Tally) -> Screen:
    """The scores turn their pages, starting at the mover's or with the winner's banner."""
    scores = tuple(game.scores.items())
    rows = rows_a_page(note)
    page_count = ceil(len(scores) / rows)
    pages_turned = int(idle / SECONDS_A_PAGE)
    if game.turn:
        movers_page = list(game.scores).index(game.turn) // rows
        return Scores(scores, game.turn, (movers_page + pages_turned) % page_count, note)
    pages: list[Screen] = [
        Banner(
            joined(" & ", game.winners),
            _("{victory}. ROLL for a new game.", victory=victory(game)),
            alarm=True,
        ),
        *(Scores(scores, game.winner, page, note) for page in range(page_count)),
    ]
    if tally.wins:
        pages.append(_tally(tally))
    return pages[pages_turned % len(pages)]


def _tally(tally: Tally) -> Banner:
    wins = score_line(dict(tally.match or tally.wins))
    if tally.champion:
        return Banner(
            tally.champion,
            _("Best of {best_of}: {wins}", best_of=tally.best_of, wins=wins),
            alarm=True,
        )
    return Banner(
        _("BEST OF {best_of}", best_of=tally.best_of) if tally.best_of else _("TONIGHT"), wins
    )
