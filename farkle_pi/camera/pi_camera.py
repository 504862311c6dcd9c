"""The Pi's own camera, through picamera2, with its exposure and focus locked."""

import errno
import logging
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from farkle_pi.camera.calibration import Calibration, CalibrationFile
from farkle_pi.camera.coarse_view import Window
from farkle_pi.camera.exposure import FLICKER, Controls, ExposureLock, State
from farkle_pi.support.errors import DeviceError
from farkle_pi.support.words import _
from farkle_pi.vision.net_io import Array

FRAME_WIDTH = 1536
CAPTURE_WAIT = 2.0  # seconds; picamera2 would otherwise wait for ever on a loose cable
FOCUS_WAIT = 8.0  # With little texture libcamera scans, which takes up to 4.3 s when set to fast.
LENS_FRAMES = 6  # A lens that is sent back arrives within this many frames.
MOST_FOCUS_WINDOWS = 10  # libcamera ignores any more.
# In stops. The reader minds dark dice far less than dice that are burnt out to white.
METER_DARKER = -1.0
NO_FRAMES = _("The Pi camera sends no frames. Check its ribbon cable")

# Values of libcamera's controls
AF_MODE_MANUAL = 0
AF_MODE_CONTINUOUS = 2
AF_SPEED_FAST = 1
AF_METERING_WINDOWS = 1
AE_FLICKER_MANUAL = 1

log = logging.getLogger(__name__)


def _cause(error: BaseException) -> str:
    """The true reason, in words. picamera2 wraps it in vaguer errors."""
    # Older releases raise those without `from`, so the context is followed too.
    while inner := error.__cause__ or error.__context__:
        error = inner
    if isinstance(error, PermissionError):
        return f"no permission for {error.filename or 'it'}. Join the video group"
    if getattr(error, "errno", None) == errno.ENOMEM or "allocate" in str(error):
        return "there is no memory for its frames"
    if "busy" in str(error).lower():
        return _("another program has it ({error})", error=str(error))
    return str(error) or type(error).__name__


def _open() -> Any:
    try:
        from picamera2 import Picamera2
        from picamera2.allocators import DmaAllocator
    except ImportError as error:
        raise DeviceError(
            _(
                "picamera2 cannot be loaded ({error}). Try --camera 0, or --camera phone",
                error=str(error),
            )
        ) from error
    except ValueError as error:
        raise DeviceError(
            _("picamera2 does not match the installed numpy ({error})", error=str(error))
        ) from error
    if not Picamera2.global_camera_info():
        raise DeviceError(_("No Pi camera was found. Check its ribbon cable"))
    # Made in two steps, so as to close the pipe that a failed start leaves. Tries go on for days.
    camera = None
    try:
        allocator = DmaAllocator()  # If Picamera2 failed to make it, it would keep the camera.
        camera = Picamera2.__new__(Picamera2)
        camera.__init__(allocator=allocator)
    except (RuntimeError, IndexError, OSError) as error:
        if camera is not None and not getattr(camera, "is_open", True):
            os.close(camera.notifyme_w)
        raise DeviceError(_("The Pi camera will not open: {cause}", cause=_cause(error))) from error
    return camera


def _supported(camera: Any, controls: Controls) -> Controls:
    known = camera.camera_controls
    return {name: value for name, value in controls.items() if name in known}


