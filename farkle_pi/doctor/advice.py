"""What to do about each device's fault, whether the doctor or the service met it."""

from farkle_pi.devices.gpio import button_pins
from farkle_pi.events import Button
from farkle_pi.settings import Settings

STOP = "sudo systemctl stop farkle-pi"
LOG = "journalctl -u farkle-pi"
LOG_IN_AGAIN = (
    "Log out and in again: the installer adds you to groups, which only count from your next "
    "login. If `id` still lacks farkle-pi, video, gpio or i2c: "
    "sudo usermod -aG farkle-pi,video,gpio,i2c $USER"
)
REINSTALL = "Run hardware/install.sh again on a Pi, or make install on a laptop"
VOICE = "For a voice: sudo apt install espeak-ng, and set `speaker` to a name from aplay -L"


def for_button(button: Button, settings: Settings) -> str:
    return (
        f"It must join GPIO {button_pins(settings)[button]} to ground only while it is pushed. "
        "Check that its cap moves freely. On a four-legged switch, use two opposite corners"
    )


def for_fault(device: str, reason: str, settings: Settings) -> str:
    if device == "camera":
        return _for_camera(reason)
    if device == "panel":
        return _for_panel(settings)
    if device in ("buttons", "buzzer"):
        return (
            "Close any other program that uses the pins, and compare the pins in settings.toml "
            "with the wiring. `id` must list gpio, and python3-lgpio must be installed"
        )
    if device == "voice":
        return VOICE
    if device == "storage":
        return "Make room on the card. If it has turned read-only, copy the games to a new one"
    return f"The service's log says more: {LOG}"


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
