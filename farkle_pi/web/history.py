"""The routes for past games. They are slow, so Starlette runs them on worker threads."""

import shutil
from pathlib import Path
from tempfile import mkdtemp
from threading import Lock

from msgspec.structs import asdict
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from farkle_pi.game.game import Game
from farkle_pi.history.records import History
from farkle_pi.history.score_sheets import Sheet, written_as
from farkle_pi.history.turns import names_in, turns_of
from farkle_pi.recording.export import EXPORT_FILE, exportable, write_export
from farkle_pi.store.archive import Archive
from farkle_pi.web.access import admitted
from farkle_pi.web.context import WebContext
from farkle_pi.web.replies import as_download, as_json

# A spreadsheet needs the byte-order mark to know UTF-8.
_FILES = {
    Sheet.TEXT: (".txt", "text/plain", "utf-8"),
    Sheet.CSV: (".csv", "text/csv", "utf-8-sig"),
    Sheet.SCRIPT: ("-script.txt", "text/plain", "utf-8"),
}


class HistoryRoutes:
    """The routes that list, chart, review and download saved games."""

    def __init__(self, context: WebContext) -> None:
        self._context, self._archive = context, Archive(context.folder)
        self._history, self._one_at_a_time = History(self._archive), Lock()

    def routes(self) -> list[Route]:
        return [
            Route("/api/history", self._book),
            Route("/api/games/{number:int}", self._chart),
            Route("/api/games/{number:int}/review", self._review),
            Route("/api/games/{number:int}/{sheet}", self._sheet),
            Route("/api/export.zip", self._export),
        ]

    def _game(self, request: Request) -> Game:
        admitted(request, self._context.phones)
        return self._archive.load(request.path_params["number"])

    def _book(self, request: Request) -> Response:
        admitted(request, self._context.phones)
        with self._one_at_a_time:
            book = self._history.book()
        return as_json({**asdict(book), "exportable": bool(exportable(self._context.recordings))})

    def _chart(self, request: Request) -> Response:
        game = self._game(request)
        turns = turns_of(game)
        return as_json(
            [
                {"name": name, "scores": [0, *(turn.scores.get(seat) for turn in turns)]}
                for seat, name in names_in(game).items()
            ]
        )

    def _review(self, request: Request) -> Response:
        from farkle_pi.strategy.advice import Adviser
        from farkle_pi.strategy.review import review

        game = self._game(request)
        with self._one_at_a_time:
            return as_json(review(game, Adviser(self._context.folder)))

    def _sheet(self, request: Request) -> Response:
        game, sheet = self._game(request), request.path_params["sheet"]
        if sheet not in _FILES:
            raise HTTPException(404, f"A game comes as {', '.join(Sheet)}")
        ending, kind, encoding = _FILES[sheet]
        name = f"farkle-game-{request.path_params['number']}{ending}"
        return as_download(written_as(sheet, game).encode(encoding), name, kind)

    def _export(self, request: Request) -> Response:
        admitted(request, self._context.phones, to_play=True)
        scratch = Path(mkdtemp())
        try:
            write_export(self._context.recordings, scratch / EXPORT_FILE)
        except BaseException:
            shutil.rmtree(scratch)
            raise
        tidy = BackgroundTask(shutil.rmtree, scratch)
        return FileResponse(scratch / EXPORT_FILE, filename=EXPORT_FILE, background=tidy)
