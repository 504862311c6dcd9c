"""The wording of what is announced after each move: throws, banks, farkles and wins."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec.structs import asdict

from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.game import moves
from farkle_pi.game.correction import penalty_no_longer_due
from farkle_pi.game.dice import spell
from farkle_pi.game.game import Game
from farkle_pi.game.moves import Outcome, Seat
from farkle_pi.game.rule_editing import rule_editing
from farkle_pi.game.rules import Rules
from farkle_pi.game.rules_card import label_of
from farkle_pi.game.scoring import Keep
from farkle_pi.game.standings import best_placed
from farkle_pi.game.turns import turns
from farkle_pi.support.words import _, joined, listed, plural

MOST_RULE_CHANGES_LISTED = 2
_STRENGTHS = {
    "cautious": _("cautious"),
    "most points": _("most points"),
    "best play": _("best play"),
}
_DETERMINED = {
    "high score": _("The determinator shows high score"),
    "low score": _("The determinator shows low score"),
    "left one": _("The determinator shows left one"),
    "left two": _("The determinator shows left two"),
    "right one": _("The determinator shows right one"),
    "right two": _("The determinator shows right two"),
}


def announcements_of(game: Game) -> Iterator[Announcement]:
    """Everything to announce about the move that led to `game`."""
    before, played = game.undo(), game.last
    assert played
    for announcement in (
        *_of_move(before, game, played.move),
        *_of_turn_ending(before, game, played.outcome),
        *_of_who_plays(before, game, played.outcome),
        *_of_the_end(before, game),
    ):
        yield replace(announcement, after=game)


def victory(game: Game) -> str:
    """The words under the winners' names, such as "wins with 10250"."""
    return plural("wins with {result}", "win with {result}", len(game.winners), result=_won(game))


def _won(game: Game) -> str | int:
    """The score that won, or the dice that won at once."""
    ended = next(past for past in game.history() if not past.before or past.before.mover).last
    if ended and isinstance(ended.move, moves.Throw) and not ended.outcome.ending:
        return spell(ended.move.dice)
    return game.scores[game.winners[0]]


def _of_move(before: Game, game: Game, move: moves.Move) -> Iterator[Announcement]:
    match move:
        case moves.Throw():
            yield Announcement(AnnouncementKind.THROW, _of_throw(before, move))
            hot_dice = next((keep for keep in game.legal_keeps if keep.dice == move.dice), None)
            if hot_dice:
                text = _of_hot_dice(game, hot_dice)
                yield Announcement(AnnouncementKind.HOT_DICE, text, _("HOT DICE"))
        case moves.Determine(face):
            yield Announcement(AnnouncementKind.THROW, _DETERMINED[face])
        case moves.RollOff(face):
            text = _("{name} threw {face} to see who starts", name=before.turn, face=face)
            yield Announcement(AnnouncementKind.THROW, text)
        case moves.Correct():
            yield Announcement.note(_of_correction(before, game, move))
            if paid := penalty_no_longer_due(game, move):
                text = _("The third farkle in round {round} still counts", round=paid.round)
                yield Announcement.note(text)
        case moves.NewRules(rules):
            yield Announcement.note(_rule_changes(before.rules, rules))
        case _ if note := _of_a_player(before, game, move):
            yield Announcement.note(note)


def _of_a_player(before: Game, game: Game, move: moves.Move) -> str:
    old, new = before.position.seat, game.position.seat
    match move:
        case moves.Join(name):
            return _of_joining(game.seat_named(name), before.score_left_by(name) is not None)
        case moves.Away(seat):
            return _("{name} is away", name=new(seat).name)
        case moves.Back(seat):
            return _("{name} is back", name=new(seat).name)
        case moves.Recast(seat):
            return _of_recasting(new(seat))
        case moves.Leave(seat):
            return _("{name} leaves", name=old(seat).name)
        case moves.Rename(seat, name):
            return _("{name} is now {new_name}", name=old(seat).name, new_name=name)
        case moves.Reseat(seat, place):
            return _("{name} has seat {place}", name=new(seat).name, place=place + 1)
        case moves.Adjust(seat, points):
            return _("{name} gets {points:+}", name=new(seat).name, points=points)
    return ""


def _of_joining(seat: Seat, had_left: bool) -> str:
    if had_left:
        return _("{name} is back with {score}", name=seat.name, score=seat.score)
    if seat.score:
        return _("{name} joins with {score}", name=seat.name, score=seat.score)
    return _("{name} joins", name=seat.name)


def _of_recasting(seat: Seat) -> str:
    name = seat.name
    if not seat.bot and seat.box_throws:
        return _("{name} is now using the box's dice", name=name)
    if not seat.bot:
        return _("{name} is now using real dice", name=name)
    strength = _STRENGTHS[seat.bot]
    if seat.box_throws:
        return _("{name} is now a bot, {strength}", name=name, strength=strength)
    return _("{name} is now a bot, {strength}, with real dice", name=name, strength=strength)


