"""The Pi's own camera, through picamera2, with its exposure and focus locked."""

import errno
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from farkle_pi.devices.exposure import FLICKER, Controls, Lock, State
from farkle_pi.errors import DeviceError
from farkle_pi.vision.net_io import Array

FRAME_WIDTH = 1536
CAPTURE_WAIT = 2.0  # seconds; picamera2 would otherwise wait for ever on a loose cable
FOCUS_WAIT = 4.0
MANUAL_FOCUS, CONTINUOUS_FOCUS = 0, 2
LIKELY_LENS = 3.0  # about a third of a metre; lenses differ, so only until a focus is found
LENS_FRAMES = 6  # until a lens that is sent back has arrived
FIXED_FLICKER = 1
# In stops. Dark felt makes the automatics burn out white dice, and the reader minds dark far less.
DARKER = -1.0
NO_FRAMES = "The Pi camera sends no frames. Check its ribbon cable"


def _cause(error: BaseException) -> str:
    """picamera2 wraps the reason in vaguer errors, and older releases do so without `from`."""
    while inner := error.__cause__ or error.__context__:
        error = inner
    if isinstance(error, PermissionError):
        return f"no permission for {error.filename or 'it'}. Join the video group"
    if getattr(error, "errno", None) == errno.ENOMEM or "allocate" in str(error):
        return "there is no memory for its frames"
    if "busy" in str(error).lower():
        return f"another program has it ({error})"
    return str(error) or type(error).__name__


def _open() -> Any:
    try:
        from picamera2 import Picamera2
        from picamera2.allocators import DmaAllocator
    except ImportError as error:
        raise DeviceError(
            f"picamera2 cannot be loaded ({error}). For a webcam, use --camera 0"
        ) from error
    except ValueError as error:
        raise DeviceError(f"picamera2 does not match the installed numpy ({error})") from error
    if not Picamera2.global_camera_info():
        raise DeviceError("No Pi camera was found. Check its ribbon cable")
    # Made in two steps, so as to close the pipe that a failed start leaves. Tries go on for days.
    camera = None
    try:
        allocator = DmaAllocator()  # if Picamera2 failed to make it, it would keep the camera
        camera = Picamera2.__new__(Picamera2)
        camera.__init__(allocator=allocator)
    except (RuntimeError, IndexError, OSError) as error:
        if camera is not None and not getattr(camera, "is_open", True):
            os.close(camera.notifyme_w)
        raise DeviceError(f"The Pi camera will not open: {_cause(error)}") from error
    return camera


def _supported(camera: Any, controls: Controls) -> Controls:
    known = camera.camera_controls
    return {name: value for name, value in controls.items() if name in known}


def _full_view(camera: Any, rate: int, locked: bool) -> Any:
    """Left to choose, picamera2 picks a sensor mode that crops off up to 61% of the view."""
    across, down = (side // 2 for side in camera.sensor_resolution)
    width = min(FRAME_WIDTH, across // 128 * 128)
    controls: Controls = {"AfMode": CONTINUOUS_FOCUS, "ExposureValue": DARKER}
    controls |= {"AeFlickerMode": FIXED_FLICKER, "AeFlickerPeriod": FLICKER}
    if locked:
        controls |= {"AfMode": MANUAL_FOCUS, "LensPosition": LIKELY_LENS}
    return camera.create_video_configuration(
        main={"size": (width, round(width * down / across / 2) * 2), "format": "RGB888"},  # B, G, R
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


class _Locked:
    """Does what the lock decides."""

    def __init__(self, camera: Any, clock: Callable[[], float]) -> None:
        self._camera, self._clock, self._lens = camera, clock, LIKELY_LENS
        self.lock = Lock(clock(), camera.camera_controls["AnalogueGain"][:2])

    def capture(self) -> Array:
        frame, metadata = _take(self._camera)
        if controls := self.lock.see(self._clock(), frame, metadata):
            self._camera.set_controls(_supported(self._camera, controls))
        if self.lock.focus_due:
            self.lock.focused("AfMode" not in self._camera.camera_controls or self._focus())
        return frame

    def _focus(self) -> bool:
        """The cycle uses up the blurred frames of its sweep, so none of them is read."""
        try:
            found = bool(self._camera.autofocus_cycle(wait=FOCUS_WAIT))
        except TimeoutError:
            self._camera.cancel_all_and_flush()  # or else every capture would queue behind it
            found = False
        if found:
            self._lens = _take(self._camera)[1].get("LensPosition", self._lens)
        self._camera.set_controls({"AfMode": MANUAL_FOCUS, "LensPosition": self._lens})
        for _ in range(0 if found else LENS_FRAMES):
            _take(self._camera)
        return found


@contextmanager
def pi_camera(
    rate: int, locked: bool = True, clock: Callable[[], float] = time.monotonic
) -> Iterator[Callable[[], Array]]:
    camera = _open()
    try:
        try:
            camera.configure(_full_view(camera, rate, locked))
            camera.start()
        except (RuntimeError, OSError) as error:
            raise DeviceError(f"The Pi camera will not start: {_cause(error)}") from error
        if not locked:
            yield lambda: _take(camera)[0]
            return
        steady = _Locked(camera, clock)
        while steady.lock.state is not State.LOCKED:  # so that the first frame is fit to read
            steady.capture()
        yield steady.capture
    finally:
        try:
            camera.cancel_all_and_flush()  # or else stop() would queue behind a lost capture
            camera.stop()
        finally:
            camera.close()
