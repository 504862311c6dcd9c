"""What each saved game adds to the records. It is cached, because replaying games is slow."""

import logging
from pathlib import Path
from threading import Lock

import msgspec
from msgspec import Struct

from farkle_pi.game.game import Game
from farkle_pi.history.fairness import real_faces
from farkle_pi.history.turns import names_in, turns_of
from farkle_pi.store.archive import Archive, Summary
from farkle_pi.store.folders import writing
from farkle_pi.support.errors import DamageError, StorageError

CACHE_FILE = "history-cache.json"
CACHE_VERSION = 1  # Raise it when a digest comes to be counted differently.
WORTH_SAVING = 10  # games read since the cache was last saved

log = logging.getLogger(__name__)


class Tally(Struct, array_like=True, gc=False):
    """One player's counts, in one game or in many."""

    games: int = 0  # played to the end
    wins: int = 0
    turns: int = 0
    farkles: int = 0
    points: int = 0
    best_turn: int = 0

    def add(self, other: "Tally") -> None:
        """Count another tally into this one."""
        self.games += other.games
        self.wins += other.wins
        self.turns += other.turns
        self.farkles += other.farkles
        self.points += other.points
        self.best_turn = max(self.best_turn, other.best_turn)


class Digest(Struct, frozen=True, array_like=True, gc=False):
    """All that the history needs of one game."""

    touched: int  # This and the scores tell whether the game has changed since.
    scores: dict[str, int]
    rules: str
    winners: list[str]
    tallies: dict[str, Tally]
    faces: list[int]  # How often each of 1 to 6 was thrown.

    def is_of(self, summary: Summary) -> bool:
        """Whether it was made from the game as it is saved now."""
        return self.touched == summary.touched and self.scores == summary.scores


class _CacheFile(Struct):
    version: int
    digests: dict[int, Digest]


def _digest_of(summary: Summary, game: Game) -> Digest:
    names = names_in(game)
    tallies = {name: Tally() for name in names.values()}
    for turn in turns_of(game):
        if turn.was_played:
            farkled = turn.ending == "farkle"
            points = min(turn.points, 0) if farkled else turn.points  # A farkle's gift is no feat.
            tally = Tally(turns=1, farkles=int(farkled), points=points, best_turn=points)
            tallies[names[turn.seat]].add(tally)
    if game.winners:
        for name in game.scores:
            tallies[name].add(Tally(games=1, wins=int(name in game.winners)))
    faces = real_faces(game)
    counts = [faces[face] for face in range(1, 7)]
    return Digest(summary.touched, summary.scores, game.rules.name, game.winners, tallies, counts)


class Digests:
    """Reads each game once, unless it has changed. Any thread may use it."""

    def __init__(self, folder: Path) -> None:
        self._archive = Archive(folder)
        self._path = folder / CACHE_FILE
        self._known: dict[int, Digest] = {}
        self._loaded_at = 0  # The file's time of change, when it was last loaded.
        self._unsaved = 0
        self._saving = Lock()
        self.reload()

    def reload(self) -> None:
        """Take in the games that another process has added to the cache."""
        try:
            changed_at = self._path.stat().st_mtime_ns
            if changed_at == self._loaded_at:
                return
            self._loaded_at = changed_at
            cache = msgspec.json.decode(self._path.read_bytes(), type=_CacheFile)
        except FileNotFoundError:
            return
        except (OSError, ValueError):
            log.warning("%s cannot be read, so it is made again", self._path, exc_info=True)
            return
        if cache.version == CACHE_VERSION:
            self._known.update(cache.digests | self._known)

    def has(self, summary: Summary) -> bool:
        """Whether the game has been read, and has not changed since."""
        digest = self._known.get(summary.id)
        return digest is not None and digest.is_of(summary)

    def of(self, summary: Summary) -> Digest | None:
        """The game's digest, or None if the game is damaged.

        Raises:
            StorageError: The saved games cannot be read at all.
        """
        if self.has(summary):
            return self._known[summary.id]
        try:
            digest = _digest_of(summary, self._archive.load(summary.id))
        except DamageError:
            log.info("Game %d is left out of the history", summary.id, exc_info=True)
            return None
        self._known[summary.id] = digest
        self._unsaved += 1
        return digest

    def save(self) -> None:
        """Write the cache, if enough has been read to be worth the wear on the card."""
        with self._saving:
            if self._unsaved < WORTH_SAVING:
                return
            self._unsaved = 0
            self.reload()
            content = msgspec.json.encode(_CacheFile(CACHE_VERSION, self._known.copy()))
            try:
                with writing(self._path) as draft:
                    draft.write_bytes(content)
            except StorageError:
                log.warning("The history's cache cannot be saved", exc_info=True)
