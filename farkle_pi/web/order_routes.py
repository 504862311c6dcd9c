"""The routes that change the game. An order with an id is done once, however often it is sent."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from farkle_pi.events import actions
from farkle_pi.events.action import Action
from farkle_pi.events.events import Command
from farkle_pi.store.archive import Archive
from farkle_pi.support.errors import FarkleError, IllegalMoveError
from farkle_pi.support.names import tidy_name
from farkle_pi.table import loop
from farkle_pi.web.access import admitted
from farkle_pi.web.commands import Identified, decoded, read_order
from farkle_pi.web.context import WebContext
from farkle_pi.web.phones import Phone
from farkle_pi.web.replies import as_json

TABLE_ANSWERS_IN = 10  # seconds
IDS_REMEMBERED = 1000


class _Reach(Struct):
    """A place in the simulated tray to pick a die from, or none, to throw."""

    at: tuple[float, float] | None = None


class _Dialog(Identified):
    open: bool = True


async def _outcome(context: WebContext, command: Command) -> int:
    """Wait, however long it takes, until the table has carried out a command. Return its step."""
    outcome = Future[int]()
    outcome.set_running_or_notify_cancel()  # The table can then reply even if we have given up.

    def reply(refusal: FarkleError | None) -> None:
        if refusal:
            outcome.set_exception(refusal)
        else:
            outcome.set_result(context.feed.step)

    context.send(loop.Request(command, reply))
    return await asyncio.wrap_future(outcome)


async def _in_time(work: Awaitable[object]) -> object:
    try:
        return await asyncio.wait_for(work, TABLE_ANSWERS_IN)
    except TimeoutError:
        raise HTTPException(503, "The table does not answer") from None


async def tell_table(
    context: WebContext, action: Action, step: int | None = None, seat: int | None = None
) -> None:
    """Send the table a command from the page, and wait until it is done.

    Raises:
        FarkleError: The table refused it.
        HTTPException: 503, if the table does not answer.
    """
    await _in_time(_outcome(context, Command(context.clock(), action, "page", step, seat)))


class RecentOrders:
    """Remembers the reply to each recent order that had an id."""

    def __init__(self) -> None:
        self._replies: dict[str, asyncio.Future[object]] = {}

    async def once(self, order_id: str | None, do: Callable[[], Awaitable[object]]) -> object:
        """Call `do`, unless this id has been seen. A repeat gets the same reply or error."""
        if not order_id:
            return await _in_time(do())
        if order_id not in self._replies:
            self._replies[order_id] = asyncio.ensure_future(do())
        reply = self._replies[order_id]
        if len(self._replies) > IDS_REMEMBERED:
            del self._replies[next(iter(self._replies))]
        return await _in_time(asyncio.shield(reply))


class OrderRoutes:
    """The routes for orders, for the demo's tray, and for a dialog that makes the bots wait."""

    def __init__(self, context: WebContext) -> None:
        self._context = context
        self._recent = RecentOrders()

    def routes(self) -> list[Route]:
        """The routes, for the server to mount."""
        return [
            Route("/api/order", self._order, methods=["POST"]),
            Route("/api/dialog", self._dialog, methods=["POST"]),
            Route("/api/tray", self._tray, methods=["GET", "POST"]),
        ]

    async def _order(self, request: Request) -> Response:
        phone = admitted(request, self._context.phones, to_play=True)
        body = await request.body()
        order_id = decoded(body, Identified).id
        return as_json(await self._recent.once(order_id, lambda: self._carry_out(body, phone)))

    async def _carry_out(self, body: bytes, phone: Phone) -> dict[str, int]:
        context = self._context
        order = read_order(body)
        action = order.action
        seat = context.feed.remote_seat(phone.seat)
        if phone.seat is not None and not seat:
            raise IllegalMoveError(f"{phone.seat} has no remote seat now")
        if isinstance(action, actions.Continue):
            saved = await asyncio.to_thread(Archive(context.folder).load, action.game_id)
            if saved.winners:
                raise IllegalMoveError("That game is over")
        command = Command(context.clock(), action, "page", order.step, seat.id if seat else None)
        step = await _outcome(context, command)
        if isinstance(action, actions.NewGame):
            names = {each.was: tidy_name(each.name) for each in action.players or () if each.was}
            context.phones.follow_renames(names)
        return {"step": step}

    async def _dialog(self, request: Request) -> Response:
        admitted(request, self._context.phones, to_play=True)
        dialog = decoded(await request.body(), _Dialog)
        if dialog.open:
            self._context.dialogs.keep_open(dialog.id or "")
        else:
            self._context.dialogs.close(dialog.id or "")
        return as_json({})

    async def _tray(self, request: Request) -> Response:
        admitted(request, self._context.phones, to_play=True)
        tray = self._context.tray
        if not tray:
            raise HTTPException(404, "This box has a real tray")
        if request.method != "POST":
            return as_json(tray.dice())
        body = await request.body()

        async def reach_in() -> object:
            place = decoded(body, _Reach).at
            if place:
                tray.pick_up(*place)
            else:
                tray.throw()
            return tray.dice()

        return as_json(await self._recent.once(decoded(body, Identified).id, reach_in))
