"""Keeps track of which devices are down, and words their faults."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from farkle_pi.events.announcement import Announcement
from farkle_pi.events.events import Fault
from farkle_pi.game.game import Game
from farkle_pi.support.errors import StorageError
from farkle_pi.support.faults import Device, FaultCode
from farkle_pi.support.words import _

log = logging.getLogger(__name__)


class DeviceFaults:
    """The devices that are down now, each with its reason."""

    def __init__(self) -> None:
        self.reasons: dict[Device, str] = {}  # It is replaced whole, since other threads read it.
        self.has_seen_the_table = False
        self._camera_had_worked = False  # before its fault

    @property
    def cannot_see_dice(self) -> bool:
        """Whether throws must be entered by hand."""
        return any(device.is_needed_to_see_dice for device in self.reasons)

    @property
    def why_blind(self) -> str:
        """The fault that keeps the box from seeing the dice, or ""."""
        faults = self.reasons.items()
        return next((why for device, why in faults if device.is_needed_to_see_dice), "")

    def update(self, fault: Fault) -> list[Announcement]:
        """Note a failure or a recovery, and announce it unless it is known already."""
        device, reason = fault.device, fault.reason
        if self.reasons.get(device) == reason:
            return []
        if reason:
            self._camera_had_worked = self.has_seen_the_table
            self.reasons = {**self.reasons, device: reason}
            return [Announcement.fault(device.fault_code, reason)]
        self.reasons = {other: why for other, why in self.reasons.items() if other != device}
        if device is Device.BUTTONS:
            return [Announcement.note(_("The buttons are back"))]
        if device is Device.CAMERA and not self._camera_had_worked:
            return [Announcement.note(_("The camera is on"))]
        if device.is_needed_to_see_dice:
            back = _("The camera is back") if device is Device.CAMERA else _("The reader is back")
            return [Announcement.note(back)]
        return [Announcement.note(_("The {device} is back", device=device.label))]

    def reminder(self, game: Game) -> str:
        """A note to show for as long as a fault changes how people must play, or ""."""
        for device in self.reasons:
            if device.is_needed_to_see_dice and game.mover_throws_real_dice:
                return (
                    _("No camera: press ROLL")
                    if device is Device.CAMERA
                    else _("No reader: press ROLL")
                )
        for device in self.reasons:
            if device.is_one_button:
                return _("{device} is stuck", device=device.label)
        return ""


@contextmanager
def announcing_storage_errors(announcements: list[Announcement]) -> Iterator[None]:
    """Let play go on if saving fails in this block. The fault is put first in `announcements`."""
    try:
        yield
    except StorageError as error:
        log.warning("Saving failed, and play goes on", exc_info=True)
        announcements.insert(0, Announcement.fault(FaultCode.NOT_SAVED, str(error)))
