"""The turn in play as the page needs it, whatever menu is open on the box."""

from msgspec import Struct

from farkle_pi.events.camera_events import Die
from farkle_pi.game import moves
from farkle_pi.game.dice import Faces
from farkle_pi.game.game import Game
from farkle_pi.game.scoring import entry_steps
from farkle_pi.referee.apply_action import handed_over, last_throw
from farkle_pi.referee.story import Status, Story
from farkle_pi.referee.undo_words import undoing
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _
from farkle_pi.table.table import TableSnapshot
from farkle_pi.view.play_screen import dice_on_the_table, name_of_keep
from farkle_pi.view.screens import ShownDie
from farkle_pi.view.view import View


class PageAnswer(Struct, frozen=True):
    """One answer to a question. `entry` names what must be entered to give it, if anything."""

    label: str
    entry: str | None


class PageQuestion(Struct, frozen=True):
    """A question of the referee's, which every page shows."""

    text: str
    answers: list[PageAnswer]
    picture: str | None  # With `die`, where to see the die that it asks about.
    die: Die | None


class PageTurn(Struct, frozen=True, kw_only=True):
    """What there is to show of the turn, and what a person can do now."""

    move: int  # The number of moves so far.
    dice: tuple[ShownDie, ...]
    farkled: bool  # The dice are those of the farkle that has just ended a turn.
    farkle_waits: bool  # Nothing scores, but the rules allow another try.
    unsure: bool
    wrong_count: bool  # There are too few or too many dice, so they have not been played.
    note: str
    question: PageQuestion | None
    kept_points: int  # From this turn's earlier throws.
    kept: Faces  # The dice of those throws, since the last full set.
    waiting_for: str  # Why a bot does not play.
    blind: str  # Why the camera cannot see the dice.
    throwing: bool  # The demo's dice are in the air.
    to_throw: int
    throw_sizes: list[int]
    point_steps: tuple[int, ...]
    why_not_bank: str | None
    leftovers: dict[str, int] | None  # The dice and the points that a piggyback goes on from.
    roll_off: bool
    last_round: bool
    round: int
    final_round: int  # 0 if the game is played to the target.
    all_away: bool
    called: str  # The name of the highlighted keep.
    paused: bool
    by_hand: bool  # The camera is dead, so throws must be entered.
    entered: bool  # The game has no dice, so each turn is entered as points.
    bots_turn: bool
    points_are_bad: bool
    can_undo: bool
    undo: str | None  # What it would take back, as the label of its button.
    can_redo: bool
    can_fix: bool
    hand_over_to: str | None  # Who may really have made the throw after hot dice.


def page_turn(snapshot: TableSnapshot, view: View) -> PageTurn:
    """The turn, from the table's state."""
    referee = snapshot.referee
    story, game = referee.story, referee.game
    going_on = story.without_misfit()
    farkle = _dice_of_farkle(game) if story.status is Status.COUNTED else ()
    landing = last_throw(referee.story_to_fix)
    hand_over = handed_over(going_on)
    leftovers = game.position.leftovers
    undo = undoing(referee).label
    question = None
    if referee.question:
        answers = [PageAnswer(answer.label, answer.entry) for answer in referee.question.answers]
        question = PageQuestion(
            referee.question.text, answers, referee.question.picture, referee.question.die
        )
    return PageTurn(
        move=story.game.move_number,
        dice=farkle or dice_on_the_table(story) or _dice_of_roll_off(game),
        farkled=bool(farkle),
        farkle_waits=going_on.game.farkle_waits,
        unsure=story.status is Status.UNSURE,
        wrong_count=story.status in (Status.SHORT, Status.CROWDED),
        note=view.note,
        question=question,
        kept_points=story.game.turn_points,
        to_throw=_next_throw_size(going_on),
        throw_sizes=[1] if game.position.roll_off else sorted(going_on.game.throw_sizes),
        point_steps=entry_steps(game.rules),
        why_not_bank=_why_not_bank(story),
        leftovers={"dice": leftovers.dice, "points": leftovers.points} if leftovers else None,
        roll_off=bool(game.position.roll_off),
        last_round=game.is_last_round,
        round=game.round,
        final_round=game.final_round,
        all_away=game.is_paused,
        called=name_of_keep(story),
        paused=snapshot.paused,
        by_hand=snapshot.by_hand,
        entered=game.rules.turns_are_entered,
        bots_turn=game.is_bots_turn,
        points_are_bad=game.rules.points_are_bad,
        can_undo=bool(undo),
        undo=undo or None,
        waiting_for=view.waiting_for,
        blind=view.blind,
        throwing=view.throwing,
        kept=referee.kept,
        can_redo=bool(referee.undone),
        can_fix=bool(landing and landing.before.mover_throws_real_dice and not question),
        hand_over_to=hand_over[0] if hand_over else None,
    )


def _dice_of_roll_off(game: Game) -> tuple[ShownDie, ...]:
    """The dice that have just decided who starts, or have tied."""
    faces = []
    for past in game.history():
        if not past.last or not isinstance(past.last.move, moves.RollOff):
            break
        faces.append(past.last.move.face)
        if not any(face for _seat, face in past.undo().position.roll_off):
            break
    return tuple(map(ShownDie, reversed(faces)))


def _dice_of_farkle(game: Game) -> tuple[ShownDie, ...]:
    last = game.last
    if last and last.outcome.ending == "farkle" and isinstance(last.move, moves.Throw):
        return tuple(map(ShownDie.of, last.move.dice))
    return ()


def _next_throw_size(story: Story) -> int:
    game = story.game
    if game.position.roll_off:
        return 1
    if game.dice:
        return game.dice_after(story.evidence.highlighted(game))
    return game.rules.dice


def _why_not_bank(story: Story) -> str | None:
    game = story.game
    if not game.dice or story.misfit:
        return _("There is nothing to bank yet")
    try:
        game.bank(story.evidence.to_bank(game))
    except IllegalMoveError as error:
        return str(error)
    return None