def _configuration(camera: Any, rate: int, lens_position: float | None) -> Any:
    """The whole view, with the lens at this position, or focusing all the time if that is None."""
    controls: Controls = {
        "ExposureValue": METER_DARKER,
        "AeFlickerMode": AE_FLICKER_MANUAL,
        "AeFlickerPeriod": FLICKER,
        "AfSpeed": AF_SPEED_FAST,
        "AfMode": AF_MODE_CONTINUOUS,
    }
    if lens_position is not None:
        controls |= {"AfMode": AF_MODE_MANUAL, "LensPosition": lens_position}
    # Left to choose, picamera2 picks a sensor mode that crops off up to 61% of the view.
    across, down = (side // 2 for side in camera.sensor_resolution)
    width = min(FRAME_WIDTH, across // 128 * 128)
    height = round(width * down / across / 2) * 2
    return camera.create_video_configuration(
        main={"size": (width, height), "format": "RGB888"},  # The bytes are in BGR order.
        sensor={"output_size": (across, down), "bit_depth": 10},
        controls={"FrameRate": rate, **_supported(camera, controls)},
        buffer_count=3,
    )


def _take(camera: Any) -> tuple[Array, Controls]:
    try:
        (frame,), metadata = camera.capture_arrays(["main"], wait=CAPTURE_WAIT)
    except TimeoutError as error:
        raise DeviceError(NO_FRAMES) from error
    return frame, metadata


class _LockedCamera:
    """Takes frames, and sets the exposure and the focus as an `ExposureLock` decides."""

    def __init__(
        self,
        camera: Any,
        clock: Callable[[], float],
        calibration: Calibration,
        file: CalibrationFile | None,
    ) -> None:
        self._camera = camera
        self._clock = clock
        self._file = file
        self._saved = calibration
        self._lens_position = calibration.lens_position
        gains = camera.camera_controls["AnalogueGain"][:2]
        self.lock = ExposureLock(clock(), gains, calibration.stops_down)

    def capture(self) -> Array:
        frame, metadata = _take(self._camera)
        controls = self.lock.see(self._clock(), frame, metadata)
        if controls:
            self._camera.set_controls(_supported(self._camera, controls))
        if self.lock.focus_on:
            has_fixed_lens = "AfMode" not in self._camera.camera_controls
            self.lock.focused(has_fixed_lens or self._focus(self.lock.focus_on))
        learnt = Calibration(self._lens_position, self.lock.stops_down)
        if self._file and learnt != self._saved:
            self._saved = learnt
            self._file.save(learnt)
        return frame

    def _focus(self, windows: Sequence[Window]) -> bool:
        """Focus on these parts of the view, lock the lens, and return whether focus was found.

        The cycle uses up the blurred frames of its sweep, so none of them is read.
        """
        self._camera.set_controls(_supported(self._camera, self._window_controls(windows)))
        try:
            found = bool(self._camera.autofocus_cycle(wait=FOCUS_WAIT))
        except TimeoutError:
            log.warning("The camera did not finish focusing", exc_info=True)
            self._camera.cancel_all_and_flush()  # Every capture would queue behind it.
            found = False
        if found:
            metadata = _take(self._camera)[1]
            self._lens_position = metadata.get("LensPosition", self._lens_position)
        self._camera.set_controls({"AfMode": AF_MODE_MANUAL, "LensPosition": self._lens_position})
        if not found:
            for _frame in range(LENS_FRAMES):
                _take(self._camera)
        return found

    def _window_controls(self, windows: Sequence[Window]) -> Controls:
        # Unless told, libcamera looks only at the middle of the view, where there may be no die.
        width, height = self._camera.camera_properties["ScalerCropMaximum"][2:]
        in_pixels = [
            (round(left * width), round(top * height), round(across * width), round(down * height))
            for left, top, across, down in windows[:MOST_FOCUS_WINDOWS]
        ]
        return {"AfMetering": AF_METERING_WINDOWS, "AfWindows": in_pixels}


@contextmanager
def pi_camera(
    rate: int,
    locked: bool = True,
    clock: Callable[[], float] = time.monotonic,
    calibration: CalibrationFile | None = None,
) -> Iterator[Callable[[], Array]]:
    """Open the camera, and give a function that returns its next BGR frame.

    Args:
        rate: Frames a second.
        locked: Whether to hold the exposure and the focus. For aiming, they keep adjusting.
        calibration: Where the lens position and the exposure are kept between starts.

    Raises:
        DeviceError: The camera is missing, is in use, or sends no frames.
    """
    saved = calibration.load() if calibration else Calibration()
    camera = _open()
    try:
        try:
            camera.configure(_configuration(camera, rate, saved.lens_position if locked else None))
            camera.start()
        except (RuntimeError, OSError) as error:
            raise DeviceError(
                _("The Pi camera will not start: {cause}", cause=_cause(error))
            ) from error
        if not locked:
            yield lambda: _take(camera)[0]
            return
        locked_camera = _LockedCamera(camera, clock, saved, calibration)
        while locked_camera.lock.state is not State.LOCKED:  # The first frame must be fit to read.
            locked_camera.capture()
        yield locked_camera.capture
    finally:
        try:
            camera.cancel_all_and_flush()  # Or else stop() would queue behind a lost capture.
            camera.stop()
        finally:
            camera.close()
