"""All that the page may reach of the cameras."""

from collections.abc import Callable
from dataclasses import dataclass

from farkle_pi.camera.switch import CameraSwitch
from farkle_pi.events import actions
from farkle_pi.view.sight import Sight


@dataclass(frozen=True)
class CameraContext:
    """Each part is safe to use from the server's threads."""

    switch: CameraSwitch
    is_simulated: bool  # The switch then has no say.
    fault: Callable[[], str]  # Why the camera gives no pictures, or "".
    sight: Callable[[], Sight]
    read_photo: Callable[[bytes], actions.Photo]
    page_address: Callable[[], str]
    phone_link: Callable[[], str | None]  # As `Page.phone_link`.
