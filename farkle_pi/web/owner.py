"""The routes for whoever sits at the computer itself: choosing a camera, and inviting a phone."""

from io import BytesIO

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from farkle_pi.events import actions
from farkle_pi.web import access
from farkle_pi.web.access import admitted
from farkle_pi.web.commands import decoded
from farkle_pi.web.context import WebContext
from farkle_pi.web.replies import as_json
from farkle_pi.web.sending import tell_table


class _Choice(Struct):
    name: str


class _Invitation(Struct):
    watch_only: bool = False


class OwnerRoutes:
    """A paired phone may ask which camera is in use, but not switch one on, or get a PIN."""

    def __init__(self, context: WebContext) -> None:
        self._context = context
        self._cameras = context.cameras

    def routes(self) -> list[Route]:
        """The routes, for the server to mount."""
        return [
            Route("/api/camera", self._camera, methods=["GET"]),
            Route("/api/camera", self._choose, methods=["POST"]),
            Route("/api/camera/code.svg", self._code),
            Route("/api/invite", self._invite, methods=["POST"]),
        ]

    async def _camera(self, request: Request) -> Response:
        admitted(request, self._context.phones)
        switch = self._cameras.switch
        is_owner = access.same_machine(request)
        can_choose = is_owner and not self._cameras.is_simulated
        return as_json(
            {
                "name": "" if self._cameras.is_simulated else switch.name,
                "fault": self._cameras.fault(),
                "needs_a_phone": switch.needs_a_phone,
                "had_a_phone": switch.phone.has_ever_sent,
                "choices": list(switch.choices().values()) if can_choose else [],
                "link": self._cameras.phone_link() if is_owner else None,
            }
        )

    async def _choose(self, request: Request) -> Response:
        _check_is_owner(request)
        name = decoded(await request.body(), _Choice).name
        await tell_table(self._context, actions.ChooseCamera(name))
        return as_json({})

    async def _code(self, request: Request) -> Response:
        import segno

        _check_is_owner(request)
        link = self._cameras.phone_link()
        if not link:
            raise HTTPException(404, "No phone is needed now")
        picture = BytesIO()
        segno.make_qr(link).save(picture, kind="svg", scale=8, light="white")
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def _invite(self, request: Request) -> Response:
        _check_is_owner(request)
        wanted = decoded(await request.body(), _Invitation)
        pin = self._context.phones.invite(wanted.watch_only)
        return as_json({"address": self._cameras.page_address(), "pin": pin})


def _check_is_owner(request: Request) -> None:
    if not access.same_machine(request):
        raise HTTPException(403, "That can only be done on the computer that runs the game")
