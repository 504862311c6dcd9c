"""A program that reads every saved game into the history's cache. Its argument is the folder."""

import sys
from contextlib import suppress
from pathlib import Path

from farkle_pi.history.digests import Digests
from farkle_pi.store.archive import Archive

SAVE_EVERY = 500  # games, so that little is lost if the box is switched off meanwhile


def fill_cache(folder: Path) -> None:
    """Read the games that the cache lacks, and save it.

    Raises:
        StorageError: The saved games cannot be read at all.
    """
    digests = Digests(folder)
    for count, summary in enumerate(Archive(folder).games(), 1):
        digests.of(summary)
        if count % SAVE_EVERY == 0:
            digests.save()
    digests.save()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):  # Ctrl-C, meant for play, reaches this process too.
        fill_cache(Path(sys.argv[1]))
