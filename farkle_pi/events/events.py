"""Everything that can happen at the table: plain data, each with its time in seconds."""

from typing import Literal, TypeAlias

from msgspec import Struct

from farkle_pi.events.action import Action
from farkle_pi.events.button import Button
from farkle_pi.events.camera_events import CameraEvent
from farkle_pi.support.faults import Device


class Press(Struct, frozen=True):
    """A button was pressed, or held down for most of a second."""

    at: float
    button: Button
    held: bool = False


class Tick(Struct, frozen=True):
    """Time passed, and nothing else happened."""

    at: float


class Fault(Struct, frozen=True):
    """A device failed. If `reason` is None, the device works again."""

    at: float
    device: Device
    reason: str | None


class Command(Struct, frozen=True):
    """A request from a menu, the page, a script or a bot."""

    at: float
    action: Action
    source: Literal["table", "page", "bot"] = "table"
    step: int | None = None  # The table's step when it was made. At any other, it is refused.
    seat: int | None = None  # The remote seat that it comes from, if any.
    about: int | None = None  # The seat that an action for one player means, whatever its name.
    order_id: str | None = None  # It is saved with the step, so that the order is done only once.


Event: TypeAlias = CameraEvent | Press | Tick | Fault | Command
