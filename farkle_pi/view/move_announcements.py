"""What there is to tell the players. Each kind has its own sound, and some their own screen."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict

from farkle_pi.game import moves
from farkle_pi.game.dice import spell
from farkle_pi.game.game import Game
from farkle_pi.game.moves import Seat
from farkle_pi.game.rules import Rules
from farkle_pi.game.rules_card import label_of

Kind: TypeAlias = Literal[
    "throw", "picked", "promised", "banked", "farkle", "hot dice", "last round", "winner",
    "unsure", "question", "refused", "undone", "note", "fault",
]  # fmt: skip


class Announcement(Struct, frozen=True):
    kind: Kind
    text: str
    headline: str = ""  # the few letters to show large

    def __str__(self) -> str:
        """As a line of a log."""
        titled = self.kind in ("question", "refused", "hot dice", "last round")
        title = self.headline if self.kind == "fault" else self.kind.capitalize() * titled
        return f"{title}: {self.text}" if title else self.text

    @staticmethod
    def of_undoing(game: Game) -> "News":
        move = game.last.move if game.last else None
        turn_move = isinstance(move, moves.Throw | moves.Bank | moves.Points)
        return Announcement(
            "undone",
            f"Took back the {type(move).__name__.lower() if turn_move else 'last step'}",
            "UNDO",
        )


def part_of(seat: Seat) -> str:
    """Who chooses for a seat, and with whose dice."""
    if seat.bot:
        return f"a bot, {seat.bot}{'' if seat.box_throws else ', with real dice'}"
    return "remote" if seat.box_throws else "at the table"


def victory(game: Game) -> str:
    """What follows the winners' names."""
    move = game.last.move if game.last else None
    if isinstance(move, moves.Throw) and game.last and not game.last.outcome.ending:
        return f"wins with {spell(move.dice)}"
    return f"win{'s' * (len(game.winners) == 1)} with {game.scores[game.winners[0]]}"


def _new_rules(old: Rules, new: Rules) -> str:
    changes = [(key, value) for key, value in asdict(new).items() if value != getattr(old, key)]
    if old.name != new.name or not 0 < len(changes) <= 2:
        return f"Rules: {new.name}, to {new.target}"
    return ", ".join(
        f"{key.replace('_', ' ')}: {label_of(value)}" for key, value in changes
    ).capitalize()


def _of_move(before: Game, game: Game, move: moves.Move) -> Iterator[Announcement]:
    match move:
        case moves.Throw(dice, keep):
            kept = f" kept {spell(keep)} and" if keep else ""
            if (leftovers := before.position.leftovers) and leftovers.dice == len(dice):
                kept = f" piggybacked on {leftovers.points} and"
            yield Announcement("throw", f"{before.turn}{kept} threw {spell(dice)}")
            if any(keep.dice == dice for keep in game.legal_keeps):
                whole = game.turn_points + game.legal_keeps[0].points
                forced = game.rules.throw_hot_dice
                text = f"{whole}: throw them all" if forced else f"BANK gives {whole}"
                yield Announcement("hot dice", text, "HOT DICE")
        case moves.Determine(face):
            yield Announcement("throw", f"The determinator shows {face}")
        case moves.RollOff(face):
            yield Announcement("throw", f"{before.turn} threw {face} in the roll-off")
        case moves.Join(name):
            yield Announcement("note", f"{name} joins")
        case moves.Recast(seat):
            player = game.position.seat(seat)
            yield Announcement("note", f"{player.name} is now {part_of(player)}")
        case moves.Leave(seat):
            yield Announcement("note", f"{before.position.seat(seat).name} leaves")
        case moves.Rename(seat, name):
            yield Announcement("note", f"{before.position.seat(seat).name} is now {name}")
        case moves.Reseat(seat, place):
            yield Announcement("note", f"{game.position.seat(seat).name} has seat {place + 1}")
        case moves.Adjust(seat, points):
            yield Announcement("note", f"{game.position.seat(seat).name} gets {points:+}")
        case moves.NewRules(rules):
            yield Announcement("note", _new_rules(before.rules, rules))


def announcements_of(game: Game) -> Iterator[Announcement]:
    """All that the move which led to `game` brought about."""
    before, played = game.undo(), game.last
    assert played
    yield from _of_move(before, game, played.move)
    ending, points = played.outcome.ending, sum(points for _, points in played.outcome.changes)
    if ending == "banked":
        seat = game.position.seat(played.outcome.changes[0][0])
        verb = "is given" if game.rules.points_are_bad else "banks"
        yield Announcement(
            "banked", f"{seat.name} {verb} {points} and has {seat.score}", f"+{points}"
        )
    elif ending == "farkle" and game.rules.cards:
        yield Announcement("farkle", f"{before.turn} takes a Farkle card", "FARKLE")
    elif ending == "farkle":
        cost = f": {points:+}" if points else ""
        yield Announcement("farkle", f"{before.turn} farkles{cost}", "FARKLE")
    elif ending == "gave up":
        yield Announcement("note", f"{before.turn} gives up the turn")
    was, now = before.position, game.position
    if was.roll_off and not now.roll_off and game.turn and not game.dice and not ending:
        yield Announcement("note", f"{game.turn} starts")
    if game.winner and not before.winner:
        loser = f"{now.leader.name} loses. " * (
            game.rules.points_are_bad and now.leader.id not in now.winners
        )
        yield Announcement(
            "winner", f"{loser}{' and '.join(game.winners)} {victory(game)}", "WINNER"
        )
    elif now.due and (was.due is None or was.leader.id != now.leader.id):
        yield Announcement(
            "last round", f"{now.leader.name} leads with {now.leader.score}", "LAST ROUND"
        )
