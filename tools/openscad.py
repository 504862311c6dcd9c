"""Runs OpenSCAD on the sources in hardware/parts."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

SOURCES = Path(__file__).parents[1] / "hardware/parts"
NO_OPENSCAD = "OpenSCAD is missing: `sudo apt install openscad`, or see openscad.org/downloads"

Echoes: TypeAlias = dict[str, Any]


class RenderError(Exception):
    """OpenSCAD failed, or warned."""


def render(source: Path, output: Path, options: Sequence[str] = (), **values: object) -> Echoes:
    """Render a source to an STL, a PNG or an `.echo` file, and return the values that it echoes.

    Args:
        values: Variables to set in place of the source's own, such as `camera="module2"`.

    Raises:
        RenderError: OpenSCAD failed, or warned.
    """
    command = ["openscad", "--hardwarnings", "-o", str(output), *options]
    command += [f"-D{name}={json.dumps(value)}" for name, value in values.items()]
    if output.suffix == ".stl":
        command += ["--export-format", "binstl"]
    if output.suffix == ".png" and sys.platform == "linux" and "DISPLAY" not in os.environ:
        command = ["xvfb-run", "--auto-servernum", *command]
    done = subprocess.run([*command, str(source)], capture_output=True, text=True, check=False)
    messages = done.stderr
    if output.suffix == ".echo":
        messages += output.read_text("utf-8")
    if done.returncode or re.search("^(ERROR|WARNING)", messages, re.MULTILINE):
        raise RenderError(f"{source.name}: {messages.strip()}")
    return {name: json.loads(value) for name, value in re.findall(r"ECHO: (\w+) = (.*)", messages)}


def echoes(name: str = "figures", **values: Any) -> Echoes:
    """The values that one of the sources echoes. This is quick, since nothing is rendered."""
    with TemporaryDirectory() as folder:
        return render(SOURCES / f"{name}.scad", Path(folder, "out.echo"), **values)
