"""The `farkle-pi` command. Each command has a file, and loads what is slow only when it runs."""

import io
import os
import sys
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

from farkle_pi.cli import (
    advise,
    doctor,
    export,
    grade,
    history,
    keeps,
    odds,
    pair,
    play,
    read,
    replay,
    review,
    rules,
    setup,
    solve,
    teach,
)
from farkle_pi.cli.output import complain
from farkle_pi.support.errors import FarkleError
from farkle_pi.support.logs import log_verbosely, start_logging
from farkle_pi.support.printable import printable_output

VERBOSE_HELP = "Log each event, and each device that opens, to standard error."


def _set_verbose(wanted: bool) -> None:
    if wanted:
        log_verbosely()


class _CommandWithVerbose(TyperCommand):
    """Gives every command `--verbose`, so that it may come before or after the command's name."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        verbose = TyperOption(
            param_decls=["--verbose"],
            is_flag=True,
            default=False,
            expose_value=False,
            callback=lambda _context, _option, wanted: _set_verbose(wanted),
            help=VERBOSE_HELP,
        )
        self.params.append(verbose)


app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    play.play,
    pair.pair,
    setup.setup,
    doctor.doctor,
    rules.rules,
    history.history,
    read.read,
    keeps.keeps,
    replay.replay,
    grade.grade,
    teach.teach,
    export.export,
    odds.odds,
    advise.advise,
    solve.solve,
    review.review,
):
    app.command(cls=_CommandWithVerbose)(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"farkle-pi {version('farkle-pi')}")
        raise typer.Exit


@app.callback()
def about(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
    verbose: Annotated[bool, typer.Option("--verbose", help=VERBOSE_HELP)] = False,
) -> None:
    """Watches a dice tray and keeps the score of Farkle."""
    _set_verbose(verbose)


def main() -> None:
    """Run the command in `sys.argv`, and print any error of ours as one line."""
    # Damaged videos and missing webcams get our own message, without OpenCV's and FFmpeg's.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    # Without this, Windows takes many seconds to open a webcam, and as long to set its size.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    with printable_output():
        start_logging()
        _run()


def _run() -> None:
    try:
        try:
            app()
        finally:
            print(end="", flush=True)  # which, unlike flush, bears a closed standard output
    except FarkleError as error:
        complain(error)
        sys.exit(1)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            complain(f"{error.filename or 'standard output'}: {error.strerror}")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or else the exit would try to flush it again
        sys.exit(1)
