"""The moves of a turn: throws, banks and farkles."""

from msgspec.structs import replace

from farkle_pi.game import moves, standings
from farkle_pi.game.dice import Faces, either, spell, without
from farkle_pi.game.moves import NOTHING_ASIDE, Leftovers, Outcome, Position, Seat
from farkle_pi.game.rules import Rules
from farkle_pi.game.scoring import (
    Keep,
    aside_after,
    card_bonus,
    legal_keeps,
    must_be_proved,
    why_thrown_on,
    wins_at_once,
)
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _

FARKLES_TO_A_PENALTY = 3


def keeps_of(rules: Rules, position: Position) -> tuple[Keep, ...]:
    """The legal keeps of the throw on the table."""
    return legal_keeps(rules, position.dice, position.aside)


def dice_after(rules: Rules, position: Position, keep: Keep) -> int:
    """How many dice a keep leaves to throw: with hot dice, all."""
    return len(position.dice) - len(keep.dice) or rules.dice


def throw_sizes(rules: Rules, position: Position) -> set[int]:
    """How many dice the mover's next throw may have."""
    if position.mover is None or position.gift or rules.cards:
        return set()
    if position.leftovers:
        return {position.leftovers.dice, rules.dice}
    return {dice_after(rules, position, keep) for keep in keeps_of(rules, position)} or {rules.dice}


def farkle_waits(rules: Rules, position: Position) -> bool:
    """Whether the throw on the table scores nothing, and the player may still try one die."""
    keeps = keeps_of(rules, position)
    return bool(keeps) and not any(keep.points for keep in keeps)


def goes_over(rules: Rules, seat: Seat, points: int) -> bool:
    """Whether a bank of these points would pass a target that must be hit exactly."""
    return rules.exact_target and seat.score + points > rules.target


def why_too_few(rules: Rules, seat: Seat, points: int) -> str | None:
    """Why these points are too few for this player to bank, or None if they are enough."""
    if not seat.opened and points < rules.opening:
        return _(
            "Need {opening} for a first bank, you have {points}",
            opening=rules.opening,
            points=points,
        )
    if points < rules.least_bank:
        return _(
            "Need {least_bank} to bank, you have {points}",
            least_bank=rules.least_bank,
            points=points,
        )
    return None


def proved_at(rules: Rules, position: Position, keep: Keep) -> int:
    """The turn's points from which it may be banked under `prove_straight`, after this keep."""
    if must_be_proved(rules, keep, position.aside):
        return position.turn_points + keep.points + rules.prove_straight
    return position.proved_at


def why_not_yet(rules: Rules, position: Position, keep: Keep) -> str | None:
    """Why the player must throw on after this keep, or None if they need not."""
    reason = why_thrown_on(rules, position.dice, keep, position.aside)
    short = position.proved_at - position.turn_points - keep.points
    return reason or (_("Need {short} more before a bank", short=short) if short > 0 else None)


def may_piggyback(rules: Rules, seat: Seat) -> bool:
    """Whether this player may go on from the bank before."""
    return rules.piggyback and (seat.opened or not rules.piggyback_needs_opening)


def _keep(rules: Rules, position: Position, dice: Faces) -> Keep:
    if not position.dice:
        raise IllegalMoveError(
            _("{name} has not thrown yet", name=position.seat(position.mover).name)
        )
    for keep in keeps_of(rules, position):
        if keep.dice == dice:
            return keep
    raise IllegalMoveError(
        _(
            "{keep} is not a legal keep of {dice}",
            keep=spell(dice) or _("Nothing"),
            dice=spell(position.dice),
        )
    )


def farkle(rules: Rules, position: Position, move_number: int) -> Outcome:
    """End the turn in a farkle, with whatever that costs."""
    seat = position.seat(position.mover)
    in_a_row = (seat.farkles + 1) % FARKLES_TO_A_PENALTY if rules.third_farkle else 0
    seat = replace(seat, farkles=in_a_row, cards=seat.cards + 1 if rules.cards else seat.cards)
    penalty = 0 if in_a_row else rules.third_farkle
    if position.first_throw and not any(keep.points for keep in keeps_of(rules, position)):
        penalty += rules.first_throw_farkle
    if rules.zero_floor:
        penalty = min(penalty, max(seat.score, 0))
    points = rules.farkle_gift - penalty
    if not points:
        return Outcome(standings.pass_turn(rules, standings.with_seat(position, seat)), "farkle")
    position = standings.award(rules, position, seat, points, move_number)
    return Outcome(standings.pass_turn(rules, position), "farkle", ((seat.id, points),))


