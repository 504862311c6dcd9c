"""`farkle-pi advise`: says what to keep, and whether to bank."""

import logging
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from farkle_pi.cli.options import DataDir, Json, RulesName, load_rules
from farkle_pi.cli.output import complain, dice_as_json, emit
from farkle_pi.game.dice import faces_of, spell
from farkle_pi.game.game import Game
from farkle_pi.game.scoring import wins_at_once
from farkle_pi.store.folders import data_folder, writing
from farkle_pi.support.errors import InvalidInputError, StorageError
from farkle_pi.support.text import whole_number

if TYPE_CHECKING:
    from farkle_pi.strategy.advice import Advice, Adviser

QUICK_WORK = 7_500_000_000  # a few seconds of solving

log = logging.getLogger(__name__)


def advise(
    scores: Annotated[
        str, typer.Option("--scores", metavar="N,N", help="In order of play, the mover's first.")
    ] = "0,0",
    dice: Annotated[
        list[str] | None, typer.Argument(help="The throw on the table, if there is one.")
    ] = None,
    turn_points: Annotated[
        int, typer.Option("--turn-points", metavar="N", help="What was kept before this throw.")
    ] = 0,
    farkles: Annotated[
        int, typer.Option("--farkles", metavar="N", help="The mover's farkles in a row.")
    ] = 0,
    rules: RulesName = "standard",
    data_dir: DataDir = None,
    as_json: Json = False,
) -> None:
    """Say what to keep, and when to bank. Example: farkle-pi advise --scores 0,500 1 5 2 3 3 6"""
    from farkle_pi.strategy.advice import Adviser
    from farkle_pi.strategy.from_scores import suppose

    rule_set = load_rules(rules, data_dir)
    throw = faces_of(" ".join(dice or ()))
    game = suppose(rule_set, _scores(scores), turn_points, throw, farkles)
    folder = data_folder(data_dir)
    adviser = Adviser(folder)
    if len(game.scores) == 2 and not adviser.solved(rule_set) and adviser.solvable(rule_set):
        _solve_if_quick(game, adviser, folder)
    advice = adviser.advise(game)
    if as_json:
        keep = advice.keep
        emit(
            {
                "win": advice.win,
                "exact": advice.exact,
                **(dice_as_json(keep.dice, "keep") if keep else {"keep": None}),
                "action": advice.action,
                "points": keep.points if keep else None,
                "risk": advice.risk,
            }
        )
    else:
        _print_advice(game, advice)


def _scores(text: str) -> list[int]:
    if re.search(r",0\d", text):
        raise InvalidInputError("--scores has commas between players, so write 10,000 as 10000")
    try:
        return [whole_number(score) for score in text.split(",")]
    except InvalidInputError as error:
        raise InvalidInputError(f"--scores takes a list like 0,500: {error}") from None


def _solve_if_quick(game: Game, adviser: "Adviser", folder: Path) -> None:
    from farkle_pi.strategy import solver, table_files

    if solver.work(game.rules) > QUICK_WORK:
        complain(
            "this is an estimate. For exact advice, run `farkle-pi solve` with the same --rules"
        )
        return
    solution = solver.solve(game.rules)
    adviser.learn(solution)
    try:
        with writing(table_files.place_for(game.rules, folder)) as draft:
            draft.write_bytes(table_files.packed(solution))
    except StorageError as error:
        log.debug("The solved table was not kept", exc_info=True)
        complain(f"the solved table was not kept: {error}")


def _print_advice(game: Game, advice: "Advice") -> None:
    if keep := advice.keep:
        total = game.turn_points + keep.points
        left = game.dice_after(keep)
        roll = f"roll {left} with {total:,} at stake (farkle risk {advice.risk:.0%})"
        action = roll if advice.action == "roll" else f"bank {total:,}"
        print(f"Keep {spell(keep.dice) or 'nothing'} and {action}.")
    elif game.dice:
        print("That throw wins the game." if wins_at_once(game.rules, game.dice) else "Farkle.")
    print(
        f"Chance of winning: {advice.win:.2%}, with best play by both."
        if advice.exact
        else f"Chance of winning: about {advice.win:.0%}, an estimate."
    )
