"""`farkle-pi teach`: learns faces without pips from labelled pictures."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from farkle_pi.cli.options import DataDir, Json, Weights, make_reader
from farkle_pi.cli.output import bad_path, report, with_progress
from farkle_pi.recording.labels import read_labels
from farkle_pi.store.folders import data_folder
from farkle_pi.store.lesson_book import LessonBook
from farkle_pi.support.errors import FarkleError

HOW_TO_HELP = (
    "The labels do not say which face they are. "
    "Add a picture with only one kind of them on top, or give the labels boxes."
)


def _summary(faces: list[int], seen: int, unnamed: int) -> str:
    counts = ", ".join(f"{count} for the {face}" for face, count in sorted(Counter(faces).items()))
    if not seen:
        return "Nothing to learn: no die without pips on top was found in these pictures."
    lines = [f"New lessons: {counts or 'none'}."]
    if unnamed:
        lines.append(f"Still unknown: {unnamed} of the {seen} tops without pips. {HOW_TO_HELP}")
    else:
        lines.append(f"Every top without pips is known ({seen} in these pictures).")
    return "\n".join(lines)


def teach(
    folder: Annotated[Path, typer.Argument(help="Pictures of your dice, with a labels.jsonl.")],
    afresh: Annotated[bool, typer.Option("--afresh", help="Forget all earlier lessons.")] = False,
    weights: Weights = None,
    data_dir: DataDir = None,
    as_json: Json = False,
) -> None:
    """Learn faces that have a picture or a numeral. Example: farkle-pi teach my-dice/"""
    from farkle_pi.vision.pictures import open_shrunk
    from farkle_pi.vision.teaching import example_of, lessons_from

    labels, reader = read_labels(folder), make_reader(weights, data_dir)
    examples = []
    for label in with_progress(labels, f"Learning from {folder.name}"):
        try:
            picture, shrunk = open_shrunk(folder / label.file)
        except FarkleError as error:
            bad_path(folder / label.file, error, as_json)
            continue
        places = [(face, x / shrunk, y / shrunk) for face, x, y, _, _ in label.boxes]
        examples.append(example_of(reader, picture, label.faces, places))
    if not examples:
        raise typer.Exit(1)
    book, lessons = LessonBook(data_folder(data_dir)), lessons_from(examples)
    earlier = book.by_name()
    added = book.add(lessons)
    if afresh:
        book.forget(name for name, lesson in earlier.items() if lesson not in lessons)
    kept = book.by_name()
    faces = [kept[name].face for name in added if name in kept]
    seen = sum(len(example.named) + len(example.tops) for example in examples)
    unnamed = sum(example.unknown_to(list(kept.values())) for example in examples)
    record = {"pictures": len(examples), "lessons": sorted(faces), "tops": seen, "unknown": unnamed}
    report(record, _summary(faces, seen, unnamed), as_json)
    raise typer.Exit(1 if len(examples) < len(labels) else 0)