def _ready_to_throw(rules: Rules, position: Position, move: moves.Throw) -> Position:
    """The position with the keep taken, or the piggyback begun, and before the dice land."""
    count = len(move.dice)
    if position.dice or move.keep:
        keep = _keep(rules, position, move.keep)
        left = dice_after(rules, position, keep)
        if count != left:
            raise IllegalMoveError(
                _(
                    "Keeping {dice} leaves {left} dice, not {count}",
                    dice=spell(keep.dice),
                    left=left,
                    count=count,
                )
            )
        return replace(
            position,
            turn_points=position.turn_points + keep.points,
            aside=aside_after(rules, position.dice, position.aside, keep),
            first_throw=position.first_throw and not keep.dice,
            proved_at=proved_at(rules, position, keep),
        )
    leftovers = position.leftovers
    position = replace(position, leftovers=None, first_throw=bool(rules.first_throw_farkle))
    if leftovers and count == leftovers.dice:
        return replace(position, turn_points=leftovers.points, aside=leftovers.aside)
    return position


def throw(rules: Rules, position: Position, move: moves.Throw, move_number: int) -> Outcome:
    """Take the move's keep, and let its dice land.

    Raises:
        IllegalMoveError: The keep or the number of dice is not allowed.
    """
    seat = position.seat(position.mover)
    if rules.cards:
        raise IllegalMoveError(_("This game has cards, not dice: enter the points"))
    sizes = throw_sizes(rules, position)
    if len(move.dice) not in sizes:
        raise IllegalMoveError(
            _(
                "{name} can throw {choices} dice, not {count}",
                name=seat.name,
                choices=either(sizes),
                count=len(move.dice),
            )
        )
    position = replace(_ready_to_throw(rules, position, move), dice=move.dice)
    if wins_at_once(rules, move.dice, position.aside):
        return Outcome(standings.won(position, seat.id))
    if not keeps_of(rules, position):
        return farkle(rules, position, move_number)
    return Outcome(position)


def bank_points(rules: Rules, position: Position, points: int, move_number: int) -> Outcome:
    """Bank a turn that is worth `points`.

    Raises:
        IllegalMoveError: They are too few.
    """
    seat = position.seat(position.mover)
    if rules.cards:
        points += card_bonus(rules, seat.cards)
    too_few = why_too_few(rules, seat, points)
    if too_few:
        raise IllegalMoveError(too_few)
    if rules.points_are_bad:
        return Outcome(replace(standings.cleared(position), gift=points))
    seat = replace(seat, farkles=0, cards=0)
    if goes_over(rules, seat, points):
        return Outcome(standings.pass_turn(rules, standings.with_seat(position, seat)), "went over")
    position = standings.award(rules, position, seat, points, move_number)
    return Outcome(standings.pass_turn(rules, position), "banked", ((seat.id, points),))


def bank_keep(rules: Rules, position: Position, dice: Faces, move_number: int) -> Outcome:
    """Bank the turn with this keep. Where only a straight try is left, that declines it.

    Raises:
        IllegalMoveError: The keep is not legal, or cannot be banked.
    """
    keep = _keep(rules, position, dice)
    if keep.dice and farkle_waits(rules, position):
        return farkle(rules, position, move_number)
    reason = why_not_yet(rules, position, keep)
    if reason:
        raise IllegalMoveError(reason)
    points = position.turn_points + keep.points
    outcome = bank_points(rules, position, points, move_number)
    after = outcome.position
    if outcome.ending != "banked" or after.mover in (None, position.mover):
        return outcome
    if not may_piggyback(rules, after.seat(after.mover)):
        return outcome
    left = without(position.dice, keep.dice)
    if left:
        kept_set = aside_after(rules, position.dice, position.aside, keep).of_a_kind
        aside = moves.Aside(kept_set) if kept_set else NOTHING_ASIDE
        after = replace(after, leftovers=Leftovers(left, points, aside))
    elif rules.piggyback_hot_dice:
        after = replace(after, turn_points=points)
    return replace(outcome, position=after)
