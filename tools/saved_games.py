"""Fills a data folder with finished games."""

import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.store.database import JOURNAL_FILE
from farkle_pi.store.startup import saved_games


def store_copies(folder: Path, game: Game, count: int) -> None:
    """Add so many copies of a game to a data folder."""
    first, *later = list(game.history())[::-1]
    with saved_games(folder) as journal:
        journal.begin(first)
        for each in later:
            journal.commit(each)
    with closing(sqlite3.connect(folder / JOURNAL_FILE)) as db, db:
        original, touched = db.execute("SELECT max(id), max(touched) FROM games").fetchone()
        for copy in range(1, count):
            numbers = {"original": original, "id": original + copy, "touched": touched + copy}
            db.execute(
                """INSERT INTO games (id, start, day, scores, finished, touched)
                   SELECT :id, start, day, scores, finished, :touched FROM games
                   WHERE id = :original""",
                numbers,
            )
            db.execute(
                "INSERT INTO steps (game, step) SELECT :id, step FROM steps WHERE game = :original",
                numbers,
            )


def whole_game(players: list[str], seed: int = 0, rules: Rules | None = None) -> Game:
    """A game between players who bank at 500."""
    rng = Random(seed)
    game = Game.start(players, rules)
    while game.turn:
        keep = game.legal_keeps[0] if game.dice else None
        if keep and game.turn_points + keep.points >= 500:
            game = game.bank(keep)
        else:
            count = game.dice_after(keep) if keep else game.rules.dice
            game = game.throw([rng.randint(1, 6) for _ in range(count)], keep)
    return game
