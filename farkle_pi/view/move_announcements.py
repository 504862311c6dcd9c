"""The wording of what is announced after each move: throws, banks, farkles and wins."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec.structs import asdict

from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.game import moves
from farkle_pi.game.dice import spell
from farkle_pi.game.game import Game
from farkle_pi.game.moves import Outcome, Seat
from farkle_pi.game.rule_editing import rule_editing
from farkle_pi.game.rules import Rules
from farkle_pi.game.rules_card import label_of
from farkle_pi.game.scoring import Keep

MOST_RULE_CHANGES_LISTED = 2


def announcements_of(game: Game) -> Iterator[Announcement]:
    """Everything to announce about the move that led to `game`."""
    before, played = game.undo(), game.last
    assert played
    for announcement in (
        *_of_move(before, game, played.move),
        *_of_turn_ending(before, game, played.outcome),
        *_of_standings(before, game, played.outcome),
    ):
        yield replace(announcement, after=game)


def victory(game: Game) -> str:
    """The words that follow the winners' names, such as "wins with 10250"."""
    played = game.last
    if played and isinstance(played.move, moves.Throw) and not played.outcome.ending:
        return f"wins with {spell(played.move.dice)}"
    verb = "wins" if len(game.winners) == 1 else "win"
    return f"{verb} with {game.scores[game.winners[0]]}"


def _of_move(before: Game, game: Game, move: moves.Move) -> Iterator[Announcement]:
    match move:
        case moves.Throw():
            yield from _of_throw(before, game, move)
        case moves.Determine(face):
            yield Announcement(AnnouncementKind.THROW, f"The determinator shows {face}")
        case moves.RollOff(face):
            text = f"{before.turn} threw {face} to see who starts"
            yield Announcement(AnnouncementKind.THROW, text)
        case moves.Join(name):
            yield Announcement.note(f"{name} joins")
        case moves.Recast(seat):
            player = game.position.seat(seat)
            yield Announcement.note(f"{player.name} is now {_kind_of_player(player)}")
        case moves.Leave(seat):
            yield Announcement.note(f"{before.position.seat(seat).name} leaves")
        case moves.Rename(seat, name):
            yield Announcement.note(f"{before.position.seat(seat).name} is now {name}")
        case moves.Reseat(seat, place):
            yield Announcement.note(f"{game.position.seat(seat).name} has seat {place + 1}")
        case moves.Adjust(seat, points):
            yield Announcement.note(f"{game.position.seat(seat).name} gets {points:+}")
        case moves.NewRules(rules):
            yield Announcement.note(_rule_changes(before.rules, rules))


def _of_throw(before: Game, game: Game, throw: moves.Throw) -> Iterator[Announcement]:
    leftovers = before.position.leftovers
    text = f"threw {spell(throw.dice)}"
    if leftovers and leftovers.dice == len(throw.dice):
        text = f"carried on from {leftovers.points} and {text}"
    elif before.turn_points and not before.dice:
        text = f"went on from {before.turn_points} and {text}"
    elif before.tries_left:
        text = f"tried again and {text}"
    elif throw.keep:
        text = f"kept {spell(throw.keep)} and {text}"
    yield Announcement(AnnouncementKind.THROW, f"{before.turn} {text}")
    hot_dice = next((keep for keep in game.legal_keeps if keep.dice == throw.dice), None)
    if hot_dice:
        yield Announcement(AnnouncementKind.HOT_DICE, _of_hot_dice(game, hot_dice), "HOT DICE")


def _of_hot_dice(game: Game, keep: Keep) -> str:
    points = game.turn_points + keep.points
    if game.must_throw_after(keep):
        return f"{points}: throw them all"
    return f"{points} is too much" if game.goes_over(keep) else f"BANK gives {points}"


def _of_turn_ending(before: Game, game: Game, outcome: Outcome) -> Iterator[Announcement]:
    points = sum(points for _, points in outcome.changes)
    if outcome.ending == "banked":
        receiver = game.position.seat(outcome.changes[0][0])
        text = f"{receiver.name} {game.rules.bank_verb} {points} and has {receiver.score}"
        yield Announcement(AnnouncementKind.BANKED, text, f"+{points}")
    elif outcome.ending == "farkle":
        cost = f": {points:+}" if points else ""
        text = f"{before.turn} {game.rules.farkle_verb}{cost}"
        yield Announcement(AnnouncementKind.FARKLE, text, "FARKLE")
    elif outcome.ending == "gave up":
        yield Announcement.note(f"{before.turn} gives up the turn")
    elif outcome.ending == "went over":
        yield Announcement.note(f"Too much! {before.turn} needs exactly {before.points_to_target}")


def _of_standings(before: Game, game: Game, outcome: Outcome) -> Iterator[Announcement]:
    old, new = before.position, game.position
    roll_off_ended = old.roll_off and not new.roll_off
    if roll_off_ended and game.turn and not game.dice and not outcome.ending:
        yield Announcement.note(f"{game.turn} starts")
    if game.winner and not before.winner:
        text = f"{' and '.join(game.winners)} {victory(game)}"
        if game.loser:
            text = f"{game.loser} loses. {text}"
        yield Announcement(AnnouncementKind.WINNER, text, "WINNER")
    elif new.due and (old.due is None or old.leader.id != new.leader.id):
        text = f"{new.leader.name} leads with {new.leader.score}"
        yield Announcement(AnnouncementKind.LAST_ROUND, text, "LAST ROUND")


def _kind_of_player(seat: Seat) -> str:
    if not seat.bot:
        return "using the box's dice" if seat.box_throws else "using real dice"
    return f"a bot, {seat.bot}" if seat.box_throws else f"a bot, {seat.bot}, with real dice"


def _rule_changes(old: Rules, new: Rules) -> str:
    changes = {key: value for key, value in asdict(new).items() if value != getattr(old, key)}
    if old.name != new.name or not 0 < len(changes) <= MOST_RULE_CHANGES_LISTED:
        return f"Rules: {new.name}, to {new.target}"
    changed_keys = (key for key in rule_editing() if key.name in changes)
    return ". ".join(f"{key.label}: {label_of(changes[key.name])}" for key in changed_keys)
