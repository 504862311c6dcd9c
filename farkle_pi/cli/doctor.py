"""`farkle-pi doctor`: prints the result of each check, or shows a live view to aim by."""

import shutil
import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import chdir, nullcontext, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import wrap
from typing import TYPE_CHECKING, Annotated

import typer

from farkle_pi.cli.options import Camera, DataDir, Json, camera_choice
from farkle_pi.cli.output import emit
from farkle_pi.doctor.results import Result, Verdict
from farkle_pi.printable import for_drawing
from farkle_pi.store.folders import data_folder

if TYPE_CHECKING:
    from PIL.Image import Image

PHOTO = Path("doctor.jpg")
COLOURS = {Verdict.OK: "green", Verdict.WARNING: "yellow", Verdict.FAILED: "red"}
CHECK_WIDTH = 18
VERDICT_WIDTH = 16


def _print(result: Result) -> None:
    indent = CHECK_WIDTH + VERDICT_WIDTH
    room = max(40, shutil.get_terminal_size((100, 24)).columns - indent - 1)
    wrapped = partial(wrap, width=room, break_long_words=False, break_on_hyphens=False)
    lines = wrapped(result.found)
    if result.advice:
        lines += wrapped(f"-> {result.advice}")
    verdict = typer.style(f"{result.verdict:<{VERDICT_WIDTH}}", COLOURS.get(result.verdict))
    next_line = "\n".ljust(1 + indent)
    typer.echo(f"{result.check:<{CHECK_WIDTH}}{verdict}{next_line.join(lines)}")


def _print_all(results: Iterable[Result], as_json: bool) -> bool:
    """Print each result as it comes, and return whether any failed."""
    counts: Counter[Verdict] = Counter()
    for result in results:
        counts[result.verdict] += 1
        if as_json:
            emit(result._asdict())
        else:
            _print(result)
    if not as_json:
        print("\n" + ", ".join(f"{verdict}: {counts[verdict]}" for verdict in Verdict))
    return counts[Verdict.FAILED] > 0


def _aim(folder: Path, camera: str | int | None, on_screen: bool) -> None:
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    from farkle_pi.devices.cameras import open_camera
    from farkle_pi.doctor.aim import aim
    from farkle_pi.doctor.machine import Machine
    from farkle_pi.output.text_art import as_blocks, as_braille

    live = Live(console=Console(file=for_drawing(sys.stdout)), auto_refresh=False, transient=True)
    hint = "Bring the whole tray into view, with dice in it. Ctrl-C ends."

    def mirror(picture: "Image") -> None:
        roomy = live.console.width >= picture.width and live.console.height > picture.height / 2 + 1
        rows = as_blocks(picture) if roomy else as_braille(picture)
        live.update(Text("\n".join([*rows, hint]), no_wrap=True), refresh=True)

    machine = Machine(camera=partial(open_camera, locked=False))
    with suppress(KeyboardInterrupt), live if on_screen else nullcontext():
        aim(machine, folder, camera, mirror if on_screen else None)


def doctor(
    aim: Annotated[
        bool, typer.Option("--aim", help="Show a live view, to aim the camera by.")
    ] = False,
    camera: Camera = None,
    data_dir: DataDir = None,
    as_json: Json = False,
) -> None:
    """Check the box, and say how to mend it. Example: farkle-pi doctor --camera 0"""
    from farkle_pi.devices.terminal import attached
    from farkle_pi.doctor.examination import examine
    from farkle_pi.doctor.machine import Machine

    if aim and as_json:
        raise typer.BadParameter("a live view has no JSON", param_hint="--aim")
    choice = camera_choice(camera)
    folder = data_folder(data_dir)
    photo = PHOTO.absolute()
    machine = Machine(ask=typer.echo if attached() and not as_json else None)
    # Importing lgpio leaves a pipe in the working directory, and fails where it cannot.
    with TemporaryDirectory() as scratch, chdir(scratch):
        if aim:
            _aim(folder, choice, attached())
        elif _print_all(examine(machine, folder, choice, photo), as_json):
            raise typer.Exit(1)
