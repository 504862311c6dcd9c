"""What a command does to the story being shown. An illegal one raises, and changes nothing."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import islice

from msgspec.structs import replace as changed

from farkle_pi.events import actions
from farkle_pi.events.action import Action
from farkle_pi.events.camera_events import Die
from farkle_pi.game import moves
from farkle_pi.game.dice import Face, Faces, either, in_order, is_red, pips, spell, without
from farkle_pi.game.game import Game
from farkle_pi.referee.interruptions import after_move
from farkle_pi.referee.keep_evidence import KeepEvidence
from farkle_pi.referee.questions import landed_on
from farkle_pi.referee.story import Doubt, Landing, Story, shown_by
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _

MOST_CHANGES_LOOKED_PAST = 50

log = logging.getLogger(__name__)


def last_throw(story: Story) -> Landing | None:
    """The throw that a fix would replace. A farkle can be fixed, and a bank must be undone."""
    return story.landing or _last_throw_of(story.game)


def _last_throw_of(game: Game) -> Landing | None:
    if not game.last:
        return None
    match game.last.move:
        case moves.Throw(dice, keep):
            return Landing(
                game.undo(),
                KeepEvidence(left=(without(game.undo().dice, keep) or (),)),
                _by_hand(dice),
                picture=game.last.picture,
            )
        case moves.RollOff(face):
            return Landing(game.undo(), KeepEvidence(), _by_hand((face,)), True, game.last.picture)
        case moves.Adjust() | moves.Correct() | moves.LastRound():
            return _behind_a_change(game, game.last.move)
        case move if isinstance(move, moves.SeatMove):
            return _behind_a_change(game, move)
    return None


def _behind_a_change(game: Game, change: moves.Move) -> Landing | None:
    """The throw before a change of players or scores, which is then made ahead of the throw."""
    recent = islice(game.history(), MOST_CHANGES_LOOKED_PAST)
    if not any(past.last and isinstance(past.last.move, moves.Throw) for past in recent):
        return None
    landing = _last_throw_of(game.undo())
    if not landing:
        return None
    as_it_was = Story(game.undo(), landing=landing)
    still_open = after_move(as_it_was, actions.MoveAction.making(change, game.undo()).move)
    return still_open.landing if still_open else None


def handed_over(story: Story) -> tuple[str | None, Story] | None:
    """Had the next player made this turn's throw after hot dice: who that is, and the story."""
    later: list[moves.Move] = []
    for now in story.game.history():
        throw = now.last.move if now.last else None
        if not isinstance(throw, moves.Throw) or not throw.keep:
            return None
        if len(throw.dice) == now.rules.dice:
            try:
                banked = now.undo().bank()
                following = banked.give_up() if banked.bank_awaits_receiver else banked
                if not (now.undo().mover_throws_real_dice and following.mover_throws_real_dice):
                    return None
                if banked.bank_awaits_receiver and not later:  # The throw waits for that.
                    waiting = Landing(banked, KeepEvidence(), _by_hand(throw.dice))
                    return following.turn, story.afresh(banked).landed(waiting)
                game = reduce(Game.play, reversed(later), banked.throw(throw.dice))
            except IllegalMoveError:
                log.debug("The rules allow no hand-over here", exc_info=True)
                return None
            return banked.turn, story.afresh(game)
        later.append(throw)
    return None


def _by_hand(faces: Faces) -> tuple[Die, ...]:
    return tuple(Die(pips(face), 0, 0, red=is_red(face)) for face in faces)


def _entered(story: Story, landing: Landing, may_ask: bool) -> Story:
    """A throw that a person vouches for: it needs no ROLL, and waits for no more dice."""
    before, count = landing.before, len(landing.dice)
    if before.turn is None:
        raise IllegalMoveError(_("The game is over"))
    if before.rules.turns_are_entered:
        before.throw(landing.faces)  # which says why not
    story = story.landed(
        replace(landing, evidence=replace(landing.evidence, promised=count), counted=True)
    )
    if story.misfit and not (may_ask and story.doubt is Doubt.FORGOT_BANK):
        sizes = either(landing.evidence.throw_sizes(before))
        raise IllegalMoveError(
            _(
                "{name} can throw {sizes} dice, not {count}",
                name=before.turn,
                sizes=sizes,
                count=count,
            )
        )
    return story


def _typed(story: Story, faces: Faces) -> Story:
    if story.doubt is Doubt.MISSED_THROW and story.misfit and story.landing:
        game = _typed(replace(story.without_misfit(), doubt=None), faces).game
        return landed_on(story, game)
    story = story.without_misfit()
    return _entered(
        story.afresh(story.game), Landing(story.game, story.evidence, _by_hand(faces)), True
    )


def _throw_to_fix(story: Story) -> Landing:
    landing = last_throw(story)
    if not landing:
        raise IllegalMoveError(_("No throw to fix. Press UNDO to go back to one"))
    return landing


def _showing(die: Die, face: Face) -> Die:
    return changed(die, face=pips(face), red=is_red(face), unknown=False)


