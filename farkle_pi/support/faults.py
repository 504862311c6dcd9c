"""The parts of the box that can fail, and the code that names each fault on the screen."""

from enum import StrEnum

from farkle_pi.support.words import _


class FaultCode(StrEnum):
    """The headline of a fault. The manual's page on faults explains each one."""

    NO_CAMERA = "NO CAMERA"
    NO_READER = "NO READER"
    NO_PANEL = "NO PANEL"
    NO_BUTTONS = "NO BUTTONS"
    NO_BUZZER = "NO BUZZER"
    NO_VOICE = "NO VOICE"
    NO_ADVICE = "NO ADVICE"
    NO_BACKUP = "NO BACKUP"
    NO_PAGE = "NO PAGE"
    NO_TERMINAL = "NO TERMINAL"
    NO_KEYBOARD = "NO KEYBOARD"
    NO_BROKER = "NO BROKER"
    NO_WLED = "NO WLED"
    STUCK = "STUCK"
    NOT_SAVED = "NOT SAVED"
    DAMAGED = "DAMAGED"


class Device(StrEnum):
    """A part of the box that can fail while play goes on. The value is its name for people."""

    CAMERA = "camera"
    READER = "reader"
    PANEL = "panel"
    BUTTONS = "buttons"
    BUZZER = "buzzer"
    VOICE = "voice"
    ADVICE = "advice"
    STORAGE = "storage"
    PAGE = "page"
    TERMINAL = "terminal"
    KEYBOARD = "keyboard"
    BROKER = "broker"
    WLED = "WLED light"
    ROLL_BUTTON = "ROLL button"
    BANK_BUTTON = "BANK button"
    NEXT_BUTTON = "NEXT button"
    UNDO_BUTTON = "UNDO button"

    @classmethod
    def of_button(cls, button: str) -> "Device":
        """The switch behind ROLL, BANK, NEXT or UNDO."""
        return cls[f"{button}_BUTTON"]

    @property
    def label(self) -> str:
        """Its name for players."""
        if self.is_one_button:
            return _("{button} button", button=self.name.removesuffix("_BUTTON"))
        return _LABELS.get(self, self.value)

    @property
    def is_one_button(self) -> bool:
        """Whether this is a single switch, whose only fault is to be stuck."""
        return self.name.endswith("_BUTTON")

    @property
    def is_needed_to_see_dice(self) -> bool:
        """Whether throws must be entered by hand while this device is down."""
        return self in (Device.CAMERA, Device.READER)

    @property
    def fault_code(self) -> FaultCode:
        """The headline that is shown when this device fails."""
        if self.is_one_button:
            return FaultCode.STUCK
        if self is Device.STORAGE:
            return FaultCode.NO_BACKUP
        return FaultCode[f"NO_{self.name}"]


_LABELS = {
    Device.PANEL: _("panel"),
    Device.BUZZER: _("buzzer"),
    Device.VOICE: _("voice"),
    Device.ADVICE: _("advice"),
    Device.STORAGE: _("storage"),
    Device.PAGE: _("page"),
    Device.TERMINAL: _("terminal"),
    Device.KEYBOARD: _("keyboard"),
    Device.BROKER: _("broker"),
    Device.WLED: _("WLED light"),
}
