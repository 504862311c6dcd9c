"""Makes the events that other programs are told, from the game and its announcements."""

from itertools import groupby

from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.game import moves
from farkle_pi.game.dice import plain
from farkle_pi.game.game import Game
from farkle_pi.settings.event_types import EventType
from farkle_pi.smart_home.game_event import GameEvent

_EVENT_TYPES = {
    AnnouncementKind.THROW: EventType.THROW,
    AnnouncementKind.HOT_DICE: EventType.HOT_DICE,
    AnnouncementKind.BANKED: EventType.BANK,
    AnnouncementKind.FARKLE: EventType.FARKLE,
    AnnouncementKind.LAST_ROUND: EventType.LAST_ROUND,
    AnnouncementKind.WINNER: EventType.WIN,
    AnnouncementKind.UNDONE: EventType.UNDO,
    AnnouncementKind.UNSURE: EventType.UNSURE,
    AnnouncementKind.QUESTION: EventType.QUESTION,
}


class GameEvents:
    """Follows one table. Give it every announcement, in order."""

    def __init__(self) -> None:
        self._game: Game | None = None
        self._turn: str | None = None  # The player of the last turn event.

    def among(
        self, announcements: list[Announcement], game: Game
    ) -> list[Announcement | GameEvent]:
        """The announcements that led to `game`, with each that is an event replaced by it.

        An event is also added wherever a turn begins.
        """
        before, self._game = self._game, game
        told: list[Announcement | GameEvent] = []
        # One step can hold several moves, and each event has the scores just after its own.
        for after, of_one_move in groupby(announcements, key=lambda each: each.after):
            played = after.last if after else None
            if after and played and not self._turn and isinstance(played.move, moves.Throw):
                # A full set has ended the roll-off, and the turn comes before its first throw.
                self._turn = after.undo().turn
                told.append(_turn_event(after.undo()))
            told += [_event_of(each, after or game, played) or each for each in of_one_move]
            if after and played:
                told += self._turn_events(after, is_new_turn=bool(played.outcome.ending))
        is_new_game = game is not before and not game.move_number
        return told + self._turn_events(game, is_new_turn=is_new_game)

    def _turn_events(self, game: Game, is_new_turn: bool) -> list[GameEvent]:
        """A turn event if a turn has begun, or has passed to another player, and else none."""
        player_before = self._turn
        self._turn = None if game.position.roll_off else game.turn
        if not self._turn or not (is_new_turn or self._turn != player_before):
            return []
        return [_turn_event(game)]


def _turn_event(game: Game) -> GameEvent:
    return GameEvent(EventType.TURN, f"{game.turn} to play", game.turn, 0, game.scores)


def _event_of(
    announcement: Announcement, game: Game, move: moves.Played | None
) -> GameEvent | None:
    """`move` is the one that the announcement is about and that led to `game`, if there is one."""
    event_type = _EVENT_TYPES.get(announcement.kind)
    if not event_type:
        return None
    player = game.undo().turn if move else game.turn
    changes = move.outcome.changes if move else ()
    points = _worth_of_turn(game)
    if event_type in (EventType.BANK, EventType.FARKLE) and changes:
        player = game.position.seat(changes[0][0]).name
        points = sum(change for _, change in changes)
    elif event_type is EventType.WIN and game.winner:
        player = game.winner
        points = game.scores[player]
    elif event_type is EventType.LAST_ROUND:
        player = game.position.leader.name
        points = game.position.leader.score
    dice = _dice_of(move.move) if move else plain(game.dice)
    return GameEvent(event_type, announcement.text, player, points, game.scores, dice, announcement)


def _worth_of_turn(game: Game) -> int:
    """What the turn is worth with the highest keep, or 0 if no dice are on the table."""
    return game.turn_points + game.legal_keeps[0].points if game.legal_keeps else 0


def _dice_of(move: moves.Move) -> tuple[int, ...]:
    match move:
        case moves.Throw():
            return plain(move.dice)
        case moves.RollOff():
            return (move.face,)
    return ()
