"""The printed parts put together, and the push that tips them over.

The box is one rigid body on four rubber feet. It tips about the line between two feet when
push x height > weight x distance from that line to the centre of mass. The push is level, at the
top of the mast, and in the worst direction. The volumes and centres are those of the STL files.
"""

from functools import cache
from typing import Any

import numpy as np
import trimesh

from tools import openscad, parts

GRAVITY = 9.81
PLASTIC = 1.24e-6  # kg in a cubic mm of PLA
SHARES_SOLID = (0.4, 1.0)  # A light print weighs the box down less, and a solid one is top-heavy.
BASEBOARD = 1.0  # kg: the least that the parts list allows
LAMP = 0.05  # kg: the most that it allows
CAMERA_AND_TOP_SCREWS = 0.03  # The Pi and the low screws only help, and are left out.
RUBBER_FEET = 4  # mm tall


@cache
def _from_bed(stl: parts.Stl) -> Any:
    on_bed = openscad.echoes(stl.part, camera=stl.camera, board=stl.board)["on_bed"]
    return np.linalg.inv(on_bed)


@cache
def figures_of(camera: str, board: str = "pi4") -> openscad.Echoes:
    """What hardware/parts/figures.scad says of this box."""
    return openscad.echoes(camera=camera, board=board)


def assembled(camera: str, board: str = "pi4") -> dict[str, trimesh.Trimesh]:
    """Each shipped mesh by name, moved from the printer's bed to its place in the box."""
    meshes = {
        stl.part: trimesh.load_mesh(parts.STL_FOLDER / stl.file).apply_transform(_from_bed(stl))
        for stl in parts.stls_for(camera, board)
    }
    figures = figures_of(camera, board)
    for section in range(1, figures["sections"]):
        step = section * np.array(figures["mast_step"])
        meshes[f"mast {section + 1}"] = meshes["mast"].copy().apply_translation(step)
    return meshes


def tipping_push(camera: str, share_solid: float, baseboard: float = BASEBOARD) -> float:
    """The least push that tips the box, in newtons. `baseboard` is that board's mass in kg."""
    figures = figures_of(camera)
    middle = np.array(figures["baseboard_at"])
    masses = [
        (baseboard, middle),
        (LAMP, np.array(figures["lamp_pad"])[:2, 3]),
        (CAMERA_AND_TOP_SCREWS, np.zeros(2)),
    ]
    for mesh in assembled(camera).values():
        masses.append((mesh.volume * PLASTIC * share_solid, mesh.center_mass[:2]))
    total = sum(mass for mass, _ in masses)
    centre = sum(mass * place for mass, place in masses) / total

    *board_size, thickness = figures["baseboard"]
    to_feet = np.array(board_size) / 2 - figures["rubber_feet_inset"]
    to_nearest_line = (to_feet - np.abs(centre - middle)).min()
    height = figures["holder_top"] + thickness + RUBBER_FEET
    return float(total * GRAVITY * to_nearest_line / height)
