"""Run in a process of its own, with a release of picamera2 on the path and no libcamera."""

import sys
from unittest import mock

import numpy as np
import pytest

from farkle_pi.devices.cameras import pi_camera
from farkle_pi.errors import DeviceError

COMPILED = "libcamera kms pykms videodev2 v4l2 prctl simplejpeg av OpenEXR libarchive"
NOT_INSTALLED = "piexif pidng pidng.camdefs pidng.core jsonschema tqdm"
for module in f"{COMPILED} {NOT_INSTALLED}".split():
    sys.modules[module] = mock.MagicMock(__all__=[])

import picamera2  # noqa: E402

Real = picamera2.Picamera2


def camera_with(sensor):
    """Every call is held to the real signature, and the real code makes the configuration."""
    kind = mock.create_autospec(Real)
    kind.global_camera_info.return_value = [{"Num": 0}]
    camera, bare = kind.return_value, Real.__new__(Real)
    camera.sensor_resolution, camera.camera_controls = sensor, {"AfMode": (0, 2, 0)}
    bare.__dict__.update(
        camera=mock.Mock(),
        camera_ctrl_info={},
        sensor_format="SRGGB10_CSI2P",
        _is_rpi_camera=lambda: True,
        close=lambda: None,
    )
    camera.create_video_configuration.side_effect = bare.create_video_configuration
    picamera2.Picamera2 = kind
    return camera


for sensor, mode, size in [
    ((4608, 2592), (2304, 1296), (1536, 864)),
    ((3280, 2464), (1640, 1232), (1536, 1154)),
]:
    camera = camera_with(sensor)
    camera.capture_array.return_value = frame = np.zeros((*size[::-1], 3), np.uint8)
    with pi_camera() as capture:
        assert capture() is frame
    (configuration,) = camera.configure.call_args.args
    assert configuration["sensor"] == {"output_size": mode, "bit_depth": 10}
    assert (configuration["main"]["size"], configuration["main"]["format"]) == (size, "RGB888")
    camera.capture_array.assert_called_once_with("main", wait=2.0)

camera = camera_with((4608, 2592))
camera.capture_array.side_effect = TimeoutError
with pytest.raises(DeviceError, match="sends no frames"), pi_camera() as capture:
    capture()
assert [call[0] for call in camera.method_calls][-3:] == ["cancel_all_and_flush", "stop", "close"]

busy = RuntimeError("Camera __init__ sequence did not complete.")
busy.__cause__ = RuntimeError("Device or resource busy")
picamera2.Picamera2.side_effect = busy
with pytest.raises(DeviceError, match="resource busy"), pi_camera():
    pass

picamera2.Picamera2 = Real
with pytest.raises(DeviceError, match="No Pi camera was found"), pi_camera():
    pass
