"""The score sheet on four buttons: each turn, its throws, and putting it right."""

from functools import partial
from itertools import pairwise

from farkle_pi.events import actions
from farkle_pi.game import moves
from farkle_pi.game.combination_names import combination_name
from farkle_pi.game.dice import Faces
from farkle_pi.game.game import Game
from farkle_pi.game.scoring import entry_steps
from farkle_pi.game.turns import Turn, turns
from farkle_pi.menus.entry import PointsEntry
from farkle_pi.menus.lists import Choice, Menu
from farkle_pi.support.words import _
from farkle_pi.view.score_line import score_line
from farkle_pi.view.screens import ShownDie

TURNS_RECALLED = 6


def status_menu(game: Game, worth: int) -> Menu:
    """What holding ROLL shows: the last turn's dice, this turn, the scores and earlier turns."""
    latest = turns(game)[: -TURNS_RECALLED - 1 : -1]
    lines = [_("This turn {points}", points=worth)] if game.turn else []
    lines += [score_line({name: score}) for name, score in game.scores.items()]
    lines += [_line(game, turn) for turn in latest]
    title = _("{name}'s turn", name=game.turn) if game.turn else _("The game is over")
    throws = _throws(game, latest[0]) if latest else []
    return Menu(title, (*throws, *map(Choice, lines)), report=True)


def sheet_menu(game: Game) -> Menu:
    """Every turn, the latest first."""
    choices = tuple(
        Choice(_line(game, turn), partial(_turn_menu, game, turn)) for turn in reversed(turns(game))
    )
    return Menu(_("Score sheet"), choices or (Choice(_("No turn has ended yet")),))


def _name(game: Game, turn: Turn, seat_id: int) -> str:
    as_it_was = turn.after.position.seat(seat_id)
    return next((seat for seat in game.position.seats if seat.id == seat_id), as_it_was).name


def _line(game: Game, turn: Turn) -> str:
    result = str(turn.points)
    if turn.ending == "farkle" and not turn.struck_out:
        result = _("farkle {points:+}", points=turn.points) if turn.points else _("farkle")
    elif turn.receiver != turn.seat:
        result = _("{points} to {name}", points=turn.points, name=_name(game, turn, turn.receiver))
    name = _name(game, turn, turn.seat)
    return _("{name}, round {round}: {result}", name=name, round=turn.round, result=result)


def _turn_menu(game: Game, turn: Turn) -> Menu:
    entry = PointsEntry(
        lambda total: _("It was worth {points}", points=total),
        partial(actions.Correct, turn.number),
        entry_steps(game.rules),
    )
    return Menu(_line(game, turn), (Choice(_("Put it right"), entry.menu), *_throws(game, turn)))


def _throws(game: Game, turn: Turn) -> list[Choice]:
    choices = []
    for thrown, following in pairwise([*turn.steps(), None]):
        move = thrown.last.move if thrown and thrown.last else None
        if not thrown or not isinstance(move, moves.Throw):
            continue
        then = following.last.move if following and following.last else None
        keep = then.keep if isinstance(then, moves.Throw | moves.Bank) else ()
        called = combination_name(thrown.rules, keep, thrown.position.aside) or _("Nothing kept")
        choices.append(
            Choice(
                _("{title}: {text}", title=_name(game, turn, turn.seat), text=called),
                dice=_marked(move.dice, keep),
            )
        )
    return choices


def _marked(dice: Faces, keep: Faces) -> tuple[ShownDie, ...]:
    return tuple(
        ShownDie.of(face, kept=dice[:place].count(face) < keep.count(face))
        for place, face in enumerate(dice)
    )
