"""What to do about each device's fault, whether the doctor or the service met it."""

import logging

from farkle_pi.box.gpio import button_pins
from farkle_pi.doctor.results import Result, failed
from farkle_pi.events.button import Button
from farkle_pi.settings.settings import Settings
from farkle_pi.support.faults import Device

STOP_SERVICE = "sudo systemctl stop farkle-pi"
SERVICE_LOG = "journalctl -u farkle-pi"
SEE_THE_LOG = f"The service's log says more: {SERVICE_LOG}"
LOG_IN_AGAIN = (
    "Log out and in again: the installer adds you to groups, which only count from your next "
    "login. If `id` still lacks farkle-pi, video, gpio or i2c: "
    "sudo usermod -aG farkle-pi,video,gpio,i2c $USER"
)
REINSTALL = "Run hardware/install.sh again on a Pi, or make install on a laptop"
GET_A_VOICE = "For a voice: sudo apt install espeak-ng"
CHECK_THE_SPEAKER = (
    "Check that aplay -l lists the speaker, that alsamixer has it unmuted, and that `id` lists "
    "audio. A USB speaker is found by itself. For another, set `speaker` to its name from aplay -L "
    "that starts with plughw:CARD="
)
CHECK_THE_THROW = (
    "Look at the photo. Every die must be in view, inside the outline, sharp and without glare. "
    "Mend what failed above, and run the bench test again"
)

log = logging.getLogger(__name__)


def device_failed(device: Device, error: Exception, settings: Settings) -> Result:
    """Log the error of a device that the doctor tried, and turn it into a failed check."""
    log.info("The %s failed", device, exc_info=error)
    reason = str(error) or type(error).__name__
    return failed(device, reason, for_fault(device, reason, settings))


def for_button(button: Button, settings: Settings) -> str:
    """What to check when a button is stuck or dead."""
    if settings.board != "none":
        return _check_the_board(settings)
    return (
        f"It must join GPIO {button_pins(settings)[button]} to ground only while it is pushed. "
        "Check that its cap moves freely. On a four-legged switch, use two opposite corners"
    )


def for_silent_buzzer(settings: Settings) -> str:
    """What to check when notes were sent, and nobody heard them."""
    if settings.board != "none":
        return "This board has no buzzer, and the box plays without one. Skip this step"
    return (
        f"It must join GPIO {settings.buzzer_pin} to ground. If it played only one pitch, it is an "
        "active buzzer: use a passive piezo"
    )


def for_wrong_picture(settings: Settings) -> str:
    """What to check when a picture was sent to the panel, and it does not look right."""
    if_dark = "Check that VCC has 3.3 V" if settings.bus == "i2c" else _for_panel(settings)
    if settings.has_colour_panel:
        otherwise = (
            "If it is turned, set panel_rotation. If it is cut off or its colours are wrong, "
            "check `board`, `panel` and panel_width"
        )
    else:
        otherwise = (
            "If it is upside down, set panel_upside_down = true. If it is shifted or scrambled, "
            f'it is not an {settings.panel}: `panel` can be "ssd1309", "ssd1306" or "sh1106"'
        )
    return f"{otherwise}. If it is dark: {if_dark}"


def for_weights(weights: str) -> str:
    """What to do when the reader cannot use its weights. `weights` is that setting."""
    if not weights:
        return REINSTALL
    return (
        "Copy the weights there again, or remove `weights` from settings.toml. "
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
            return GET_A_VOICE if "espeak-ng" in reason else CHECK_THE_SPEAKER
        case Device.STORAGE:
            return "Make room on the card. If it has turned read-only, copy the games to a new one"
        case Device.BROKER | Device.WLED:
            return "Check its address in settings.toml, and that it and the box are on one network"
        case _:
            return SEE_THE_LOG


def _for_camera(reason: str) -> str:
    # The reason names the camera. The settings may not, since --camera overrides them.
    if "picamera2" in reason:
        return "On a Pi, run hardware/install.sh again"
    if "Pi camera" in reason:
        return (
            "rpicam-hello --list-cameras must list it. If it does not, switch off and seat both "
            "ends of the ribbon cable again. If it does, close other camera programs, and check "
            "that `id` lists video"
        )
    if "Webcam" in reason:
        return "Plug it in, close other programs that use it, or try another number with --camera"
    if "stream" in reason:
        return "Check that the camera's app is running, and that its address and password are right"
    if "phone" in reason.lower():
        return "Open the camera page on the phone, and keep it in front with the screen on"
    return "Check the `camera` setting, or try another camera with --camera"


def _check_the_board(settings: Settings) -> str:
    remedy = (
        f"Switch off, and press the board on to all 40 pins. Check that it is a {settings.board}"
    )
    if settings.board == "pirate-audio":
        remedy += ". An early one needs undo_pin = 20"
    return remedy


def _for_panel(settings: Settings) -> str:
    if settings.bus == "i2c":
        return (
            f"Check its four wires: i2cdetect -y {settings.i2c_port} must show "
            f"{settings.i2c_address:02x}, and if it shows another number, set i2c_address to that. "
            "A board marked 2.42OLED-IIC answers only once its diode D2 is bridged with solder. "
            "I2C needs a reboot after the install, and `id` must list i2c. "
            "For any other panel, or none, use farkle-pi setup --board"
        )
    wiring = f"Check its wires, with DC on GPIO {settings.dc_pin}"
    if settings.reset_pin != "none":
        wiring += f", reset on GPIO {settings.reset_pin}"
    if settings.has_colour_panel and settings.backlight_pin != "none":
        wiring += f", the backlight on GPIO {settings.backlight_pin}"
    if settings.board != "none":
        wiring = _check_the_board(settings)
    return f"{wiring}. SPI needs a reboot after the install, and `id` must list spi"
