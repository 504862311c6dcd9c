"""The camera that is in use, which the owner can change during play."""

from contextlib import AbstractContextManager, nullcontext

from farkle_pi.camera.calibration import CalibrationFile
from farkle_pi.camera.cameras import Capture, ask_permission, open_camera
from farkle_pi.camera.phone_camera import PhoneCamera
from farkle_pi.camera.sources import (
    NONE,
    PHONE,
    PI,
    Source,
    SourceKind,
    kind_of,
    name_of,
    webcams,
)
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.words import _


class CameraSwitch:
    """Opens whichever source is chosen. Make it, and choose, on the main thread.

    Args:
        source: The source to start with.
        is_a_pi: Whether the Pi camera is among the choices.
        calibration: Where the Pi camera keeps its focus and exposure between starts.
    """

    def __init__(
        self, source: Source = PI, is_a_pi: bool = True, calibration: CalibrationFile | None = None
    ) -> None:
        self.phone = PhoneCamera()
        self._first_source = source
        self._is_a_pi = is_a_pi
        self._calibration = calibration
        self._video: AbstractContextManager[Capture] | None = None
        self.choose(source)

    @property
    def name(self) -> str:
        """What the source in use is called among the choices."""
        return self.choices().get(self.source, name_of(self.source))

    @property
    def is_phone(self) -> bool:
        """Whether the pictures come from a phone's camera page."""
        return self.source == PHONE

    @property
    def needs_a_phone(self) -> bool:
        """Whether the pictures should come from a phone, and none is sending."""
        return self.is_phone and not self.phone.is_sending

    @property
    def is_off(self) -> bool:
        """Whether the choice is to have no camera, or to play on although no phone has come."""
        goes_without = self.is_phone and self._play_has_begun and not self.phone.has_ever_sent
        return self.source == NONE or goes_without

    def play_has_begun(self) -> None:
        """Note that dice were entered or photographed. A phone that never came is then no fault."""
        self._play_has_begun = True

    def choices(self) -> dict[Source, str]:
        """The sources to offer, each with its name."""
        offered: dict[Source, str] = {PHONE: name_of(PHONE)}
        if self._is_a_pi:
            offered[PI] = name_of(PI)
        offered.update(webcams().items())
        if self._first_source != PI:
            offered.setdefault(self._first_source, name_of(self._first_source))
        offered.setdefault(NONE, name_of(NONE))
        return offered

    def source_called(self, name: str) -> Source:
        """The source that has this name among the choices.

        Raises:
            InvalidInputError: None has.
        """
        for source, its_name in self.choices().items():
            if its_name == name:
                return source
        raise InvalidInputError(_("There is no camera called {name}", name=name[:40]))

    def choose(self, source: Source) -> None:
        """Use this source from now on. The camera's thread closes the last one."""
        ask_permission(source)
        # A video is opened once, so that aiming or a fault does not start it again.
        self._video = open_camera(source) if kind_of(source) is SourceKind.VIDEO else None
        self._play_has_begun = False
        self.source = source

    def open(self, locked: bool) -> AbstractContextManager[Capture]:
        """Open the chosen source. `cameras.open_camera` explains the argument."""
        if self.is_phone:
            return nullcontext(self.phone.capture)
        return self._video or open_camera(self.source, locked, self._calibration)
