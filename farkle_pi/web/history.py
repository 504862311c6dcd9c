"""The routes for past games. They are slow, so they run on worker threads."""

import asyncio
import shutil
from pathlib import Path
from tempfile import mkdtemp
from threading import Lock
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from farkle_pi.events.orders import decoded
from farkle_pi.game.game import Game
from farkle_pi.history.page_sheet import score_sheet, scores_by_turn
from farkle_pi.history.records import History, Wanted
from farkle_pi.history.score_sheets import Sheet, as_a_file
from farkle_pi.recording.export import EXPORT_FILE, exportable, write_export
from farkle_pi.store.archive import Archive
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.words import _
from farkle_pi.web.access import admitted
from farkle_pi.web.context import WebContext
from farkle_pi.web.replies import as_download, as_json, spoken

GAMES_LISTED = 500  # unless a limit is given
LONGEST_SEARCH = 200
PATIENCE = 0.5  # seconds, after which a reply says that the games are still being counted

# The end of each download's name, and its media type.
_FILES = {
    Sheet.TEXT: (".txt", "text/plain"),
    Sheet.CSV: (".csv", "text/csv"),
    Sheet.SCRIPT: ("-script.txt", "text/plain"),
}


class _Search(Wanted, frozen=True):
    player: Annotated[str, Meta(max_length=LONGEST_SEARCH)] = ""
    q: Annotated[str, Meta(max_length=LONGEST_SEARCH)] = ""
    limit: Annotated[int, Meta(ge=1)] = GAMES_LISTED
    records: bool = True


class _Merge(Struct):
    name: str
    into: str | None  # None separates the name again.


def _search_in(request: Request) -> _Search:
    given = {key: value for key, value in request.query_params.items() if value}
    try:
        return msgspec.convert(given | {"language": spoken.get().code}, _Search, strict=False)
    except msgspec.ValidationError as error:
        raise InvalidInputError(f"The search makes no sense: {error}") from error


class HistoryRoutes:
    """The routes that list, chart, review and download saved games."""

    def __init__(self, context: WebContext) -> None:
        self._context = context
        self._archive = Archive(context.folder)
        self._history = History(context.folder, PATIENCE)
        self._reviewing = Lock()  # One review at a time is all that a Pi has memory for.

    def routes(self) -> list[Route]:
        """The routes, for the server to mount."""
        return [
            Route("/api/history", self._list),
            Route("/api/history/merge", self._merge, methods=["POST"]),
            Route("/api/games/{number:int}", self._chart),
            Route("/api/games/{number:int}/review", self._review),
            Route("/api/games/{number:int}/sheet", self._sheet),
            Route("/api/games/{number:int}/{sheet}", self._download),
            Route("/api/export.zip", self._export),
        ]

    def _game(self, request: Request) -> Game:
        admitted(request, self._context.phones)
        return self._archive.load(request.path_params["number"])

    def _list(self, request: Request) -> Response:
        admitted(request, self._context.phones)
        search = _search_in(request)
        if search.records:
            games, records = self._history.games_and_records(search)
            can_export = bool(exportable(self._context.recordings))
            reply = {**asdict(games), **asdict(records), "exportable": can_export}
        else:
            reply = asdict(self._history.games(search))
        response = as_json(reply)
        response.background = BackgroundTask(self._history.save_cache)
        return response

    async def _merge(self, request: Request) -> Response:
        admitted(request, self._context.phones, to_play=True)
        merge = decoded(await request.body(), _Merge)
        if merge.into is None:
            await asyncio.to_thread(self._history.separate, merge.name)
        else:
            await asyncio.to_thread(self._history.merge, merge.name, merge.into)
        return as_json({})

    def _chart(self, request: Request) -> Response:
        return as_json(scores_by_turn(self._game(request)))

    def _sheet(self, request: Request) -> Response:
        admitted(request, self._context.phones)
        number, now = request.path_params["number"], self._context.feed.latest
        # The table has the game in play even if the card has not. With no number yet, it is 0.
        if now and number == (now.snapshot.game_id or 0):
            return as_json(score_sheet(number, now.snapshot.referee.game))
        return as_json(score_sheet(number, self._archive.load(number)))

    def _review(self, request: Request) -> Response:
        from farkle_pi.strategy.advice import Adviser  # NumPy is slow to load.
        from farkle_pi.strategy.review import review

        game = self._game(request)
        with self._reviewing:
            return as_json(review(game, Adviser(self._context.folder)))

    def _download(self, request: Request) -> Response:
        game = self._game(request)
        sheet = request.path_params["sheet"]
        if sheet not in _FILES:
            raise HTTPException(404, f"A game comes as {', '.join(Sheet)}")
        ending, media_type = _FILES[sheet]
        name = f"farkle-game-{request.path_params['number']}{ending}"
        return as_download(as_a_file(Sheet(sheet), game), name, media_type)

    def _export(self, request: Request) -> Response:
        admitted(request, self._context.phones, to_play=True)
        if not exportable(self._context.recordings):
            raise HTTPException(404, _("There are no fixes or recordings yet"))
        scratch = Path(mkdtemp())
        try:
            write_export(self._context.recordings, scratch / EXPORT_FILE)
        except BaseException:
            shutil.rmtree(scratch)
            raise
        tidy = BackgroundTask(shutil.rmtree, scratch)
        return FileResponse(scratch / EXPORT_FILE, filename=EXPORT_FILE, background=tidy)
