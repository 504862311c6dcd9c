"""The `replay` command, which scores recorded games."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from farkle_pi.cli.options import (
    DataDir,
    Json,
    Players,
    RulesName,
    Weights,
    load_rules,
    make_reader,
    player_names,
)
from farkle_pi.cli.output import bad_path, print_announcement, print_result, with_progress
from farkle_pi.game.seating import UNNAMED
from farkle_pi.recording.replay import Replayer
from farkle_pi.support.errors import FarkleError


def replay(
    paths: Annotated[
        list[Path],
        typer.Argument(help="Scripts, bundles, folders of pictures or videos.", readable=False),
    ],
    players: Players = None,
    rules: RulesName = "standard",
    rejudge: Annotated[
        bool, typer.Option("--rejudge", help="Judge a bundle again, and say which moves differ.")
    ] = False,
    reread: Annotated[
        bool, typer.Option("--reread", help="Read a bundle's pictures again, and rejudge it.")
    ] = False,
    weights: Weights = None,
    data_dir: DataDir = None,
    as_json: Json = False,
) -> None:
    """Score a recorded game. Example: farkle-pi replay photos/ --players Ann,Bob"""
    replayer = Replayer(
        player_names(players) or UNNAMED,
        load_rules(rules, data_dir),
        partial(print_announcement, as_json=as_json),
        partial(make_reader, weights, data_dir),
        reread,
        with_progress,
        rejudge,
    )
    failed = False
    for path in paths:
        if len(paths) > 1 and not as_json:
            print(f"== {path}")
        try:
            replayed = replayer.replay(path)
        except FarkleError as error:
            bad_path(path, error, as_json)
            failed = True
        else:
            print_result(replayed.table.game, {"file": str(path), **replayed.result()}, as_json)
    raise typer.Exit(failed)
