"""Pictures for people: each die marked, and contact sheets."""

from collections.abc import Sequence

import cv2
import numpy as np

from farkle_pi.events.camera_events import About
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.reader import Reading

GREEN, AMBER, BLACK, WHITE = (90, 220, 70), (0, 170, 255), (0, 0, 0), (255, 255, 255)
TILE, CAPTION, COLUMNS = 400, 44, 4


def annotated(picture: Array, reading: Reading) -> Array:
    """Sure dice are ringed in green, and unsure ones in amber with a question mark.

    A place that may hold a die, which was not counted, gets an amber square.
    """
    marked = picture.copy()
    for doubt in (doubt for doubt in reading.doubts if doubt.about is About.MAYBE_A_DIE):
        left, top, side = doubt.x - 0.7 * doubt.size, doubt.y - 0.7 * doubt.size, 1.4 * doubt.size
        box = round(left), round(top), round(side), round(side)
        cv2.rectangle(marked, box, AMBER, max(1, round(doubt.size / 22)))
    for die in reading.dice:
        colour = GREEN if die.sure else AMBER
        centre = (round(die.x), round(die.y))
        size = max(die.size, max(picture.shape) / 30)
        line, radius = max(1, round(size / 22)), round(size * 0.3)
        cv2.circle(marked, centre, round(die.size * 0.8), colour, line, cv2.LINE_AA)
        corner = np.array(centre) + np.array([1, -1]) * (die.size * 0.57 + radius * 0.5)
        x, y = np.clip(corner, radius, np.array(picture.shape[1::-1]) - radius).astype(int).tolist()
        cv2.circle(marked, (x, y), radius, colour, -1, cv2.LINE_AA)
        text = str(die.face) if die.sure else "?" if die.unknown else f"{die.face}?"
        scale = size / (55 if die.sure else 80)
        (across, down), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, line)
        start = (x - across // 2, y + down // 2)
        cv2.putText(marked, text, start, cv2.FONT_HERSHEY_SIMPLEX, scale, BLACK, line, cv2.LINE_AA)
    return marked


def tile(picture: Array, lines: Sequence[str]) -> Array:
    """A small copy of a picture under a caption of two lines, for a contact sheet."""
    scale = TILE / max(picture.shape)
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    small = small[:TILE, :TILE]
    card = np.zeros((TILE + CAPTION, TILE + 4, 3), np.uint8)
    card[CAPTION : CAPTION + small.shape[0], : small.shape[1]] = small
    for row, line in enumerate(lines):
        cv2.putText(
            card, line, (4, 18 + 19 * row), cv2.FONT_HERSHEY_SIMPLEX, 0.5, WHITE, 1, cv2.LINE_AA
        )
    return card


def contact_sheet(tiles: Sequence[Array]) -> Array:
    """The tiles in rows, as one picture."""
    columns = min(COLUMNS, len(tiles))
    blanks = [np.zeros_like(tiles[0]) for _ in range(-len(tiles) % columns)]
    padded = [*tiles, *blanks]
    return np.vstack(
        [np.hstack(padded[at : at + columns]) for at in range(0, len(padded), columns)]
    )
