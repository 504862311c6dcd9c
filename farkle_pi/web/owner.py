"""The routes that choose a camera, and that invite a phone."""

from io import BytesIO

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from farkle_pi.camera.sources import NONE, PHONE, name_of
from farkle_pi.events import actions
from farkle_pi.events.orders import decoded
from farkle_pi.support.words import _, english
from farkle_pi.web import access
from farkle_pi.web.access import admitted
from farkle_pi.web.address import other_links
from farkle_pi.web.camera_page import check_is_at_the_table
from farkle_pi.web.context import WebContext
from farkle_pi.web.replies import as_json, spoken
from farkle_pi.web.sending import tell_table


class _Choice(Struct):
    name: str


class _Invitation(Struct):
    watch_only: bool = False


class OwnerRoutes:
    """A phone that plays for the table may choose the camera. Only the computer gets a PIN."""

    def __init__(self, context: WebContext) -> None:
        self._context = context
        self._cameras = context.cameras
        self._invited: str | None = None  # The link of the last invitation.

    def routes(self) -> list[Route]:
        """The routes, for the server to mount."""
        return [
            Route("/api/camera", self._camera, methods=["GET"]),
            Route("/api/camera", self._choose, methods=["POST"]),
            Route("/api/camera/code.svg", self._code),
            Route("/api/invite", self._invite, methods=["POST"]),
        ]

    async def _camera(self, request: Request) -> Response:
        phone = admitted(request, self._context.phones)
        switch = self._cameras.switch
        is_at_the_table = not phone.watch_only and phone.seat is None
        can_choose = is_at_the_table and not self._cameras.is_simulated
        links = self._links(request) if access.same_machine(request) else []
        return as_json(
            {
                "name": "" if self._cameras.is_simulated else switch.name,
                "fault": self._cameras.fault(),
                "needs_a_phone": switch.needs_a_phone,
                "had_a_phone": switch.phone.has_ever_sent,
                "choices": list(switch.choices().values()) if can_choose else [],
                "link": links[0] if links else None,
                "other_links": links[1:],
                "is_phone": switch.is_phone,
                "is_owner": access.same_machine(request),
                "names": {"phone": name_of(PHONE), "none": name_of(NONE)},
            }
        )

    def _links(self, request: Request) -> list[str]:
        """What pairs a phone as the camera, at each of the computer's addresses.

        While a phone films, they are given only on request.
        """
        link = self._cameras.phone_link()
        if "invited" in request.query_params:
            link = self._invited
        elif "another" in request.query_params and self._cameras.switch.is_phone:
            link = f"{self._cameras.page_address()}camera#{self._context.phones.invite_a_camera()}"
        return [link, *other_links(link, str(request.url))] if link else []

    async def _choose(self, request: Request) -> Response:
        check_is_at_the_table(request, self._context.phones)
        asked = decoded(await request.body(), _Choice).name
        names = {spoken.get().say(name): name for name in self._cameras.switch.choices().values()}
        await tell_table(self._context, actions.ChooseCamera(english(names.get(asked, asked))))
        return as_json({})

    async def _code(self, request: Request) -> Response:
        import segno

        _check_is_owner(request)
        links = {str(number): link for number, link in enumerate(self._links(request))}
        link = links.get(request.query_params.get("link", "0"))
        if not link:
            raise HTTPException(404, _("No phone is needed now"))
        picture = BytesIO()
        segno.make_qr(link).save(picture, kind="svg", scale=8, light="white")
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def _invite(self, request: Request) -> Response:
        _check_is_owner(request)
        wanted = decoded(await request.body(), _Invitation)
        pin = self._context.phones.invite(wanted.watch_only)
        self._invited = f"{self._cameras.page_address()}#{pin}"
        return as_json({"address": self._cameras.page_address(), "pin": pin})


def _check_is_owner(request: Request) -> None:
    if not access.same_machine(request):
        raise HTTPException(403, _("That can only be done on the computer that runs the game"))
