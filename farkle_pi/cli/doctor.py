"""farkle-pi doctor"""

import shutil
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

if TYPE_CHECKING:
    from PIL.Image import Image

PHOTO = Path("doctor.jpg")
COLOURS = {Verdict.OK: "green", Verdict.WARNING: "yellow", Verdict.FAILED: "red"}
CHECK_WIDTH, VERDICT_WIDTH = 18, 16


def _print(result: Result) -> None:
    indent = CHECK_WIDTH + VERDICT_WIDTH
    room = max(40, shutil.get_terminal_size((100, 24)).columns - indent - 1)
    lines = [
        line
        for text in (result.found, result.advice and f"-> {result.advice}")
        for line in wrap(text, room, break_long_words=False, break_on_hyphens=False)
    ]
    verdict = typer.style(f"{result.verdict:<{VERDICT_WIDTH}}", COLOURS.get(result.verdict))
    typer.echo(f"{result.check:<{CHECK_WIDTH}}{verdict}" + f"\n{'':<{indent}}".join(lines))


def _report(results: Iterable[Result], as_json: bool) -> bool:
    """Whether any failed."""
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
    from rich.live import Live
    from rich.text import Text

    from farkle_pi.devices.cameras import open_camera
    from farkle_pi.doctor.aim import aim
    from farkle_pi.doctor.bench import Bench
    from farkle_pi.output.text_art import as_blocks, as_braille

    live = Live(auto_refresh=False, transient=True)
    hint = "Bring the whole tray into view, with dice in it. Ctrl-C ends."

    def mirror(picture: "Image") -> None:
        roomy = live.console.width >= picture.width and live.console.height > picture.height / 2 + 1
        rows = (as_blocks if roomy else as_braille)(picture)
        live.update(Text("\n".join([*rows, hint]), no_wrap=True), refresh=True)

    bench = Bench(camera=partial(open_camera, locked=False))
    with suppress(KeyboardInterrupt), live if on_screen else nullcontext():
        aim(bench, folder, camera, mirror if on_screen else None)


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
    from farkle_pi.doctor.bench import Bench
    from farkle_pi.doctor.examination import examine

    if aim and as_json:
        raise typer.BadParameter("a live view has no JSON", param_hint="--aim")
    choice, folder, photo = camera_choice(camera), data_folder(data_dir), PHOTO.absolute()
    bench = Bench(ask=typer.echo if attached() and not as_json else None)
    # Importing lgpio leaves a pipe in the working directory, and fails where it cannot.
    with TemporaryDirectory() as scratch, chdir(scratch):
        if aim:
            _aim(folder, choice, attached())
        elif _report(examine(bench, folder, choice, photo), as_json):
            raise typer.Exit(1)
