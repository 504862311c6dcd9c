"""The routes that teach the reader a family's own dice, and that show and forget its lessons."""

import asyncio

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from farkle_pi.camera.photo import opened_photo
from farkle_pi.events.orders import decoded
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.web.access import admitted
from farkle_pi.web.camera_page import check_is_at_the_table
from farkle_pi.web.context import WebContext
from farkle_pi.web.photo import LARGEST_PHOTO
from farkle_pi.web.replies import as_json


class _Forget(Struct):
    names: list[str] | None  # None is all of them.


class LessonRoutes:
    """Only a device that plays for the table may change the lessons."""

    def __init__(self, context: WebContext) -> None:
        self._context = context
        self._book = context.teacher.book
        self._one_at_a_time = asyncio.Lock()  # A photograph takes much memory.

    def routes(self) -> list[Route]:
        """The routes, for the server to mount."""
        return [
            Route("/api/lessons", self._list),
            Route("/api/lessons/forget", self._forget, methods=["POST"]),
            Route(
                "/api/lessons/{face:int}",
                self._teach,
                methods=["POST"],
                max_body_size=LARGEST_PHOTO,
            ),
            Route("/api/lessons/{name}", self._picture),
        ]

    def _list(self, request: Request) -> Response:
        admitted(request, self._context.phones)
        lessons = self._book.by_name().items()
        return as_json({"lessons": [{"name": name, "face": each.face} for name, each in lessons]})

    def _picture(self, request: Request) -> Response:
        admitted(request, self._context.phones)
        lesson = self._book.by_name().get(request.path_params["name"])
        if not lesson:
            raise HTTPException(404, "There is no such lesson")
        return Response(lesson.png, media_type="image/png")

    async def _forget(self, request: Request) -> Response:
        check_is_at_the_table(request, self._context.phones)
        names = decoded(await request.body(), _Forget).names
        await asyncio.to_thread(self._book.forget, self._book.by_name() if names is None else names)
        return as_json({})

    async def _teach(self, request: Request) -> Response:
        check_is_at_the_table(request, self._context.phones)
        face = request.path_params["face"]
        if not 1 <= face <= 6:
            raise InvalidInputError("A face is 1 to 6")

        def teach(file: bytes) -> tuple[int, list[str]]:
            is_a_photo = file.strip() not in (b"", b"{}")
            return self._context.teacher.teach_face(
                face, opened_photo(file) if is_a_photo else None
            )

        async with self._one_at_a_time:
            dice, names = await asyncio.to_thread(teach, await request.body())
        return as_json({"dice": dice, "lessons": names})
