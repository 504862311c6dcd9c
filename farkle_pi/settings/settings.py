"""How this box is wired, and what its family prefers."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from farkle_pi.settings.event_types import EventType
from farkle_pi.support.language import codes
from farkle_pi.support.schema import key

Panel = Literal["ssd1306", "sh1106", "ssd1309", "st7789", "ili9341", "none"]  # as luma names them
BoardName = Literal["none", "display-hat-mini", "pirate-audio", "waveshare-1.3"]
_Language = Annotated[str, Meta(pattern=rf"^({'|'.join(codes())})?\Z")]
_LANGUAGES = ", ".join(f'"{code}"' for code in codes()) + ', or "" for the system\'s'
LOUDEST = 3
SMART_HOME_KEYS = ("mqtt", "mqtt_name", "wled", "wled_presets")
_Pin = Annotated[int, Meta(ge=0, le=27)]
_Number = Annotated[int, Meta(ge=0, le=255)]
_Pixel = Annotated[int, Meta(ge=-100_000, le=100_000)]
_Source = Annotated[str, Meta(pattern=r"^(pi|phone|none)$|[/\\.]")]  # a word, a path or a URL
_SOURCES = '"pi", "phone", "none", a webcam\'s number, a device, a URL or a video file'
_PIN = "a BCM pin number, 0 to 27"
_PIN_OR_NONE = f'{_PIN}, or "none"'
_YES_NO = "true or false"
_SERVER = r"(?:[\w.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?/?"  # a name or an address, and perhaps a port
_BrokerUrl = Annotated[str, Meta(pattern=rf"(?i)^\s*mqtts?://(?:.*@)?{_SERVER}\s*\Z|^\Z")]
_LightAddress = Annotated[str, Meta(pattern=rf"(?i)^(?:(?:http://)?{_SERVER})?\Z")]
_WledPreset = Annotated[int, Meta(ge=1, le=250)]


def _one_of(choices: object) -> str:
    return ", ".join(f'"{name}"' for name in get_args(choices))


class Settings(Struct, frozen=True, kw_only=True):
    """What `settings.toml` can say. Each field is one of its keys."""

    camera: Annotated[_Source | _Number, key("The camera", _SOURCES)] = "pi"
    language: Annotated[_Language, key("What the table speaks", _LANGUAGES)] = ""
    board: Annotated[
        BoardName, key("A board with a panel and buttons. It sets their keys", _one_of(BoardName))
    ] = "none"
    panel: Annotated[Panel, key("The panel's controller", _one_of(Panel))] = "ssd1309"
    panel_bus: Annotated[Literal["i2c", "spi"], key("How an OLED is wired", '"i2c" or "spi"')] = (
        "i2c"
    )
    panel_upside_down: Annotated[bool, key("Turn its picture round", _YES_NO)] = False
    panel_width: Annotated[Literal[240, 320], key("An st7789's width", "240 or 320")] = 240
    panel_rotation: Annotated[
        Literal[0, 90, 180, 270], key("Degrees to turn its picture clockwise", "0, 90, 180 or 270")
    ] = 0
    i2c_port: Annotated[_Number, key("The I2C bus", "a number")] = 1
    i2c_address: Annotated[int, Meta(ge=3, le=0x77), key("Its address", "0x03 to 0x77")] = 0x3C
    spi_port: Annotated[_Number, key("The SPI bus", "a number")] = 0
    spi_device: Annotated[_Number, key("Its chip select", "a number")] = 0
    dc_pin: Annotated[_Pin, key("An SPI panel's DC", _PIN)] = 24
    reset_pin: Annotated[_Pin | Literal["none"], key("An SPI panel's reset", _PIN_OR_NONE)] = 25
    backlight_pin: Annotated[
        _Pin | Literal["none"], key("A colour panel's backlight", _PIN_OR_NONE)
    ] = 18
    roll_pin: Annotated[_Pin, key("The ROLL button", _PIN)] = 5
    bank_pin: Annotated[_Pin, key("The BANK button", _PIN)] = 6
    next_pin: Annotated[_Pin, key("The NEXT button", _PIN)] = 13
    undo_pin: Annotated[_Pin, key("The UNDO button", _PIN)] = 26
    buzzer_pin: Annotated[_Pin, key("A passive buzzer", _PIN)] = 12
    volume: Annotated[int, Meta(ge=0, le=LOUDEST), key("The buzzer's volume", "0 to 3")] = 2
    voice: Annotated[int, Meta(ge=0, le=LOUDEST), key("The voice's volume", "0 to 3")] = 0
    voice_form: Annotated[
        Literal["caller", "full"], key("How much the voice says", '"caller" or "full"')
    ] = "caller"
    voice_speed: Annotated[
        int, Meta(ge=80, le=450), key("The voice's words a minute", "80 to 450")
    ] = 200
    speaker: Annotated[
        str,
        key("Where the voice goes", '"" for a USB speaker, or "plughw:CARD=NAME" from `aplay -L`'),
    ] = ""
    hints: Annotated[bool, key("Show advice on each throw", _YES_NO)] = False
    confirm: Annotated[bool, key("Within a turn, a throw counts only after ROLL", _YES_NO)] = False
    roll_off: Annotated[bool, key("A new game opens with a roll-off", _YES_NO)] = True
    best_of: Annotated[Literal[0, 3, 5], key("Play matches of so many games", "3, 5 or 0")] = 0
    match_from: Annotated[
        int, Meta(ge=0), key("The game with which the matches began", "a number that the box sets")
    ] = 0
    next_rules: Annotated[
        str, key("The saved rules that the next game takes", "a name that the box sets and clears")
    ] = ""
    outline: Annotated[
        tuple[tuple[_Pixel, _Pixel], ...],
        Meta(max_length=32),
        key("The part of the view that is read", "corners as [[x, y], ...] in pixels, or []"),
    ] = ()
    names: Annotated[tuple[str, ...], key("Names that the menu offers", "a list of text")] = ()
    tips_done: Annotated[
        tuple[str, ...],
        key("Tips that are no longer shown", "a list that the box keeps. [] shows all again"),
    ] = ()
    pictures_mb: Annotated[
        int, Meta(ge=1, le=1_000_000), key("Room for recordings and fixes", "megabytes")
    ] = 500
    weights: Annotated[
        str, key("A folder of tuned weights", 'a path, or "" for those that come with the box')
    ] = ""
    mqtt: Annotated[
        _BrokerUrl,
        key("A broker to send events to", '"mqtt://host:port", "mqtt://user:password@host" or ""'),
    ] = ""
    mqtt_name: Annotated[
        str,
        Meta(pattern=r"^[A-Za-z0-9_-]{0,40}\Z"),
        key("The box's name in its topics", 'letters, digits, - and _, or "" for the host name'),
    ] = ""
    wled: Annotated[_LightAddress, key("A WLED light", '"http://host" or ""')] = ""
    wled_presets: Annotated[
        dict[EventType, _WledPreset],
        key(
            "The light's preset for each event",
            "a table such as {bank = 1}, with 1 to 250 for any of " + ", ".join(EventType),
        ),
    ] = {}

    @property
    def has_panel(self) -> bool:
        """Whether the box is meant to have a panel."""
        return self.panel != "none"

    @property
    def has_colour_panel(self) -> bool:
        """Whether the panel is a colour one, and not a small OLED."""
        return self.panel in ("st7789", "ili9341")

    @property
    def bus(self) -> Literal["i2c", "spi"] | None:
        """How the panel is wired, or None if there is none. A colour panel is always on SPI."""
        if not self.has_panel:
            return None
        return "spi" if self.has_colour_panel else self.panel_bus

    @property
    def panel_size(self) -> tuple[int, int]:
        """The panel's width and height, in pixels."""
        sizes = {"st7789": (self.panel_width, 240), "ili9341": (320, 240)}
        return sizes.get(self.panel, (128, 64))

    @property
    def quarter_turns(self) -> int:
        """How far the panel's picture is turned clockwise, from 0 to 3."""
        degrees = self.panel_rotation + (180 if self.panel_upside_down else 0)
        return degrees % 360 // 90
