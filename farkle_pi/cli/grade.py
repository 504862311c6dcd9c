"""`farkle-pi grade`: measures the reader on labelled pictures."""

import time
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Annotated

import typer

from farkle_pi.cli.options import DataDir, Json, Weights, make_reader
from farkle_pi.cli.output import bad_path, emit, with_progress
from farkle_pi.game.dice import spell
from farkle_pi.recording.labels import read_labels
from farkle_pi.store.folders import writing
from farkle_pi.support.errors import FarkleError

if TYPE_CHECKING:
    from farkle_pi.vision.grading import Tally
    from farkle_pi.vision.net_io import Array

MOST_MISSES_SHOWN = 48


def _table(tally: "Tally") -> list[list[int]]:
    """Rows are labelled faces and columns read ones. The first of each is "no die"."""
    return [[tally.confusion[labelled, read] for read in range(7)] for labelled in range(7)]


def _as_record(
    folder: Path, tally: "Tally", times: list[float], misses: list[str]
) -> dict[str, object]:
    return {
        "folder": str(folder),
        "throws": tally.throws,
        "right": tally.right,
        "sure": tally.sure,
        "sure_and_wrong": tally.sure_and_wrong,
        "misses": misses,
        "confusion": _table(tally),
        "ms": round(median(times), 1),
    }


def _describe(folder: Path, tally: "Tally", times: list[float], misses: list[str]) -> None:
    print(f"{folder}: {tally}")
    print(f"  {median(times):.0f} ms a picture at the median, {max(times):.0f} ms at most")
    names = ["none", *"123456"]
    print("  labelled \\ read" + "".join(f"{name:>6}" for name in names))
    for name, row in zip(names, _table(tally), strict=True):
        print(f"  {name:>15}" + "".join(f"{count or '.':>6}" for count in row))
    for miss in misses:
        print(f"  missed {miss}")


def grade(
    folders: Annotated[
        list[Path], typer.Argument(help="Folders of pictures, each with a labels.jsonl.")
    ],
    sheet: Annotated[
        Path, typer.Option(metavar="FILE", help="Where the contact sheet of misses goes.")
    ] = Path("misses.jpg"),
    weights: Weights = None,
    data_dir: DataDir = None,
    as_json: Json = False,
) -> None:
    """Measure the reader on labelled pictures. Example: farkle-pi grade my-dice/"""
    from farkle_pi.vision.annotate import annotated, contact_sheet, tile
    from farkle_pi.vision.grading import Tally
    from farkle_pi.vision.pictures import open_shrunk, to_jpeg

    if sheet.suffix.lower() not in (".jpg", ".jpeg"):
        raise typer.BadParameter("its name must end in .jpg", param_hint="--sheet")
    reader = make_reader(weights, data_dir)
    failed = False
    tiles: list[Array] = []
    for folder in folders:
        tally, times, misses = Tally(), list[float](), list[str]()
        try:
            labels = read_labels(folder)
            if any((folder / label.file).resolve() == sheet.resolve() for label in labels):
                raise typer.BadParameter(f"{sheet} is one of the pictures", param_hint="--sheet")
        except FarkleError as error:
            bad_path(folder, error, as_json)
            labels, failed = [], True
        for label in with_progress(labels, f"Grading {folder.name}"):
            try:
                picture, _ = open_shrunk(folder / label.file)
            except FarkleError as error:
                bad_path(folder / label.file, error, as_json)
                failed = True
                continue
            start = time.perf_counter()
            reading = reader.read(picture)
            times.append(1000 * (time.perf_counter() - start))
            if not tally.add(reading, label.faces):
                misses.append(label.file)
                caption = [
                    f"{label.file}: {spell(sorted(label.faces))}",
                    f"{'SURE' if reading.sure else 'unsure'}: {spell(reading.faces)}",
                ]
                if len(tiles) < MOST_MISSES_SHOWN:
                    tiles.append(tile(annotated(picture, reading), caption))
        if times and as_json:
            emit(_as_record(folder, tally, times, misses))
        elif times:
            _describe(folder, tally, times, misses)
    if tiles:
        with writing(sheet) as draft:
            draft.write_bytes(to_jpeg(contact_sheet(tiles)))
        if not as_json:
            print(f"The misses are in {sheet}")
    raise typer.Exit(1 if failed else 0)
