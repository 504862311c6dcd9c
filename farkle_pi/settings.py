"""How this box is wired, and what its family prefers."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from farkle_pi.schema import key

Panel = Literal["ssd1306", "sh1106", "ssd1309"]  # as luma.oled names them
LOUDEST = 3
_Pin = Annotated[int, Meta(ge=0, le=27)]
_Number = Annotated[int, Meta(ge=0, le=255)]
_Pixel = Annotated[int, Meta(ge=-100_000, le=100_000)]
_PIN = "a BCM pin number, 0 to 27"
_YES_NO = "true or false"


class Settings(Struct, frozen=True, kw_only=True):
    camera: Annotated[Literal["pi"] | _Number, key("The camera", '"pi", or a webcam\'s number')] = (
        "pi"
    )
    panel: Annotated[
        Panel, key("The panel's controller", ", ".join(f'"{name}"' for name in get_args(Panel)))
    ] = "ssd1309"
    panel_bus: Annotated[Literal["i2c", "spi"], key("How it is wired", '"i2c" or "spi"')] = "i2c"
    panel_upside_down: Annotated[bool, key("Turn its picture round", _YES_NO)] = False
    i2c_port: Annotated[_Number, key("The I2C bus", "a number")] = 1
    i2c_address: Annotated[int, Meta(ge=3, le=0x77), key("Its address", "0x03 to 0x77")] = 0x3C
    spi_port: Annotated[_Number, key("The SPI bus", "a number")] = 0
    spi_device: Annotated[_Number, key("Its chip select", "a number")] = 0
    dc_pin: Annotated[_Pin, key("An SPI panel's DC", _PIN)] = 24
    reset_pin: Annotated[_Pin, key("An SPI panel's reset", _PIN)] = 25
    roll_pin: Annotated[_Pin, key("The ROLL button", _PIN)] = 5
    bank_pin: Annotated[_Pin, key("The BANK button", _PIN)] = 6
    next_pin: Annotated[_Pin, key("The NEXT button", _PIN)] = 13
    undo_pin: Annotated[_Pin, key("The UNDO button", _PIN)] = 26
    buzzer_pin: Annotated[_Pin, key("A passive buzzer", _PIN)] = 12
    volume: Annotated[int, Meta(ge=0, le=LOUDEST), key("The buzzer's volume", "0 to 3")] = 2
    voice: Annotated[int, Meta(ge=0, le=LOUDEST), key("The voice's volume", "0 to 3")] = 0
    speaker: Annotated[
        str, key("Where the voice goes", 'a name from `aplay -L`, or "" for the default')
    ] = ""
    hints: Annotated[bool, key("Show advice on each throw", _YES_NO)] = False
    confirm: Annotated[bool, key("Within a turn, a throw counts only after ROLL", _YES_NO)] = False
    roll_off: Annotated[bool, key("A new game opens with a roll-off", _YES_NO)] = True
    outline: Annotated[
        tuple[tuple[_Pixel, _Pixel], ...],
        Meta(max_length=32),
        key("The part of the view that is read", "corners as [[x, y], ...] in pixels, or []"),
    ] = ()
    names: Annotated[tuple[str, ...], key("Names that the menu offers", "a list of text")] = ()
    pictures_mb: Annotated[
        int, Meta(ge=1, le=1_000_000), key("Room for recordings and fixes", "megabytes")
    ] = 500
    weights: Annotated[
        str, key("A folder of tuned weights", 'a path, or "" for those that come with the box')
    ] = ""
