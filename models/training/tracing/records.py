"""The tracer's structs as NumPy records, and the call that builds and runs it."""

import ctypes
import shutil
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from farkle_pi.sim.paint import Array
from farkle_pi.support.errors import InvalidInputError

MOST_BODIES = 28
MOST_STICKERS = 6
TEXTURE_SIDE = 256
DIE, BLOCK, CYLINDER = range(3)
NO_TEXTURE = -1
# Not -ffast-math, with which loading the library would change the arithmetic of the whole process.
COMPILER_OPTIONS = (
    "-std=c++17 -shared -fPIC -O3 -march=native -fno-math-errno -ffinite-math-only"
    " -fno-trapping-math -fno-signed-zeros -freciprocal-math"
)


def _struct(vectors: str, numbers: str, *arrays: tuple[str, Any, int]) -> np.dtype[Any]:
    fields: list[Any] = [(name, "f4", 3) for name in vectors.split()]
    fields += [(name, "f4") for name in numbers.split()]
    return np.dtype([*fields, *arrays])


BODY = _struct(
    "centre x_axis y_axis z_axis half colour vein",
    "shape rounding ball marbling vein_scale clear roughness shine metal"
    " dimple ripple texture texture_scale glow",
    ("faces", _struct("ink", "radius across along emblem in_colour"), 6),
)
SCENE = _struct(
    "eye right down ahead sky tint",
    "focal texture cosine sine contrast grain grain_scale shine roughness count",
    ("lamps", _struct("towards colour", "spread"), 2),
    ("stickers", _struct("", "texture x y size cosine sine"), MOST_STICKERS),
    ("bodies", BODY, MOST_BODIES),
)


@cache
def _library() -> ctypes.CDLL:
    if not shutil.which("c++"):
        raise InvalidInputError("drawing scenes needs a C++ compiler: `sudo apt install g++`")
    source = Path(__file__).with_name("tracer.cpp")
    with TemporaryDirectory() as folder:
        built = Path(folder, "tracer.so")
        subprocess.run(["c++", *COMPILER_OPTIONS.split(), source, "-o", built], check=True)
        return ctypes.CDLL(str(built))


def render(scene: Array, textures: Array, side: int) -> tuple[Array, Array]:
    """Trace a scene. Returns its linear light, and which body's upper face each pixel shows.

    A pixel that shows no upper face has -1.
    """
    light = np.zeros((side, side, 3), np.float32)
    owners = np.zeros((side, side), np.int32)
    _library().render(scene.ctypes, textures.ctypes, side, light.ctypes, owners.ctypes)
    return light, np.where(owners % 2 == 1, owners // 2 - 1, -1)
