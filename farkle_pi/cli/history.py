"""`farkle-pi history`: lists the saved games and the records, or writes one game out."""

import sys
from typing import Annotated

import typer
from msgspec import to_builtins

from farkle_pi.cli.options import DataDir, Json
from farkle_pi.cli.output import complain, emit, report
from farkle_pi.game.game import Game
from farkle_pi.history.records import Entry, History, Records
from farkle_pi.history.score_sheets import Sheet, as_a_file, written_as
from farkle_pi.store.archive import Archive
from farkle_pi.store.folders import data_folder
from farkle_pi.store.recovery import games_are_missing
from farkle_pi.support.printable import printable
from farkle_pi.support.words import english

GAMES_PRINTED = 20


def _print_games(games: list[Entry]) -> None:
    print("Game  Day         Scores")
    for game in games[:GAMES_PRINTED]:
        seated = (f"{name} {score}" for name, score in game.scores.items())
        left = (f"{name} {score} (left)" for name, score in game.left.items())
        scores = ", ".join([*seated, *left])
        result = f"{' and '.join(game.winners)} won" if game.winners else "unfinished"
        print(f"{game.id:>4}  {game.day}  {scores} ({game.rules}; {result})")
    if len(games) > GAMES_PRINTED:
        print(f"      and {len(games) - GAMES_PRINTED} more, which --json lists")


def _print_records(records: Records) -> None:
    width = max(len(name) for name in ["Player", *(record.name for record in records.players)])
    print(f"\n{'Player':<{width}}  Games  Wins  Turns  Farkles  Average  Best turn")
    for record in records.players:
        counts = f"{record.games:>7}{record.wins:>6}{record.turns:>7}{record.farkles:>9}"
        print(f"{record.name:<{width}}{counts}{record.average:>9.0f}{record.best_turn:>11}")
    faces = (f"{face}s {count}" for face, count in enumerate(records.dice.counts, 1))
    print(f"\nFaces: {', '.join(faces)}")
    print(records.dice.verdict)


def _write_out(number: int, game: Game, sheet: Sheet, as_json: bool) -> None:
    if sheet is Sheet.CSV and not as_json and not sys.stdout.isatty():
        sys.stdout.buffer.write(printable(as_a_file(sheet, game).decode()).encode())
        sys.stdout.buffer.flush()
    else:
        text = written_as(sheet, game)
        report({"id": number, sheet: text}, text.removesuffix("\n"), as_json)


def history(
    game: Annotated[int | None, typer.Argument(help="A game's number, to write it out.")] = None,
    sheet: Annotated[
        Sheet | None,
        typer.Option("--as", case_sensitive=False, help="How to write the game. [default: text]"),
    ] = None,
    data_dir: DataDir = None,
    as_json: Json = False,
) -> None:
    """Past games, each player's record and the dice. Example: farkle-pi history 3 --as csv"""
    folder = data_folder(data_dir)
    if game is not None:
        _write_out(game, Archive(folder).load(game), sheet or Sheet.TEXT, as_json)
        return
    if sheet:
        raise typer.BadParameter("it needs a game's number", param_hint="--as")
    listed, records = History(folder).games_and_records()
    games = listed.games
    if as_json:
        emit({"games": to_builtins(games), **to_builtins(records, enc_hook=english)})
    elif games:
        _print_games(games)
        _print_records(records)
    else:
        print(f"No game has been played in {folder} yet.")
    for number in records.damaged:
        complain(f"game {number} is damaged, and is left out")
    missing = games_are_missing(folder)
    if missing:
        complain("some saved games are missing: start play, which brings back all that it can")
    raise typer.Exit(1 if records.damaged or missing else 0)
