"""Draws the build guide's pictures of the printed parts."""

import json
import math
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps
from ttf_opensans import opensans

from tools import openscad

PICTURES = Path(__file__).parents[1] / "hardware/pictures"
CELL = 220  # pixels for each part on the sheet
COLUMNS = 5


def _picture(source: Path, turn: str, size: int, **values: Any) -> Image.Image:
    """The source with dark edges on white, drawn large and shrunk so that it is smooth."""
    view = [f"--camera=0,0,0,{turn},0", "--viewall", "--autocenter", "--projection=o"]
    look = ["--imgsize=2400,2400", "--colorscheme=Tomorrow"]
    with TemporaryDirectory() as folder:
        openscad.render(source, Path(folder, "view.png"), [*view, *look], **values)
        picture = Image.open(Path(folder, "view.png")).convert("RGB")
    background = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    difference = ImageChops.difference(picture, background).convert("L")
    drawn = difference.point(lambda level: 255 if level else 0)
    picture = Image.composite(picture, Image.new("RGB", picture.size, "white"), drawn)
    edges = picture.convert("L").filter(ImageFilter.FIND_EDGES).filter(ImageFilter.MaxFilter(3))
    picture.paste("#1c2733", mask=edges.point(lambda level: 150 if level > 8 else 0))
    return ImageOps.contain(picture.crop(drawn.getbbox()), (size, size), Image.Resampling.LANCZOS)


def _save(picture: Image.Image, name: str) -> None:
    small = ImageOps.expand(picture, 16, "white").quantize(255, Image.Quantize.MAXCOVERAGE)
    small.save(PICTURES / f"{name}.png", optimize=True)


def _sheet(stls: Mapping[str, Path]) -> Image.Image:
    """Every part as it lies on the bed, each to its own scale."""
    sheet = Image.new("RGB", (CELL * COLUMNS, CELL * math.ceil(len(stls) / COLUMNS)), "white")
    font = ImageFont.truetype(str(opensans(600).path), 18)
    for index, (name, stl) in enumerate(stls.items()):
        with TemporaryDirectory() as folder:
            source = Path(folder, "part.scad")
            text = f'color("#8fb0d1") import({json.dumps(str(stl))}, convexity = 10);'
            source.write_text(text, "utf-8")
            part = _picture(source, "52,0,62" if name == "holder" else "52,0,-62", CELL - 40)
        row, column = divmod(index, COLUMNS)
        middle = CELL * column + CELL // 2
        top = CELL * row
        sheet.paste(part, (middle - part.width // 2, top + (CELL - 36 - part.height) // 2))
        ImageDraw.Draw(sheet).text((middle, top + CELL - 22), name, "#223", font, "mm")
    return sheet


def write_pictures(stls: Mapping[str, Path]) -> None:
    """Draw these STL files by name, and then the whole box, both together and apart."""
    _save(_sheet(stls), "parts")
    for name, apart in (("assembly", 0), ("exploded", 1)):
        _save(_picture(openscad.SOURCES / "assembly.scad", "68,0,17", 760, apart=apart), name)
