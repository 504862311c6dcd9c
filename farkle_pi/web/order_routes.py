"""The routes that change the game."""

import asyncio

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from farkle_pi.events import actions
from farkle_pi.events.events import Command
from farkle_pi.events.orders import Identified, decoded, read_order
from farkle_pi.store.archive import Archive
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _
from farkle_pi.web.access import admitted
from farkle_pi.web.context import WebContext
from farkle_pi.web.phones import Phone
from farkle_pi.web.replies import as_json
from farkle_pi.web.sending import RecentOrders, carried_out


class _Reach(Identified):
    """A place in the simulated tray to pick a die from, or none, to throw."""

    at: tuple[float, float] | None = None
    step: int | None = None


class _Dialog(Identified):
    open: bool = True


class OrderRoutes:
    """The routes for orders, for the demo's tray, and for a dialog that makes the bots wait."""

    def __init__(self, context: WebContext, recent: RecentOrders) -> None:
        self._context = context
        self._recent = recent

    def routes(self) -> list[Route]:
        """The routes, for the server to mount."""
        return [
            Route("/api/order", self._order, methods=["POST"]),
            Route("/api/orders/{id:path}", self._what_became_of),
            Route("/api/dialog", self._dialog, methods=["POST"]),
            Route("/api/tray", self._tray, methods=["GET", "POST"]),
        ]

    async def _order(self, request: Request) -> Response:
        phone = admitted(request, self._context.phones, to_play=True)
        body = await request.body()
        order_id = decoded(body, Identified).id
        return as_json(
            await self._recent.once(order_id, lambda: self._carry_out(body, phone, order_id))
        )

    async def _carry_out(self, body: bytes, phone: Phone, order_id: str | None) -> object:
        context = self._context
        order = read_order(body)
        action = order.action
        seat = context.feed.seat_of(phone)
        if phone.seat is not None and not seat:
            raise IllegalMoveError(_("{seat} has no remote seat now", seat=phone.seat))
        if isinstance(action, actions.Continue) and not context.has_done(order_id or ""):
            saved = await asyncio.to_thread(Archive(context.folder).load, action.game_id)
            if saved.winners:
                raise IllegalMoveError(_("That game is over"))
        seat_id = seat.id if seat else None
        command = Command(
            context.clock(), action, "page", order.step, seat_id, order.about, order_id
        )
        return await carried_out(context, command)

    async def _what_became_of(self, request: Request) -> Response:
        admitted(request, self._context.phones, to_play=True)
        order_id = request.path_params["id"]
        reply = self._recent.replies.get(order_id)
        if not reply and not self._context.has_done(order_id):
            self._recent.retire(order_id)
            return as_json({"outcome": "unknown"})
        if reply and not reply.done():
            return as_json({"outcome": "waiting"})
        if reply and reply.exception():
            return as_json({"outcome": "refused", "error": str(reply.exception())})
        return as_json({"outcome": "done"})

    async def _dialog(self, request: Request) -> Response:
        admitted(request, self._context.phones, to_play=True)
        dialog = decoded(await request.body(), _Dialog)
        if dialog.open:
            self._context.dialogs.keep_open(dialog.id or "")
        else:
            self._context.dialogs.close(dialog.id or "")
        return as_json({})

    async def _tray(self, request: Request) -> Response:
        phone = admitted(request, self._context.phones, to_play=True)
        context, tray = self._context, self._context.tray
        if not tray:
            raise HTTPException(404, _("This box has a real tray"))
        if request.method != "POST":
            return as_json(tray.dice())
        if phone.seat is not None:
            raise IllegalMoveError(_("Only the table can do that"))
        reach = decoded(await request.body(), _Reach)

        async def reach_in() -> object:
            if reach.at:
                tray.pick_up(*reach.at)
            else:
                throw = Command(context.clock(), actions.DemoThrow(), "page", reach.step)
                await carried_out(context, throw)
            return tray.dice()

        return as_json(await self._recent.once(reach.id, reach_in))
