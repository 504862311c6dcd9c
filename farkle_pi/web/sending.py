"""Sends the table a page's commands. One that has an id is done once, however often it is sent."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future

from starlette.exceptions import HTTPException

from farkle_pi.events.action import Action
from farkle_pi.events.events import Command
from farkle_pi.events.handled import Handled
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.faults import FaultCode
from farkle_pi.support.words import _
from farkle_pi.table import loop
from farkle_pi.web.context import WebContext

TABLE_ANSWERS_IN = 10  # seconds
IDS_REMEMBERED = 1000


async def carried_out(context: WebContext, command: Command) -> dict[str, object]:
    """Wait, however long it takes, until the table has carried out a command. Gives the reply.

    Raises:
        FarkleError: The table refused it.
    """
    outcome = Future[dict[str, object]]()
    outcome.set_running_or_notify_cancel()  # The table can then reply even if we have given up.

    def reply(handled: Handled) -> None:
        if handled.refusal:
            outcome.set_exception(handled.refusal)
            return
        failed = any(each.fault_code is FaultCode.NOT_SAVED for each in handled.announcements)
        outcome.set_result({"step": context.feed.step, "saved": not failed and not context.tray})

    context.send(loop.Request(command, reply))
    return await asyncio.wrap_future(outcome)


async def _in_time(work: Awaitable[object]) -> object:
    try:
        return await asyncio.wait_for(work, TABLE_ANSWERS_IN)
    except TimeoutError:
        raise HTTPException(503, _("The table does not answer")) from None


async def tell_table(context: WebContext, action: Action) -> None:
    """Send the table an action from the page, and wait until it is done.

    Raises:
        FarkleError: The table refused it.
        HTTPException: 503, if the table does not answer.
    """
    await _in_time(carried_out(context, Command(context.clock(), action, "page")))


class RecentOrders:
    """Remembers the reply to each recent order that had an id. The journal has the older ids."""

    def __init__(self) -> None:
        self.replies: dict[str, asyncio.Future[object]] = {}

    async def once(self, order_id: str | None, do: Callable[[], Awaitable[object]]) -> object:
        """Call `do`, unless this id has been seen. A repeat gets the same reply or error."""
        if not order_id:
            return await _in_time(do())
        if order_id not in self.replies:
            self._remember(order_id, asyncio.ensure_future(do()))
        return await _in_time(asyncio.shield(self.replies[order_id]))

    def retire(self, order_id: str) -> None:
        """Refuse this order if it still arrives, since its sender has been told it did not."""
        refusal = asyncio.Future[object]()
        refusal.set_exception(IllegalMoveError(_("That did not reach the box. Try again")))
        refusal.exception()  # It need not be asked for again.
        self._remember(order_id, refusal)

    def _remember(self, order_id: str, reply: asyncio.Future[object]) -> None:
        self.replies[order_id] = reply
        if len(self.replies) > IDS_REMEMBERED:
            del self.replies[next(iter(self.replies))]
