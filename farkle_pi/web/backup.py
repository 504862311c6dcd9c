"""The routes that download a backup of everything, and restore one.

A backup holds no password, pairing or key, since it ends up in a phone's downloads and beyond.
"""

import asyncio
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO, Annotated

from msgspec import Meta, Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from farkle_pi.history.spellings import SPELLINGS_FILE, Spellings
from farkle_pi.recording import backup_pictures
from farkle_pi.store import dates
from farkle_pi.store.backup_zip import container, games, lessons, preferences
from farkle_pi.store.database import our_errors
from farkle_pi.support.words import _
from farkle_pi.web.access import admitted
from farkle_pi.web.context import WebContext
from farkle_pi.web.replies import as_json

KEPT_FREE = 50_000_000  # bytes of the card, so that play can go on
LONGEST_PAUSE = 30  # seconds, while a backup arrives

_Name = Annotated[str, Meta(max_length=200)]


class Restored(Struct):
    """What a restore has added, and what it could not."""

    games: int
    unreadable_games: int
    rules: list[str]
    settings: list[str]
    to_set_again: list[str]  # settings that no backup holds
    lessons: int
    pictures: int
    pictures_left_out: int


class BackupRoutes:
    """Serves the devices that play for the table."""

    def __init__(self, context: WebContext) -> None:
        self._context = context
        self._is_restoring = False

    def routes(self) -> list[Route]:
        """The routes, for the server to mount."""
        # The restore keeps its own limit, so that it can say what is wrong.
        return [
            Route("/api/backup.zip", self._download),
            Route("/api/restore", self._restore, methods=["POST"], max_body_size=2**62),
        ]

    def _admit(self, request: Request) -> None:
        if admitted(request, self._context.phones, to_play=True).seat is not None:
            raise HTTPException(403, _("A remote seat cannot make or restore a backup"))

    def _download(self, request: Request) -> Response:
        self._admit(request)
        context, folder = self._context, self._context.folder
        pieces = container.zipped(
            preferences.files(folder, context.settings_store),
            [container.record(SPELLINGS_FILE, Spellings(folder).merged())],
            games.files(folder),
            lessons.files(folder),
            backup_pictures.files(context.recordings),
        )
        name = f"farkle-pi-backup-{dates.now().date()}.zip"
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return StreamingResponse(pieces, headers=headers, media_type="application/zip")

    async def _restore(self, request: Request) -> Response:
        self._admit(request)
        # It goes to the card, since /tmp may be in memory.
        folder = self._context.folder
        with self._alone(), our_errors(folder), TemporaryFile(dir=folder) as file:
            await self._receive(request, file)
            return as_json(await asyncio.to_thread(self._add_from, file))

    @contextmanager
    def _alone(self) -> Iterator[None]:
        if self._is_restoring:
            raise HTTPException(429, _("Another backup is being restored. Try again later"))
        self._is_restoring = True
        try:
            yield
        finally:
            self._is_restoring = False

    def _room(self) -> int:
        return shutil.disk_usage(self._context.folder).free - KEPT_FREE

    async def _receive(self, request: Request, file: IO[bytes]) -> None:
        room = self._room()
        container.check_size(int(request.headers.get("content-length", 0)), room)
        pieces = request.stream()
        try:
            while piece := await asyncio.wait_for(anext(pieces, b""), LONGEST_PAUSE):
                container.check_size(file.tell() + len(piece), room)
                await asyncio.to_thread(file.write, piece)
        except TimeoutError:
            raise HTTPException(408, _("The backup stopped arriving. Send it again")) from None

    def _add_from(self, file: IO[bytes]) -> Restored:
        from farkle_pi.vision.tops import SIDE  # It loads OpenCV.

        context, folder, store = self._context, self._context.folder, self._context.settings_store
        with container.open_zip(file, self._room()) as backup:
            # All that can refuse the backup comes before the first change.
            preferred = preferences.Preferences(backup)
            spellings = backup.record(SPELLINGS_FILE, dict[_Name, _Name])
            of_games = games.restore(folder, backup)
            Spellings(folder).add_all(spellings)
            rules = preferred.restore_rules(folder, store)
            settings = preferred.restore_settings(store)
            taught = lessons.restore(folder, backup, SIDE)
            most_bytes = store.current.pictures_mb * 10**6
            of_pictures = backup_pictures.restore(context.recordings, backup, most_bytes)
        return Restored(
            games=of_games["added"],
            unreadable_games=of_games["unreadable"],
            rules=rules,
            settings=settings,
            to_set_again=preferred.to_set_again(store),
            lessons=taught,
            pictures=of_pictures["added"],
            pictures_left_out=of_pictures["left_out"],
        )
