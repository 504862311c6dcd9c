"""`python -m tools.parts` writes the STL files in hardware/stl from their OpenSCAD sources."""

import argparse
import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from tools import openscad
from tools.part_pictures import write_pictures

STL_FOLDER = Path(__file__).parents[1] / "hardware/stl"
CAMERAS = ("module3", "module2", "module3wide")
CASE_FILES = {"pi4": "case_pi4_pi5.stl", "zero": "case_zero.stl"}  # by board
PARTS = ("tray", "strip", "foot", "mast", "holder", "lamp_arm", "case", "lid", "switch_bar", "caps")
DEPEND_ON_THE_CAMERA = ("foot", "mast", "holder", "lamp_arm")


class Stl(NamedTuple):
    """One file that a builder prints, and the source and choices that it is rendered from."""

    file: str
    part: str
    camera: str = "module3"
    board: str = "pi4"


def stls_for(camera: str = "module3", board: str = "pi4") -> list[Stl]:
    """The files that make up one box."""

    def stl(part: str) -> Stl:
        if part in DEPEND_ON_THE_CAMERA:
            return Stl(f"{camera}/{part}.stl", part, camera=camera)
        if part == "case":
            return Stl(CASE_FILES[board], part, board=board)
        return Stl(f"{part}.stl", part)

    return [stl(part) for part in PARTS]


def every_stl() -> list[Stl]:
    """The files for every camera and every board."""
    boxes = [stls_for(camera, board) for camera in CAMERAS for board in CASE_FILES]
    return sorted({stl for box in boxes for stl in box})


def write_stls(folder: Path, stls: Iterable[Stl]) -> None:
    """Render these files into a folder.

    Raises:
        RenderError: OpenSCAD failed, or warned.
    """

    def write(stl: Stl) -> None:
        (folder / stl.file).parent.mkdir(parents=True, exist_ok=True)
        source = openscad.SOURCES / f"{stl.part}.scad"
        openscad.render(source, folder / stl.file, camera=stl.camera, board=stl.board)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(write, stls))


def main(arguments: Sequence[str] | None = None) -> None:
    """Write the files that the command line names, and print the sizes that follow from them."""
    parser = argparse.ArgumentParser(prog="python -m tools.parts", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"only some of: {', '.join(PARTS)}")
    parser.add_argument("--out", type=Path, default=STL_FOLDER, help="another folder to write to")
    parser.add_argument("--pictures", action="store_true", help="also redraw hardware/pictures")
    asked = parser.parse_args(arguments)
    unknown = set(asked.parts) - set(PARTS)
    if unknown:
        parser.error(f"there is no part called {min(unknown)}")
    if not shutil.which("openscad"):
        sys.exit(openscad.NO_OPENSCAD)
    try:
        write_stls(asked.out, [stl for stl in every_stl() if stl.part in (asked.parts or PARTS)])
        if asked.pictures:
            write_pictures({stl.part: asked.out.resolve() / stl.file for stl in stls_for()})
        print(f"The STL files are in {asked.out}.")
        for camera in CAMERAS:
            figures = openscad.echoes(camera=camera)
            print(
                f"{camera}: print {figures['sections']} of mast.stl. The lens is "
                f"{figures['lens_height']:.0f} mm above the felt, and the ribbon's route is "
                f"{figures['ribbon_length']:.0f} mm."
            )
    except (openscad.RenderError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
