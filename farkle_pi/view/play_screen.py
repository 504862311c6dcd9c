"""Which screen follows from the referee."""

from dataclasses import dataclass
from math import gcd

from farkle_pi.game import moves
from farkle_pi.game.dice import Faces, either, spell
from farkle_pi.game.game import Game
from farkle_pi.game.scoring import card_bonus
from farkle_pi.intents import Hint
from farkle_pi.referee.referee import Referee, State
from farkle_pi.referee.story import Status, Story, shown_by
from farkle_pi.view.move_announcements import victory
from farkle_pi.view.screens import ROWS_A_PAGE, Banner, Listing, Scores, Screen, ShownDie, Turn

BLOCKED_AFTER = 2.0  # seconds
SECONDS_A_PAGE = 2.5


@dataclass(frozen=True)
class Notes:
    """Rivals for the screen's last line, the most pressing first."""

    alarm: str
    hint: Hint | None
    reminder: str  # shown only between turns


def _shown_dice(story: Story, kept: Faces) -> tuple[ShownDie, ...]:
    doubted = story.landing.dice if story.landing and story.status is not Status.COUNTED else ()
    read = sorted(
        ((shown_by([die], story.game)[0], not die.sure) for die in doubted),
        key=lambda die: (str(die[0]), die[1]),
    )
    to_mark, dice = list(kept), []
    for face, unsure in read or [(face, False) for face in story.game.dice]:
        dice.append(ShownDie.of(face, face in to_mark, unsure))
        if face in to_mark:
            to_mark.remove(face)
    return tuple(dice)


def _throw_note(story: Story) -> str:
    if not (landing := story.landing):
        return ""
    count, promised = len(landing.dice), landing.evidence.promised
    if story.status is Status.CROWDED:
        return f"{count} dice are too many"
    if story.status is Status.WAITING or (story.status is Status.SHORT and count < promised):
        return f"{count} of {promised} dice"
    if story.status is Status.SHORT:
        return f"See {count} dice, expect {either(landing.evidence.throw_sizes(landing.before))}"
    if story.status is Status.UNSURE:
        return "Unsure: nudge or press"
    move = story.game.last.move if story.game.last else None
    picked = landing.evidence.pick
    if isinstance(move, moves.Throw) and (0 < promised < count or picked not in ((), move.keep)):
        return f"Keep changed to {spell(move.keep)}"
    return ""


def _tray_note(referee: Referee, now: float) -> str:
    if referee.state is State.BANK_WAITING:
        return "BANK waits for the dice"
    if referee.moving_since is not None and now - referee.moving_since > BLOCKED_AFTER:
        return "The tray is blocked"
    too_many = len(referee.tray) > referee.game.rules.dice and not referee.story.landing
    return _throw_note(referee.story) or (
        f"{len(referee.tray)} dice are too many" if too_many else ""
    )


def to_lead(game: Game) -> int:
    position, rules = game.position, game.rules
    if position.due is None:
        return 0
    behind = position.leader.score - position.seat(position.mover).score
    step = gcd(100, rules.single_one, rules.single_five, rules.three_ones, rules.three_pairs)
    return (behind // step + 1) * step


def _game_note(story: Story) -> str:
    game = story.shown
    position = game.position
    if game.turn is None:
        return ""
    mover = position.seat(position.mover)
    if position.due is not None:
        return f"Last round, on {mover.score}" if game.dice else f"Last round: need {to_lead(game)}"
    rules = game.rules
    if leftovers := position.leftovers:
        return f"Piggyback: {leftovers.dice} on {leftovers.points}"
    if not game.dice:
        return (
            f"Farkle cards add {card_bonus(rules, mover.cards)}"
            if rules.cards and mover.cards
            else ""
        )
    if not mover.opened and story.worth < rules.opening:
        return f"Need {rules.opening} to open"
    return f"Need {rules.least_bank} to bank" if story.worth < rules.least_bank else ""


def _prompt(game: Game) -> str:
    if not game.mover or game.dice:
        return ""
    if game.rules.cards:
        return "ROLL enters the turn"
    if game.mover.bot:
        return "" if game.mover.box_throws else f"Throw for {game.turn}"
    return "ROLL throws the dice" if game.mover.box_throws else ""


def _hint_note(story: Story, hint: Hint) -> str:
    game = story.game
    advised = next(keep for keep in game.legal_keeps if keep.dice == hint.keep)
    action = "BANK" if hint.bank else "ROLL"
    lead = "Best" if hint.exact else "Estimate"
    if advised == story.evidence.highlighted(game):
        return f"{lead}: {action}, risk {hint.risk:.0%}"
    return f"{lead}: {action}, keep {spell(advised.dice)}"


def _turn(story: Story, note: str, hint: Hint | None) -> Turn:
    game, before = story.game, story.shown
    player = before.turn or ""
    if story.misfit or not game.dice:
        return Turn(player, before.scores[player], _shown_dice(story, ()), None, note=note)
    keep, bank = story.evidence.highlighted(game), story.worth
    dice = _shown_dice(story, keep.dice)
    return Turn(
        player,
        before.scores[player],
        dice,
        bank,
        keep.points,
        game.dice_after(keep),
        note,
        to_lead(game),
        hinting=bool(hint and note == _hint_note(story, hint)),
        advised=bool(hint and hint.keep == keep.dice),
    )


def screen_of(referee: Referee, now: float, idle: float, notes: Notes) -> Screen:
    """`idle` is the seconds since the last move."""
    story, game = referee.story, referee.game
    if question := referee.question:
        return Listing(
            question.text, tuple(a.label for a in question.answers), question.index, True
        )
    advice = _hint_note(story, notes.hint) if notes.hint else ""
    reminder = notes.reminder if game.turn and not game.dice else ""
    note = (
        _tray_note(referee, now)
        or notes.alarm
        or advice
        or _game_note(story)
        or reminder
        or _prompt(game)
    )
    if game.dice or story.status is not Status.COUNTED:
        return _turn(story, note, notes.hint)
    if game.position.roll_off:
        thrown = tuple(ShownDie(face) for _, face in game.position.roll_off if face)[-6:]
        note = (note or "Throw one die") + ", or BANK to skip" * (not thrown)
        return Banner(game.turn or "", f"Roll-off. {note}", thrown)
    rows = ROWS_A_PAGE - bool(note)
    pages = -(-len(game.scores) // rows)
    flips = int(idle / SECONDS_A_PAGE)
    if game.winner and flips % (pages + 1) == 0:
        return Banner(
            " & ".join(game.winners), f"{victory(game)}. ROLL for a new game.", alarm=True
        )
    first = list(game.scores).index(game.turn) // rows if game.turn else -1
    page = (first + flips % (pages + bool(game.winner))) % pages
    return Scores(tuple(game.scores.items()), game.turn or game.winner, page, note)
