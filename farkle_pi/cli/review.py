"""`farkle-pi review`: charts a game's chances of winning, and lists its turning points."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from farkle_pi.cli.options import (
    DataDir,
    Json,
    Players,
    RulesName,
    load_rules,
    make_reader,
    player_names,
)
from farkle_pi.cli.output import emit
from farkle_pi.game.dice import spell
from farkle_pi.game.game import Game
from farkle_pi.game.seating import UNNAMED
from farkle_pi.recording.replay import Replayer
from farkle_pi.store.archive import Archive
from farkle_pi.store.folders import data_folder
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.words import english

if TYPE_CHECKING:
    from farkle_pi.strategy.review import Review

GAMES_SEARCHED = 1000
LONGEST_NUMBER = 18  # digits that SQLite can hold


def review(
    game: Annotated[
        str | None,
        typer.Argument(help="A saved game's number, a script or a bundle. Default: the latest."),
    ] = None,
    players: Players = None,
    rules: RulesName = "standard",
    data_dir: DataDir = None,
    as_json: Json = False,
) -> None:
    """Chart a game's win chances, and list its turning points. Example: farkle-pi review"""
    from farkle_pi.strategy import review as hindsight
    from farkle_pi.strategy.advice import Adviser
    from farkle_pi.strategy.chart import chart

    folder = data_folder(data_dir)
    if game is None:
        played = _latest_finished(folder)
    elif game.isdecimal() and len(game) <= LONGEST_NUMBER:
        played = Archive(folder).load(int(game))
    else:
        replayer = Replayer(
            player_names(players) or UNNAMED,
            load_rules(rules, data_dir),
            lambda announcement: None,
            partial(make_reader, None, data_dir),
        )
        played = replayer.replay(Path(game)).table.game
    found = hindsight.review(played, Adviser(folder))
    if as_json:
        emit(msgspec.to_builtins(found, enc_hook=english))
        return
    print(f"Chance of winning after each turn{'' if found.exact else ' (an estimate)'}\n")
    print(*chart(found), sep="\n")
    _print_turning_points(found)


def _latest_finished(folder: Path) -> Game:
    archive = Archive(folder)
    for summary in archive.games(GAMES_SEARCHED):
        if summary.finished:
            return archive.load(summary.id)
    raise InvalidInputError(f"{folder} has no finished game to review")


def _print_turning_points(found: "Review") -> None:
    print("\nTurning points" if found.turning_points else "\nNo one turn decided this game.")
    for point in found.turning_points:
        throw = f" threw {spell(point.dice)}" if point.dice else ""
        stake = f", with {point.at_stake:,} at stake" if point.at_stake else ""
        print(f"  Round {point.round}: {point.player}{throw}{stake}")
        if point.done:
            print(f"    Chose to {point.done}; better to {point.better}")
        print(f"    {point.words}")
    if not found.choices:
        print("No dice were counted, so there are no choices to judge.")
