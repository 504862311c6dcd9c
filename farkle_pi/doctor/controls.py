"""Tries the devices themselves, when no `play` has them."""

from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from PIL import Image

from farkle_pi.announcement import AnnouncementKind
from farkle_pi.devices import gpio
from farkle_pi.devices.oled import oled
from farkle_pi.doctor import advice
from farkle_pi.doctor.bench import NOT_A_PI, Bench
from farkle_pi.doctor.results import Result, failed, ok, skipped
from farkle_pi.events import Button
from farkle_pi.output.canvas import HEIGHT, MEDIUM, WIDTH, Canvas
from farkle_pi.output.tunes import TUNES
from farkle_pi.settings import LOUDEST, Settings

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array

WARM_UP = 15  # frames, for a webcam to find its exposure
PATIENCE = 15.0  # seconds for each button


def _fault(device: str, error: Exception, settings: Settings) -> Result:
    """Drivers raise all sorts, and the other checks must go on."""
    reason = str(error) or type(error).__name__
    return failed(device, reason, advice.for_fault(device, reason, settings))


def check_camera(
    bench: Bench, settings: Settings, asked_for: str | int | None
) -> Generator[Result, None, "Array | None"]:
    choice = settings.camera if asked_for is None else asked_for
    if choice == "pi" and not (bench.pi or asked_for):
        yield skipped("camera", NOT_A_PI, "To check a webcam, use --camera 0")
        return None
    try:
        with bench.camera(choice) as capture:
            for _ in range(WARM_UP):
                frame = capture()
    except Exception as error:
        yield _fault("camera", error, settings)
        return None
    name = "The Pi camera" if choice == "pi" else f"Webcam {choice}"
    yield ok("camera", f"{name} gives frames of {frame.shape[1]}x{frame.shape[0]}")
    return frame


def card(text: str) -> Image.Image:
    """The wrong controller shifts the picture, and then a side of the border is missing."""
    canvas = Canvas()
    right, bottom = WIDTH - 1, HEIGHT - 1
    for edge in ((0, 0, right, 0), (0, bottom, right, bottom)):
        canvas.box(*edge)
    for edge in ((0, 0, 0, bottom), (right, 0, right, bottom)):
        canvas.box(*edge)
    canvas.text(text, WIDTH // 2, 37, (MEDIUM,), align=0.5)
    return canvas.image


def check_controls(bench: Bench, settings: Settings) -> Iterator[Result]:
    """The panel, which stays lit to ask for each button, then the buttons and the buzzer."""
    show = None

    def write(text: str) -> None:
        with suppress(Exception):  # the terminal asks as well
            if show:
                show(card(text), False)

    with suppress(Exception), ExitStack() as lit:
        try:
            show = lit.enter_context(oled(settings, bench.bus))
            show(card("Farkle Pi"), False)
        except Exception as error:
            yield _fault("panel", error, settings)
        else:
            look = f". If it shows no words in a whole border, it is not an {settings.panel}"
            look += ": change `panel` in settings.toml"
            yield ok("panel", "It answers" + look * bool(bench.ask))
        try:
            yield from _buttons(bench, settings, write)
        except Exception as error:
            yield _fault("buttons", error, settings)
    yield _buzzer(bench, settings)


def _buttons(bench: Bench, settings: Settings, write: Callable[[str], None]) -> Iterator[Result]:
    presses: SimpleQueue[Button] = SimpleQueue()
    down = gpio.held_down(settings, bench.pins)
    with gpio.buttons(settings, lambda button, _: presses.put(button), bench.pins):
        for button, pin in gpio.button_pins(settings).items():
            check, wiring = f"{button} button", advice.for_button(button, settings)
            if button in down:
                yield failed(check, "It is down, though nobody was asked to push it", wiring)
                continue
            if not bench.ask:
                found = f"GPIO {pin} is not held down. To try a push, run the doctor in a terminal"
                yield skipped(check, found)
                continue
            while not presses.empty():  # a second push of the last one
                presses.get()
            write(f"Push {button}")
            bench.ask(f"Push {button} now")
            try:
                came = presses.get(timeout=PATIENCE)
            except Empty:
                yield failed(check, f"No push came on GPIO {pin} in {PATIENCE:.0f} s", wiring)
                continue
            if came is button:
                yield ok(check, f"Its push came on GPIO {pin}")
            else:
                other = gpio.button_pins(settings)[came]
                swap = f"Move its wire to GPIO {pin}, or swap the two pins in settings.toml"
                yield failed(check, f"Its push came on GPIO {other}, which is {came}'s", swap)


def _buzzer(bench: Bench, settings: Settings) -> Result:
    try:
        with gpio.buzzer(settings, bench.pins) as play:
            play(TUNES[AnnouncementKind.HOT_DICE], LOUDEST)
    except Exception as error:
        return _fault("buzzer", error, settings)
    return ok(
        "buzzer",
        f"Four rising notes went to GPIO {settings.buzzer_pin}. If you heard none, check its "
        "wires, and that it is a passive buzzer",
    )