def _of_correction(before: Game, game: Game, move: moves.Correct) -> str:
    turn = turns(before)[move.turn - 1]
    names = {seat.id: seat.name for past in (turn.after, game) for seat in past.position.seats}
    return _(
        "{name}'s turn in round {round} is now {points}, not {was}. {receiver} has {score}",
        name=names[turn.seat],
        round=turn.round,
        points=move.points,
        was=turn.points,
        receiver=names[turn.receiver],
        score=game.position.seat(turn.receiver).score,
    )


def _of_throw(before: Game, throw: moves.Throw) -> str:
    leftovers = before.position.leftovers
    who = {"name": before.turn, "dice": spell(throw.dice)}
    if leftovers and leftovers.dice == len(throw.dice):
        return _("{name} carried on from {points} and threw {dice}", points=leftovers.points, **who)
    if before.turn_points and not before.dice:
        return _("{name} went on from {points} and threw {dice}", points=before.turn_points, **who)
    if before.tries_left:
        return _("{name} tried again and threw {dice}", **who)
    if throw.keep:
        return _("{name} kept {keep} and threw {dice}", keep=spell(throw.keep), **who)
    return _("{name} threw {dice}", **who)


def _of_hot_dice(game: Game, keep: Keep) -> str:
    points = game.turn_points + keep.points
    if game.must_throw_after(keep):
        return _("{points}: throw them all", points=points)
    if game.goes_over(keep):
        return _("{points} is too much", points=points)
    return _("BANK gives {points}", points=points)


def _of_turn_ending(before: Game, game: Game, outcome: Outcome) -> Iterator[Announcement]:
    points = sum(change[1] for change in outcome.changes)
    name = before.turn
    if outcome.ending == "banked":
        receiver = game.position.seat(outcome.changes[0][0])
        values = {"name": receiver.name, "points": points, "score": receiver.score}
        text = _("{name} banks {points} and has {score}", **values)
        if game.rules.points_are_bad:
            text = _("{name} is given {points} and has {score}", **values)
        yield Announcement(AnnouncementKind.BANKED, text, f"+{points}")
    elif outcome.ending == "farkle":
        text = _("{name} farkles", name=name)
        if game.rules.cards:
            text = _("{name} takes a Farkle card", name=name)
        if points:
            text = _("{farkle}: {points:+}", farkle=text, points=points)
        yield Announcement(AnnouncementKind.FARKLE, text, _("FARKLE"))
    elif outcome.ending == "gave up":
        yield Announcement.note(_("{name} gives up the turn", name=name))
    elif outcome.ending == "went over":
        needed = before.points_to_target
        yield Announcement.note(
            _("Too much! {name} needs exactly {points}", name=name, points=needed)
        )


def _of_who_plays(before: Game, game: Game, outcome: Outcome) -> Iterator[Announcement]:
    old, new = before.position, game.position
    roll_off_ended = old.roll_off and not new.roll_off
    if roll_off_ended and game.turn and not game.dice and not outcome.ending:
        yield Announcement.note(_("{name} starts", name=game.turn))
    contenders = dict(new.roll_off)
    had_thrown = any(face for seat, face in old.roll_off if seat in contenders)
    if had_thrown and not any(contenders.values()):
        names = listed(new.seat(seat).name for seat in contenders)
        yield Announcement.note(_("A tie: {names} throw again", names=names))
    if game.is_paused and not before.is_paused:
        yield Announcement.note(_("Everybody is away, so the game is paused"))


def _of_the_end(before: Game, game: Game) -> Iterator[Announcement]:
    old, new = before.position, game.position
    if new.winners and set(new.winners) != set(old.winners):
        yield Announcement(AnnouncementKind.WINNER, _of_winners(game), _("WINNER"))
    elif old.winners and not new.winners:
        yield Announcement.note(_("The win is taken back. {name} is to play", name=game.turn))
    elif before.is_last_round and game.turn and not game.is_last_round:
        yield Announcement.note(_("The last round is off, and play goes on"))
    has_new_leader = new.due and (old.due is None or old.leader.id != new.leader.id)
    if game.is_last_round and (has_new_leader or not before.is_last_round):
        leader, *level = map(new.seat, best_placed(game.rules, new))
        text = _("{name} leads with {score}", name=leader.name, score=leader.score)
        if level and not new.due:
            text = _("The lead is shared, at {score}", score=leader.score)
        yield Announcement(AnnouncementKind.LAST_ROUND, text, _("LAST ROUND"))


def _of_winners(game: Game) -> str:
    text = plural(
        "{names} wins with {result}",
        "{names} win with {result}",
        len(game.winners),
        names=listed(game.winners),
        result=_won(game),
    )
    return joined(". ", (_("{name} loses", name=game.loser), text)) if game.loser else text


def _rule_changes(old: Rules, new: Rules) -> str:
    changes = {key: value for key, value in asdict(new).items() if value != getattr(old, key)}
    if old.name == new.name and 0 < len(changes) <= MOST_RULE_CHANGES_LISTED:
        keys = (key for key in rule_editing() if key.name in changes)
        lines = (_("{key}: {value}", key=k.label, value=label_of(changes[k.name])) for k in keys)
        return joined(". ", lines)
    if new.rounds:
        return plural(
            "Rules: {name}, {count} round",
            "Rules: {name}, {count} rounds",
            new.rounds,
            name=new.name,
        )
    return _("Rules: {name}, to {target}", name=new.name, target=new.target)
