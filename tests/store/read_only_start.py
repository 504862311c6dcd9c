"""Starts on a read-only card, plays a move, and makes the card writable again.

Run it under `unshare --map-root-user --mount`, with a data folder. It fails unless the move is
then saved, and the folder locked.
"""

import logging
import subprocess
import sys
from pathlib import Path

from farkle_pi.game import moves
from farkle_pi.store.archive import Archive
from farkle_pi.store.startup import game_to_play, saved_games
from farkle_pi.store.status import is_locked
from farkle_pi.support.errors import StorageError


def main(folder: Path) -> None:
    """Run the trial."""
    logging.disable()
    subprocess.run(["mount", "--bind", "-o", "ro", folder, folder], check=True)
    with saved_games(folder) as journal:
        game, trouble = game_to_play(journal, None, None, roll_off=False)
        assert not trouble, trouble
        game = game.play(moves.Adjust(game.position.seats[0].id, 50)) if game.turn else game.undo()
        try:
            journal.commit(game)
        except StorageError:
            subprocess.run(["mount", "-o", "remount,bind,rw", folder], check=True)
        else:
            raise AssertionError("the card was not read-only")
        journal.commit(game)
        assert is_locked(folder)
    archive = Archive(folder)
    assert archive.load(archive.games(1)[0].id) == game


if __name__ == "__main__":
    main(Path(sys.argv[1]))
