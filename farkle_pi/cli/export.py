"""`farkle-pi export` zips the fixes and recordings for a bug report."""

from pathlib import Path
from typing import Annotated

import typer

from farkle_pi.cli.options import DataDir, Json, make_reader
from farkle_pi.cli.output import emit
from farkle_pi.recording.export import EXPORT_FILE, write_export
from farkle_pi.store.folders import data_folder


def export(
    file: Annotated[Path, typer.Argument(help="The zip to write.")] = Path(EXPORT_FILE),
    data_dir: DataDir = None,
    as_json: Json = False,
) -> None:
    """Zip the saved fixes and bundles, for a bug report. Example: farkle-pi export report.zip"""
    names = write_export(data_folder(data_dir), file, lambda: make_reader(None, data_dir))
    if as_json:
        emit({"file": str(file), "contents": names})
    else:
        print(f"Wrote {file}:", *names, sep="\n  ")