def _with_dice(story: Story, landing: Landing, dice: Sequence[Die]) -> Story:
    """The story with these dice in place of the landing's, which a fix of them can go back to."""
    was_a_misfit = story.misfit
    if len(dice) != len(landing.dice):
        story = story.afresh(story.game)  # The roles of the dice in the tray no longer fit.
    vouched_for = tuple(changed(die, sure=not die.unknown) for die in dice)
    fixed = replace(landing, dice=vouched_for, unfixed=landing)
    sizes = landing.evidence.throw_sizes(landing.before)
    nearer = any(abs(size - len(dice)) < abs(size - len(landing.dice)) for size in sizes)
    names_a_face = any(die.unknown for die in landing.dice)
    if names_a_face and not dice:
        return replace(story.afresh(landing.before), evidence=landing.evidence)
    if len(dice) not in sizes and (names_a_face or (was_a_misfit and nearer)):  # More is to come.
        return replace(story.landed(fixed), doubt=None)
    return _entered(story, fixed, False)


def _suspicion(landing: Landing, listed: Faces, role: int) -> tuple[bool, bool, bool, float]:
    """How likely a die is to be the one that a fix means, among those that show its face."""
    pairs = enumerate(zip(landing.dice, listed, strict=False))
    others = [place for place, (die, face) in pairs if die.face != pips(face)]
    named = others == [role] and len(listed) == len(landing.dice)
    in_tray_order = listed != in_order(listed)  # A sorted list may match the dice by chance.
    die = landing.dice[role]
    return named and in_tray_order, not die.sure, named, -die.confidence


def _fixed(story: Story, listed: Faces) -> Story:
    landing = _throw_to_fix(story)
    # Each die keeps its place in the tray, so that the keep can still be seen going out.
    dice = {role: changed(die, unknown=False) for role, die in enumerate(landing.dice)}
    spare = story.game.faces_of(listed)
    wrong = []
    for role in sorted(dice, key=partial(_suspicion, landing, listed)):
        rest = without(spare, shown_by([dice[role]], story.game))
        if rest is None:
            wrong.append(role)
        else:
            spare = rest
    for role, face in zip(wrong, spare, strict=False):
        dice[role] = _showing(dice[role], face)
    for role in wrong[len(spare) :]:
        del dice[role]
    return _with_dice(story, landing, (*dice.values(), *_by_hand(spare[len(wrong) :])))


def _with_one_die_fixed(story: Story, fix: actions.FixDie) -> Story:
    landing = _throw_to_fix(story)
    dice = list(landing.dice)
    faces = () if fix.face is None else story.game.faces_of([fix.face])
    if 0 <= fix.die < len(dice):
        dice[fix.die : fix.die + 1] = [_showing(dice[fix.die], face) for face in faces]
    elif fix.die == len(dice) and faces:
        dice += _by_hand(faces)
    else:
        raise IllegalMoveError(_("There is no such die in the last throw"))
    return _with_dice(story, landing, dice)


def _picked(story: Story, faces: Faces) -> Story:
    if not faces or all(keep.dice != faces for keep in story.game.legal_keeps):
        keep, throw = spell(faces) or _("Nothing"), spell(story.game.dice) or _("an empty table")
        raise IllegalMoveError(_("{keep} is not a legal keep of {throw}", keep=keep, throw=throw))
    return replace(story, evidence=replace(story.evidence, pick=faces, highlight=faces, promised=0))


def with_throw_open(story: Story, action: Action) -> Story | None:
    """The story after a change to the players that leaves its last throw open, or else None."""
    if not isinstance(
        action, actions.AboutPlayer | actions.Join | actions.Correct | actions.LastRound
    ):
        return None
    return after_move(story, action.move)


def apply_action(story: Story, action: Action) -> Story:
    """The story after a command.

    Raises:
        FarkleError: The command is not allowed now.
    """
    match action:
        case actions.Dice(faces):
            return _typed(story, in_order(faces))
        case actions.Fix(faces):
            return _fixed(story, faces)
        case actions.FixDie():
            return _with_one_die_fixed(story, action)
        case actions.Keep(faces):
            return _picked(story, story.game.faces_of(faces))
        case actions.Bank():
            game = story.without_misfit().game
            return story.afresh(game.bank(story.evidence.to_bank(game) if game.dice else None))
        case actions.Determine() | actions.Give():
            return landed_on(story, story.game.play(action.move(story.game)))
        case actions.Confirm(on):
            return replace(story, confirm=on)
        case actions.HandOver():
            mended = handed_over(story)
            if not mended:
                raise IllegalMoveError(_("There is no throw after hot dice to hand over"))
            return mended[1]
    assert isinstance(action, actions.MoveAction)
    still_open = with_throw_open(story, action)
    if still_open:
        return still_open
    story = story.without_misfit()
    game = story.shown.play(action.move(story.shown))  # An unsure throw is not taken as read.
    turn_goes_on = (
        game.dice
        and game.dice == story.game.dice
        and game.position.mover == story.game.position.mover
    )
    return replace(story.afresh(game), evidence=story.evidence if turn_goes_on else KeepEvidence())
