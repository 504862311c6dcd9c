"""The route that takes a photograph as a throw."""

import asyncio

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from farkle_pi.events import actions
from farkle_pi.events.events import Command
from farkle_pi.events.orders import LONGEST_ID
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _
from farkle_pi.web.camera_page import check_is_at_the_table
from farkle_pi.web.context import WebContext
from farkle_pi.web.rate_limit import RateLimit
from farkle_pi.web.replies import as_json
from farkle_pi.web.sending import RecentOrders, carried_out

LARGEST_PHOTO = 25_000_000  # bytes
MOST_PHOTOS, WITHIN_SECONDS = 100, 10
ARRIVES_WITHIN = 30  # seconds


class PhotoRoutes:
    """Reads one photograph at a time, because each takes much memory."""

    def __init__(self, context: WebContext, recent: RecentOrders) -> None:
        self._recent = recent
        self._context = context
        self._rate = RateLimit(MOST_PHOTOS, WITHIN_SECONDS, "photos")
        self._one_at_a_time = asyncio.Lock()

    def routes(self) -> list[Route]:
        """The routes, for the server to mount."""
        return [Route("/api/photo", self._photo, methods=["POST"], max_body_size=LARGEST_PHOTO)]

    async def _photo(self, request: Request) -> Response:
        check_is_at_the_table(request, self._context.phones)
        photo_id = request.query_params.get("id", "")[:LONGEST_ID] or None
        known = self._recent.replies.get(photo_id or "")
        if known:
            return as_json(await asyncio.shield(known))
        if self._one_at_a_time.locked():
            raise HTTPException(429, _("Another photo is being read. Try again in a moment"))
        self._rate.count_one()
        async with self._one_at_a_time:
            photo = await self._read(request)
            reply = {"faces": [die.face for die in photo.dice], "sure": photo.sure}
            command = Command(self._context.clock(), photo, "page", order_id=photo_id)

            async def play() -> object:
                await carried_out(self._context, command)
                return reply

            try:
                return as_json(await self._recent.once(photo_id, play))
            except IllegalMoveError as error:
                return as_json({**reply, "error": str(error)}, 409)

    async def _read(self, request: Request) -> actions.Photo:
        try:
            file = await asyncio.wait_for(request.body(), ARRIVES_WITHIN)
        except TimeoutError:
            raise HTTPException(408, _("The photo took too long to arrive")) from None
        return await asyncio.to_thread(self._context.cameras.read_photo, file)
