"""A folder of pictures with a `labels.jsonl` that says what each one shows."""

import logging
from collections.abc import Container
from pathlib import Path
from typing import Annotated

import msgspec

from farkle_pi.store.folders import PRIVATE, writing
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.text import lines_of, read_text

LABELS = "labels.jsonl"
_FORM = 'A label is {"file": "01.jpg", "faces": [1, 6]}, with faces from 1 to 6'

log = logging.getLogger(__name__)


class Label(msgspec.Struct, frozen=True, omit_defaults=True):
    """The true faces in one picture."""

    file: str
    faces: list[Annotated[int, msgspec.Meta(ge=1, le=6)]]
    boxes: list[tuple[int, float, float, float, float]] = []  # face, centre x, y, width, height


def read_labels(folder: Path) -> list[Label]:
    """A folder's labels. Where a picture has several, the last one holds.

    Raises:
        InvalidInputError: There are none, or a line is not a label.
    """
    labels = {}
    for number, line in enumerate(lines_of(read_text(folder / LABELS)), 1):
        if line.strip():
            try:
                typed = msgspec.json.decode(line, type=dict[str, object])
                lowered = {key.lower(): value for key, value in typed.items()}
                label = msgspec.convert(lowered, Label, strict=False)
            except (ValueError, RecursionError) as error:
                raise InvalidInputError(
                    f"{folder / LABELS}, line {number}: {error}. {_FORM}"
                ) from error
            labels[label.file] = label
    if not labels:
        raise InvalidInputError(f"{folder / LABELS}: there are no labels in it")
    return list(labels.values())


def drop_labels(folder: Path, files: Container[str]) -> None:
    """Remove the labels of these pictures."""
    try:
        kept = [label for label in read_labels(folder) if label.file not in files]
    except InvalidInputError:
        log.warning("The labels cannot be read, so they are left as they are", exc_info=True)
        return
    with writing(folder / LABELS) as draft:
        draft.write_bytes(msgspec.json.Encoder().encode_lines(kept))


def add_label(folder: Path, label: Label) -> None:
    """Add one label to the end of a folder's labels."""
    (folder / LABELS).touch(PRIVATE)
    with (folder / LABELS).open("ab") as file:
        file.write(msgspec.json.encode(label) + b"\n")
