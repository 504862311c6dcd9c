"""What to do about each device's fault, whether the doctor or the service met it."""

import logging

from farkle_pi.devices.gpio import button_pins
from farkle_pi.doctor.results import Result, failed
from farkle_pi.events import Button
from farkle_pi.faults import Device
from farkle_pi.settings import Settings

STOP_SERVICE = "sudo systemctl stop farkle-pi"
SERVICE_LOG = "journalctl -u farkle-pi"
SEE_THE_LOG = f"The service's log says more: {SERVICE_LOG}"
LOG_IN_AGAIN = (
    "Log out and in again: the installer adds you to groups, which only count from your next "
    "login. If `id` still lacks farkle-pi, video, gpio or i2c: "
    "sudo usermod -aG farkle-pi,video,gpio,i2c $USER"
)
REINSTALL = "Run hardware/install.sh again on a Pi, or make install on a laptop"
GET_A_VOICE = "For a voice: sudo apt install espeak-ng, and set `speaker` to a name from aplay -L"

log = logging.getLogger(__name__)


def device_failed(device: Device, error: Exception, settings: Settings) -> Result:
    """Log the error of a device that the doctor tried, and turn it into a failed check."""
    log.info("The %s failed", device, exc_info=error)
    reason = str(error) or type(error).__name__
    return failed(device, reason, for_fault(device, reason, settings))


def for_button(button: Button, settings: Settings) -> str:
    """What to check when a button is stuck or dead."""
    return (
        f"It must join GPIO {button_pins(settings)[button]} to ground only while it is pushed. "
        "Check that its cap moves freely. On a four-legged switch, use two opposite corners"
    )


def for_weights(weights: str) -> str:
    """What to do when the reader cannot use its weights. `weights` is that setting."""
    if not weights:
        return REINSTALL
    return (
        "Copy the tuned weights there again, or remove `weights` from settings.toml. "
        "The service cannot see /home, so keep them in the data folder"
    )


def for_fault(device: Device, reason: str, settings: Settings) -> str:
    """What to check when `device` has failed with the message `reason`."""
    match device:
        case Device.CAMERA:
            return _for_camera(reason)
        case Device.READER:
            return for_weights(settings.weights)
        case Device.PANEL:
            return _for_panel(settings)
        case Device.BUTTONS | Device.BUZZER:
            return (
                "Close any other program that uses the pins, and compare the pins in settings.toml "
                "with the wiring. `id` must list gpio, and python3-lgpio must be installed"
            )
        case Device.VOICE:
            return GET_A_VOICE
        case Device.STORAGE:
            return "Make room on the card. If it has turned read-only, copy the games to a new one"
        case _:
            return SEE_THE_LOG


def _for_camera(reason: str) -> str:
    if "Webcam" in reason:
        return "Plug it in, close other programs that use it, or try another number with --camera"
    if "picamera2" in reason:
        return "On a Pi, run hardware/install.sh again"
    return (
        "rpicam-hello --list-cameras must list it. If it does not, switch off and seat both ends "
        "of the ribbon cable again. If it does, close other camera programs, and check that `id` "
        "lists video"
    )


def _for_panel(settings: Settings) -> str:
    if settings.panel_bus == "spi":
        return (
            f"Check its wires, with DC on GPIO {settings.dc_pin} and reset on GPIO "
            f"{settings.reset_pin}. SPI must be on (sudo raspi-config), and `id` must list spi"
        )
    return (
        f"Check its four wires: i2cdetect -y {settings.i2c_port} must show "
        f"{settings.i2c_address:02x}, and if it shows another number, set i2c_address to that. "
        "I2C needs a reboot after the install, and `id` must list i2c"
    )
