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
from farkle_pi.game.standings import best_placed
from farkle_pi.game.turns import turns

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
        case moves.Join():
            yield Announcement.note(_of_joining(before, game, move))
        case moves.Away(seat):
            yield Announcement.note(f"{game.position.seat(seat).name} is away")
        case moves.Back(seat):
            yield Announcement.note(f"{game.position.seat(seat).name} is back")
        case moves.Correct(number, points):
            turn = turns(before)[number - 1]
            player, receiver = (
                turn.after.position.seat(turn.seat),
                game.position.seat(turn.receiver),
            )
            name = next((s.name for s in game.position.seats if s.id == player.id), player.name)
            yield Announcement.note(
                f"{name}'s turn in round {turn.round} is now {points}, not {turn.points}. "
                f"{receiver.name} has {receiver.score}"
            )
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


def _of_joining(before: Game, game: Game, move: moves.Join) -> str:
    seat = game.seat_named(move.name)
    if before.score_left_by(move.name) is not None:
        return f"{seat.name} is back with {seat.score}"
    return f"{seat.name} joins with {seat.score}" if seat.score else f"{seat.name} joins"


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
    if _roll_off_is_tied(before, game):
        names = " and ".join(new.seat(seat).name for seat, _ in new.roll_off)
        yield Announcement.note(f"A tie: {names} throw again")
    if game.is_paused and not before.is_paused:
        yield Announcement.note("Everybody is away, so the game is paused")
    yield from _of_the_end(before, game)


def _roll_off_is_tied(before: Game, game: Game) -> bool:
    """Whether the last die has been thrown, or its thrower has gone, and no die is highest."""
    contenders = game.position.roll_off
    was_thrown = any(face for seat, face in before.position.roll_off if seat in dict(contenders))
    return was_thrown and not any(face for _, face in contenders)


def _of_the_end(before: Game, game: Game) -> Iterator[Announcement]:
    old, new = before.position, game.position
    if new.winners and set(new.winners) != set(old.winners):
        text = f"{' and '.join(game.winners)} {victory(game)}"
        if game.loser:
            text = f"{game.loser} loses. {text}"
        yield Announcement(AnnouncementKind.WINNER, text, "WINNER")
    elif old.winners and not new.winners:
        yield Announcement.note(f"The win is taken back. {game.turn} is to play")
    elif before.is_last_round and game.turn and not game.is_last_round:
        yield Announcement.note("The last round is off, and play goes on")
    has_new_leader = new.due and (old.due is None or old.leader.id != new.leader.id)
    if game.is_last_round and (has_new_leader or not before.is_last_round):
        leader, *level = map(new.seat, best_placed(game.rules, new))
        text = f"{leader.name} leads with {leader.score}"
        if level and not new.due:
            text = f"The lead is shared, at {leader.score}"
        yield Announcement(AnnouncementKind.LAST_ROUND, text, "LAST ROUND")


def _kind_of_player(seat: Seat) -> str:
    if not seat.bot:
        return "using the box's dice" if seat.box_throws else "using real dice"
    return f"a bot, {seat.bot}" if seat.box_throws else f"a bot, {seat.bot}, with real dice"


def _rule_changes(old: Rules, new: Rules) -> str:
    changes = {key: value for key, value in asdict(new).items() if value != getattr(old, key)}
    if old.name != new.name or not 0 < len(changes) <= MOST_RULE_CHANGES_LISTED:
        if new.rounds:
            return f"Rules: {new.name}, to round {new.rounds}"
        return f"Rules: {new.name}, to {new.target}"
    changed_keys = (key for key in rule_editing() if key.name in changes)
    return ". ".join(f"{key.label}: {label_of(changes[key.name])}" for key in changed_keys)
