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
from farkle_pi.store.folders import data_folder
from farkle_pi.support.printable import for_drawing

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
    print(f"{result.check:<{CHECK_WIDTH}}", end="", flush=True)
    typer.echo(verdict, for_drawing(sys.stdout), nl=False)  # Its colour is the only escape code.
    print(next_line.join(lines), flush=True)


def _print_all(results: Iterable[Result], as_json: bool) -> list[Result]:
    """Print each result as it comes and then the totals, and return the results."""
    printed = []
    for result in results:
        printed.append(result)
        if as_json:
            emit(result._asdict())
        else:
            _print(result)
    if not as_json:
        counts = Counter(result.verdict for result in printed)
        print("\n" + ", ".join(f"{verdict}: {counts[verdict]}" for verdict in Verdict))
    return printed


def _print_report(results: list[Result], folder: Path) -> None:
    from farkle_pi.doctor.examination import settings_or_defaults
    from farkle_pi.doctor.report import bench_report

    print("\nFor a bug report, paste this, and attach doctor.jpg if there is one:\n")
    print(bench_report(results, settings_or_defaults(folder)))


def _aim(folder: Path, camera: str | int | None, on_screen: bool) -> None:
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    from farkle_pi.box.text_art import as_blocks, as_braille
    from farkle_pi.camera.cameras import open_camera
    from farkle_pi.doctor.aim import aim
    from farkle_pi.doctor.machine import Machine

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
    bench: Annotated[
        bool, typer.Option("--bench", help="Try each part with you, and end with a short report.")
    ] = False,
    camera: Camera = None,
    data_dir: DataDir = None,
    as_json: Json = False,
) -> None:
    """Check the box, and say how to mend it. Example: farkle-pi doctor --camera 0"""
    from farkle_pi.box.terminal import attached
    from farkle_pi.camera.calibration import CalibrationFile
    from farkle_pi.camera.cameras import open_camera
    from farkle_pi.doctor.builder import Builder
    from farkle_pi.doctor.examination import examine
    from farkle_pi.doctor.machine import Machine

    if aim and as_json:
        raise typer.BadParameter("a live view has no JSON", param_hint="--aim")
    if bench and (aim or as_json):
        raise typer.BadParameter("it cannot go with --aim or --json", param_hint="--bench")
    choice = camera_choice(camera)
    folder = data_folder(data_dir)
    photo = PHOTO.absolute()
    somebody_is_there = bench or (attached() and not as_json)
    machine = Machine(
        ask=typer.echo if somebody_is_there else None,
        builder=Builder() if bench else None,
        camera=partial(open_camera, calibration=CalibrationFile(folder, read_only=True)),
    )
    # Importing lgpio leaves a pipe in the working directory, and fails where it cannot.
    with TemporaryDirectory() as scratch, chdir(scratch):
        if aim:
            _aim(folder, choice, attached())
            return
        results = _print_all(examine(machine, folder, choice, photo), as_json)
    if bench:
        _print_report(results, folder)
    if any(result.verdict is Verdict.FAILED for result in results):
        raise typer.Exit(1)
