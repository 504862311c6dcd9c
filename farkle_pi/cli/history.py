"""farkle-pi history"""

from typing import Annotated

import typer
from msgspec import to_builtins

from farkle_pi.cli.options import DataDir, Json
from farkle_pi.cli.output import complain, emit, report
from farkle_pi.history.records import Book, History
from farkle_pi.history.score_sheets import Sheet, written_as
from farkle_pi.store.archive import Archive
from farkle_pi.store.folders import data_folder

GAMES_PRINTED = 20


def _print_book(book: Book) -> None:
    print("Game  Day         Scores")
    for game in book.games[:GAMES_PRINTED]:
        scores = ", ".join(f"{name} {score}" for name, score in game.scores.items())
        result = f"{' and '.join(game.winners)} won" if game.winners else "unfinished"
        print(f"{game.id:>4}  {game.day}  {scores} ({game.rules}; {result})")
    if more := len(book.games[GAMES_PRINTED:]):
        print(f"      and {more} more, which --json lists")
    width = max(len(name) for name in ["Player", *(record.name for record in book.players)])
    print(f"\n{'Player':<{width}}  Games  Wins  Turns  Farkles  Average  Best turn")
    for r in book.players:
        print(
            f"{r.name:<{width}}{r.games:>7}{r.wins:>6}{r.turns:>7}{r.farkles:>9}{r.average:>9.0f}{r.best_turn:>11}"
        )
    print(
        "\nFaces:", ", ".join(f"{face}s {count}" for face, count in enumerate(book.dice.counts, 1))
    )
    print(book.dice.verdict)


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
    archive = Archive(folder := data_folder(data_dir))
    if game is not None:
        text = written_as(sheet or Sheet.TEXT, archive.load(game))
        report({"id": game, sheet or Sheet.TEXT: text}, text.removesuffix("\n"), as_json)
        return
    if sheet:
        raise typer.BadParameter("it needs a game's number", param_hint="--as")
    book = History(archive).book()
    if as_json:
        emit(to_builtins(book))
    elif book.games:
        _print_book(book)
    else:
        print(f"No game has been played in {folder} yet.")
    for number in book.damaged:
        complain(f"game {number} is damaged, and is left out")
    raise typer.Exit(bool(book.damaged))
