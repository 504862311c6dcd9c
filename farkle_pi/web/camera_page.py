"""The routes of the camera page, which makes a phone the camera."""

from collections.abc import Callable
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from farkle_pi.camera.phone_camera import CameraTakenError, Sender
from farkle_pi.camera.switch import CameraSwitch
from farkle_pi.support.errors import IllegalMoveError, InvalidInputError
from farkle_pi.support.words import _
from farkle_pi.view.sight import Sight
from farkle_pi.web.access import admitted
from farkle_pi.web.handover import HandoverRoutes
from farkle_pi.web.phones import Phones
from farkle_pi.web.rate_limit import RateLimit
from farkle_pi.web.replies import as_json
from farkle_pi.web.tls import TlsServer

PAGE = Path(__file__).with_name("static") / "index.html"
LARGEST_FRAME = 1_000_000  # bytes
MOST_FRAMES_A_SECOND = 30
LONGEST_SENDER_ID = 64
ANGLES = ("0", "90", "180", "270")


def check_is_at_the_table(request: Request, phones: Phones) -> None:
    """Let only a device that plays for the table send pictures or choose the camera.

    Raises:
        HTTPException: It is not paired (401), or only watches, or has a remote seat (403).
    """
    if admitted(request, phones, to_play=True).seat is not None:
        raise HTTPException(403, _("Only a device at the table can do that"))


class CameraPageRoutes:
    """Takes a phone's frames, and answers each with what the box sees.

    Args:
        sight: Gives the latest that the camera's thread has seen.
        has_a_game: Whether there is a score to show. A program that uses the library has none.
    """

    def __init__(
        self,
        phones: Phones,
        switch: CameraSwitch,
        sight: Callable[[], Sight],
        tls: TlsServer,
        has_a_game: bool = True,
    ) -> None:
        self._phones = phones
        self._switch = switch
        self._sight = sight
        self._tls = tls
        self._has_a_game = has_a_game
        self._rate = RateLimit(MOST_FRAMES_A_SECOND, 1, "frames")

    def routes(self) -> list[Route]:
        """The routes, for the server to mount."""
        return [
            *HandoverRoutes(self._phones).routes(),
            Route("/camera", lambda request: FileResponse(PAGE)),
            Route("/api/camera/start", self._start, methods=["POST"]),
            Route("/api/camera/frame", self._frame, methods=["POST"], max_body_size=LARGEST_FRAME),
            Route("/api/camera/hidden", self._hidden, methods=["POST"]),
        ]

    def _check_may_send(self, request: Request) -> None:
        check_is_at_the_table(request, self._phones)
        if not self._switch.is_phone:
            raise IllegalMoveError(_("The game uses another camera. Choose “A phone” under Set up"))

    async def _start(self, request: Request) -> Response:
        self._check_may_send(request)
        return as_json({"tls_port": self._tls.start(request.app), "game": self._has_a_game})

    async def _frame(self, request: Request) -> Response:
        self._check_may_send(request)
        sender = _sender_of(request)
        takes_over = "take" in request.query_params
        try:
            if not takes_over:  # These come before the body is read, so that a refusal is quick.
                self._switch.phone.check_is_free_for(sender.id)
            self._rate.count_one()
            self._switch.phone.receive(sender, await request.body(), takes_over)
        except CameraTakenError as error:
            return as_json({"error": str(error), "taken": True}, 409)
        return as_json(self._sight())

    async def _hidden(self, request: Request) -> Response:
        self._check_may_send(request)
        self._switch.phone.hide(_sender_of(request).id)
        return as_json({})


def _sender_of(request: Request) -> Sender:
    sender_id = request.query_params.get("sender", "")
    angle = request.query_params.get("angle", "0")
    if not 0 < len(sender_id) <= LONGEST_SENDER_ID:
        raise InvalidInputError(f"sender must be text of 1 to {LONGEST_SENDER_ID} characters")
    if angle not in ANGLES:
        raise InvalidInputError(f"angle must be one of {', '.join(ANGLES)}")
    return Sender(sender_id, int(angle))
