"""The camera's view on the panel, for aiming and focusing. OpenCV is loaded on first use."""

from typing import TYPE_CHECKING

from PIL import Image

from farkle_pi.box.panels.canvas import HEIGHT, MEDIUM, SMALL, WIDTH, Canvas
from farkle_pi.box.panels.colour_canvas import AMBER, GAP, QUIET, RAISED, Area, ColourCanvas
from farkle_pi.support.language import IN_ENGLISH, Language
from farkle_pi.support.words import _

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array

ROOM = 100  # for the view, with the sharpness beside it
FAINTEST = 10  # grey levels; below that it is noise or the felt's weave
PATCH = 192  # the side of the part of a frame whose sharpness is measured, in pixels
FOCUS_STRIP = 44  # its height, under a colour panel's view
FINE, COARSE = 1.0, 3.0  # blurs, in pixels


def sharpness(picture: "Array") -> float:
    """From 0 to 100, at any brightness: how much more blur would flatten the strongest edges."""
    import cv2
    import numpy as np

    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32)
    fine, coarse = (
        cv2.magnitude(*(cv2.Sobel(soft, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1))))
        for soft in (cv2.GaussianBlur(grey, (0, 0), blur) for blur in (FINE, COARSE))
    )
    steep, gentle = (float(np.percentile(slope, 99)) for slope in (fine, coarse))
    if gentle < 1:  # there is no edge to judge by
        return 0.0
    return 100 * min(1, max(0, (steep / gentle - 1) / (COARSE / FINE - 1)))


def _busiest_patch(frame: "Array", small: "Array") -> "Array":
    """The part of the frame with dice in it. The whole frame would take too long on a Zero 2 W."""
    import cv2

    scale = frame.shape[1] / small.shape[1]
    # Corners and spots answer to this, and the tray's straight edges do not.
    spots = cv2.GaussianBlur(cv2.cornerMinEigenVal(small, 3), (0, 0), 2)
    x, y = (max(0, round((at + 0.5) * scale) - PATCH // 2) for at in cv2.minMaxLoc(spots)[3])
    return frame[y : y + PATCH, x : x + PATCH]


def _drawing(small: "Array") -> Image.Image:
    """The picture in lit and dark pixels: dice of any colour as spots, and edges as lines."""
    import cv2
    import numpy as np

    ground = cv2.medianBlur(small, 15)
    standing_out = cv2.absdiff(small, ground).max(axis=2)
    lit = standing_out > max(FAINTEST, 0.4 * float(np.percentile(standing_out, 99.7)))
    lit |= cv2.Canny(ground, 4 * FAINTEST, 8 * FAINTEST) > 0
    return Image.fromarray(lit)


def _shrunk(frame: "Array", width: int, height: int) -> "Array":
    """The whole frame, in its own shape, as large as fits the room."""
    import cv2

    scale = min(width / frame.shape[1], height / frame.shape[0])
    across, down = (max(1, round(side * scale)) for side in (frame.shape[1], frame.shape[0]))
    # Averaging every pixel of a large frame would be slow, so a sample of them is averaged.
    samples = cv2.resize(frame, (4 * across, 4 * down), interpolation=cv2.INTER_NEAREST)
    return cv2.resize(samples, (across, down), interpolation=cv2.INTER_AREA)


def _focus(frame: "Array", small: "Array") -> int:
    import cv2

    return round(sharpness(_busiest_patch(frame, cv2.cvtColor(small, cv2.COLOR_BGR2GRAY))))


def viewfinder(frame: "Array", language: Language = IN_ENGLISH) -> Image.Image:
    """The frame for the small panel, in a border, with its sharpness as a figure and a bar."""
    small = _shrunk(frame, ROOM - 2, HEIGHT - 2)
    focus = _focus(frame, small)
    down, across = small.shape[:2]
    canvas = Canvas(language)
    left, top = (ROOM - across) // 2, (HEIGHT - down) // 2
    canvas.box(left - 1, top - 1, left + across, top + down)
    canvas.image.paste(_drawing(small), (left, top))
    middle, room = (ROOM + WIDTH + 1) // 2, WIDTH - ROOM - 1
    canvas.text(_("focus"), middle, 8, (SMALL,), room, align=0.5)
    canvas.text(str(focus), middle, 22, (MEDIUM,), room, align=0.5)
    canvas.box(middle - 8, 25, middle + 7, 25)  # the bar's top
    canvas.box(middle - 4, HEIGHT - 1 - round(focus * (HEIGHT - 27) / 100), middle + 3, HEIGHT - 1)
    return canvas.image


def colour_viewfinder(
    frame: "Array", size: tuple[int, int], language: Language = IN_ENGLISH
) -> Image.Image:
    """The frame for a colour panel, with its sharpness as a figure and a bar."""
    canvas = ColourCanvas(size, language)
    room = canvas.height - FOCUS_STRIP
    picture = Image.fromarray(_shrunk(frame, canvas.width, room)[:, :, ::-1])
    canvas.image.paste(picture, ((canvas.width - picture.width) // 2, (room - picture.height) // 2))
    focus = _focus(frame, _shrunk(frame, ROOM - 2, HEIGHT - 2))
    canvas.line(_("Focus {focus}", focus=focus), Area(GAP, room + 2, 84, 22), 18, AMBER, align=0)
    bar = Area(96, room + 7, canvas.width - 96 - GAP, 12)
    canvas.fill(bar, RAISED)
    canvas.fill(bar._replace(width=max(1, bar.width * focus // 100)), AMBER)
    canvas.line(_("Any button goes back"), canvas.strip(room + 24, 18), 14, QUIET)
    return canvas.image
