"""The caller: what a person who keeps the score would say of a move, and no more."""

from collections.abc import Iterator, Sequence

from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.game import moves
from farkle_pi.game.combination_names import main_combination
from farkle_pi.game.game import Game
from farkle_pi.support.words import _
from farkle_pi.view.screens import Turn


def of_move(game: Game, announcements: Sequence[Announcement]) -> Iterator[str]:
    """The sentences for the move that led to `game`, which these announcements tell of."""
    before, played = game.undo(), game.last
    assert played
    kinds = {announcement.kind for announcement in announcements}
    if isinstance(played.move, moves.RollOff):
        yield str(played.move.face)
    elif isinstance(played.move, moves.Throw) and game.dice:
        yield from _of_throw(game, AnnouncementKind.HOT_DICE in kinds)
    for announcement in announcements:
        match announcement.kind:
            case AnnouncementKind.BANKED if not game.winners:
                yield of_bank(before, game)
            case AnnouncementKind.FARKLE:
                yield _("Farkle")
                points = sum(points for _seat, points in played.outcome.changes)
                if points:
                    yield (
                        _("Minus {points}", points=-points) if points < 0 else of_bank(before, game)
                    )
            case AnnouncementKind.LAST_ROUND if not before.is_last_round:
                yield _("Last round")
            case AnnouncementKind.NOTE | AnnouncementKind.WINNER:
                yield announcement.text
            case AnnouncementKind.THROW if isinstance(played.move, moves.Determine):
                yield announcement.text
    has_said_who_starts = before.position.roll_off and not game.position.roll_off
    is_a_new_turn = played.ends_a_turn or game.position.mover != before.position.mover
    if game.turn and is_a_new_turn and not has_said_who_starts and len(game.scores) > 1:
        yield game.turn


def of_keep(turn: Turn) -> list[str]:
    """The sentences for a keep that has just been chosen."""
    return [] if turn.bank is None else [str(turn.bank)]


def _of_throw(game: Game, is_hot: bool) -> Iterator[str]:
    keep = game.legal_keeps[0]
    if not keep.points:
        yield _("One more try")
        return
    name = main_combination(game.rules, keep, game.position.aside)
    if name:
        yield _("{combination}!", combination=name) if is_hot else name
    elif is_hot:
        yield _("Hot dice!")
    yield _("Too much") if game.goes_over(keep) else str(game.bank_worth(keep))


def of_bank(before: Game, game: Game) -> str:
    """The new total of whoever got the points."""
    assert game.last
    seat = game.position.seat(game.last.outcome.changes[0][0])
    old_leader = before.position.leader
    overtakes = seat == game.position.leader and old_leader.id != seat.id and old_leader.score
    if overtakes and not game.rules.points_are_bad:
        return _("{name} leads with {points}", name=seat.name, points=seat.score)
    return _("{name} has {points}", name=seat.name, points=seat.score)
