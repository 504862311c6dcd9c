"""`python -m tools.parts` renders the printed parts as STLs, and with `--pictures` draws them."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps
from ttf_opensans import opensans

ROOT = Path(__file__).parents[1]
SOURCES, PICTURES = ROOT / "hardware/parts", ROOT / "hardware/pictures"
PARTS = ("tray", "strip", "foot", "mast", "holder", "lamp_arm", "case", "lid", "switch_bar", "caps")
NO_OPENSCAD = "OpenSCAD is missing: `sudo apt install openscad`, or see openscad.org/downloads"

Echoes = dict[str, Any]


class RenderError(Exception):
    """OpenSCAD failed, or warned."""


def openscad(source: Path, output: Path, options: Sequence[str] = ()) -> Echoes:
    """Renders `source`, and returns the values that it echoes."""
    command = ["openscad", "--hardwarnings", "-o", str(output), *options, str(source)]
    if output.suffix == ".png" and sys.platform == "linux" and "DISPLAY" not in os.environ:
        command = ["xvfb-run", "--auto-servernum", *command]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    log = done.stderr + (output.read_text("utf-8") if output.suffix == ".echo" else "")
    if done.returncode or re.search("^(ERROR|WARNING)", log, re.MULTILINE):
        raise RenderError(f"{source.name}: {log.strip()}")
    return {name: json.loads(value) for name, value in re.findall(r"ECHO: (\w+) = (.*)", log)}


def defines(**values: str | float) -> list[str]:
    return [f"-D{name}={json.dumps(value)}" for name, value in values.items()]


def figures(options: Sequence[str] = ()) -> Echoes:
    with TemporaryDirectory() as folder:
        return openscad(SOURCES / "figures.scad", Path(folder, "figures.echo"), options)


def write_stls(
    folder: Path, options: Sequence[str] = (), names: Sequence[str] = PARTS
) -> dict[str, Echoes]:
    def write(name: str) -> Echoes:
        return openscad(SOURCES / f"{name}.scad", folder / f"{name}.stl", options)

    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(names, pool.map(write, names), strict=True))


def _photograph(source: Path, turn: str, size: int, options: Sequence[str] = ()) -> Image.Image:
    """Drawn large and shrunk, because OpenSCAD does not smooth edges."""
    view = [f"--camera=0,0,0,{turn},0", "--viewall", "--autocenter", "--projection=o"]
    look = ["--imgsize=2400,2400", "--colorscheme=Tomorrow"]
    with TemporaryDirectory() as folder:
        openscad(source, Path(folder, "view.png"), [*view, *look, *options])
        picture = Image.open(Path(folder, "view.png")).convert("RGB")
    paper = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    drawn = ImageChops.difference(picture, paper).convert("L").point(lambda v: 255 * (v > 0))
    picture = Image.composite(picture, Image.new("RGB", picture.size, "white"), drawn)
    edges = picture.convert("L").filter(ImageFilter.FIND_EDGES).filter(ImageFilter.MaxFilter(3))
    picture.paste("#1c2733", mask=edges.point(lambda v: 150 * (v > 8)))
    return ImageOps.contain(picture.crop(drawn.getbbox()), (size, size), Image.Resampling.LANCZOS)


def _save(picture: Image.Image, name: str) -> None:
    small = ImageOps.expand(picture, 16, "white").quantize(255, Image.Quantize.MAXCOVERAGE)
    small.save(PICTURES / f"{name}.png", optimize=True)


def _sheet(stls: Path) -> Image.Image:
    """Every part as it lies on the bed, each to its own scale."""
    side, columns = 220, 5
    sheet = Image.new("RGB", (side * columns, side * -(-len(PARTS) // columns)), "white")
    font = ImageFont.truetype(str(opensans(600).path), 18)
    for n, name in enumerate(PARTS):
        with TemporaryDirectory() as folder:
            source, stl = Path(folder, "part.scad"), json.dumps(str(stls / f"{name}.stl"))
            source.write_text(f'color("#8fb0d1") import({stl}, convexity = 10);', "utf-8")
            part = _photograph(source, "52,0,62" if name == "holder" else "52,0,-62", side - 40)
        x, y = side * (n % columns) + side // 2, side * (n // columns)
        sheet.paste(part, (x - part.width // 2, y + (side - 36 - part.height) // 2))
        ImageDraw.Draw(sheet).text((x, y + side - 22), name, "#223", font, "mm")
    return sheet


def write_pictures(stls: Path) -> None:
    _save(_sheet(stls), "parts")
    for name, apart in (("assembly", 0), ("exploded", 1)):
        _save(_photograph(SOURCES / "assembly.scad", "68,0,17", 760, defines(apart=apart)), name)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.parts", description=__doc__)
    parser.add_argument("--camera", choices=("module2", "module3", "module3wide"))
    parser.add_argument("--board", choices=("pi4", "pi5", "zero"))
    parser.add_argument("--out", type=Path, default=ROOT / "build/parts", help="for the STLs")
    parser.add_argument("--pictures", action="store_true", help="also redraw hardware/pictures")
    asked = parser.parse_args(arguments)
    chosen = {key: value for key in ("camera", "board") if (value := getattr(asked, key))}
    if asked.pictures and chosen:
        parser.error("the pictures show the default camera and board")
    if not shutil.which("openscad"):
        sys.exit(NO_OPENSCAD)
    try:
        found = figures(defines(**chosen))
        write_stls(asked.out, defines(**chosen))
        if asked.pictures:
            write_pictures(asked.out.resolve())
    except (RenderError, OSError) as error:
        sys.exit(str(error))
    print(f"The STLs are in {asked.out}. Print {found['sections']} of mast.stl and 1 of the rest.")
    print(f"The lens will be {found['lens_height']:.0f} mm above the felt.")
    print(f"The camera's ribbon must be longer than {found['ribbon_length']:.0f} mm.")


if __name__ == "__main__":
    main()
