"""The wording of the note on the screen's last line, and which note comes first."""

from dataclasses import dataclass

from farkle_pi.events.actions import Hint
from farkle_pi.events.camera_events import Blindness, Reason
from farkle_pi.game import moves
from farkle_pi.game.dice import either, spell
from farkle_pi.game.game import Game
from farkle_pi.referee.referee import Referee, State
from farkle_pi.referee.story import Flaw, Status, Story
from farkle_pi.referee.unseen import MUCH_HIDDEN
from farkle_pi.support.words import _, plural
from farkle_pi.view.hints import short_hint
from farkle_pi.view.house_notes import note_before_a_turn, note_on_a_throw

BLOCKED_AFTER = 2.0  # seconds of motion
# What to do about an unsure throw, in words that fit on one line
_ADVICE: dict[Reason | None, str] = {
    **{reason: reason.advice for reason in Reason},
    Reason.STACKED: _("Throw the top die again"),
    Reason.COCKED: _("Throw the tilted die again"),
}
_FLAWS = {
    Flaw.LOST: _("A die is missing. ROLL if not"),
    Flaw.HIDDEN: _("Is a die hidden? ROLL if not"),
    Flaw.GAP: _("I was blind. ROLL if right"),
}
_FLAWS_ON_A_PAGE = {
    Flaw.LOST: _("A die is missing. Throw it again."),
    Flaw.HIDDEN: _("Part of the table is hidden. Is a die under there?"),
    Flaw.GAP: _("I could not see for a while, so I may have missed a throw."),
}


@dataclass(frozen=True)
class BoxNotes:
    """What the box has to say on the last line, besides what follows from the game."""

    warning: str
    hint: Hint | None
    reminder: str  # This one is shown only between turns, and only on the panel.
    progress: str = ""  # Of the solver. It is shown on the panel as the reminder is.


def last_line(referee: Referee, now: float, notes: BoxNotes) -> str:
    """The most pressing note, or "" if there is none."""
    story, game = referee.story, referee.game
    between_turns = game.turn and not game.dice
    reminder = (notes.progress or notes.reminder) if between_turns else ""
    return (
        _tray_note(referee, now)
        or notes.warning
        or hint_note(story, notes.hint)
        or _rules_note(story)
        or reminder
        or _button_prompt(game)
    )


def page_note(referee: Referee, now: float, notes: BoxNotes) -> str:
    """The same for a page, which has its own places for hints, assumptions and buttons."""
    story = referee.story
    if story.flaw in _FLAWS_ON_A_PAGE and referee.why_unsure is not Reason.STACKED:
        return _FLAWS_ON_A_PAGE[story.flaw]
    if story.status is Status.UNSURE:
        return (
            referee.why_unsure.advice if referee.why_unsure else _("I am not sure of these dice.")
        )
    if referee.question or referee.assumption:
        return ""
    return _tray_note(referee, now) or notes.warning or _rules_note(story) or notes.progress


def blind_note(referee: Referee) -> str:
    """Why a throw would not be seen now, or "". A camera's faults have notes of their own."""
    if not referee.game.may_be_thrown_in_the_tray or referee.blind is Blindness.NO_PICTURES:
        return ""
    if referee.blind:
        return referee.blind.words
    return _("Much of the table is hidden") if referee.hidden > MUCH_HIDDEN else ""


def hint_note(story: Story, hint: Hint | None) -> str:
    """The hint for the throw on the table, or "" if there is none."""
    if not hint:
        return ""
    return short_hint(hint, story.evidence.highlighted(story.game).dice)


def _tray_note(referee: Referee, now: float) -> str:
    if referee.state is State.BANK_WAITING:
        return _("BANK waits for the dice")
    if blind_note(referee):
        return blind_note(referee)
    if referee.assumption:
        return _("{assumed} UNDO: no", assumed=referee.assumption.assumed.line)
    if referee.moving_since is not None and now - referee.moving_since > BLOCKED_AFTER:
        return Blindness.BLOCKED.words
    if referee.game.position.roll_off and referee.story.misfit:
        return _("One die at a time")
    if referee.story.flaw in _FLAWS and referee.why_unsure is not Reason.STACKED:
        return _FLAWS[referee.story.flaw]
    if referee.story.status is Status.UNSURE:
        return _ADVICE.get(referee.why_unsure, _("Not sure. ROLL if right"))
    game = referee.game
    if not game.dice and 0 < referee.story.returned == len(referee.tray):
        return _too_few(len(referee.tray), game.throw_sizes)
    if referee.story.landing:
        return _throw_note(referee.story)
    if len(referee.tray) > referee.game.rules.dice:
        return _("{count} dice are too many", count=len(referee.tray))
    return ""


def _too_few(count: int, sizes: set[int]) -> str:
    return plural(
        "I see {count} die, not {sizes}",
        "I see {count} dice, not {sizes}",
        count,
        sizes=either(sizes),
    )


def _throw_note(story: Story) -> str:
    landing = story.landing
    assert landing
    count, promised = len(landing.dice), landing.evidence.promised
    if story.status is Status.CROWDED:
        return _("{count} dice are too many", count=count)
    if story.status is Status.WAITING or (story.status is Status.SHORT and count < promised):
        return _("{count} of {promised} dice", count=count, promised=promised)
    if story.status is Status.SHORT:
        return _too_few(count, landing.evidence.throw_sizes(landing.before))
    move = story.game.last.move if story.game.last else None
    if not isinstance(move, moves.Throw):
        return ""
    more_than_promised = 0 < promised < count
    not_as_picked = landing.evidence.pick not in ((), move.keep)
    return (
        _("Keep changed to {dice}", dice=spell(move.keep))
        if more_than_promised or not_as_picked
        else ""
    )


def _house_note(story: Story) -> str:
    game = story.shown
    if game.dice:
        return note_on_a_throw(game, story.evidence.highlighted(game))
    return "" if game.position.leftovers else note_before_a_turn(game)


def _rules_note(story: Story) -> str:
    game = story.shown
    mover, position, rules = game.mover, game.position, game.rules
    if not mover:
        return ""
    house_note = _house_note(story)
    if house_note:
        return house_note
    if game.is_last_round and game.dice:
        return _("Last turn. You have {points}", points=mover.score)
    if game.is_last_round and game.points_to_lead:
        return _("Last turn: {points} to lead", points=game.points_to_lead)
    if position.leftovers:
        return _(
            "Throw {count} to carry on {points}",
            count=position.leftovers.dice,
            points=position.leftovers.points,
        )
    if not game.dice:
        return _("Farkle cards add {points}", points=game.card_bonus) if game.card_bonus else ""
    if not mover.opened and story.worth < rules.opening:
        return _("First bank needs {points}", points=rules.opening)
    if story.worth < rules.least_bank:
        return _("Need {points} to bank", points=rules.least_bank)
    return ""


def _button_prompt(game: Game) -> str:
    """What to do on the box to start the turn, if that is not simply to throw."""
    mover = game.mover
    if not mover or game.dice:
        return ""
    if game.rules.turns_are_entered:
        return _("ROLL enters the turn")
    if mover.bot:
        return "" if mover.box_throws else _("Throw for {name}", name=game.turn)
    return _("ROLL throws the dice") if mover.box_throws else ""
