"""Fine-tunes the reader on one's own dice."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from farkle_pi.support.errors import InvalidInputError
from farkle_pi.vision.grading import Tally
from farkle_pi.vision.nets import Nets
from farkle_pi.vision.reader import Reader
from models.training.decoys import add_decoys
from models.training.drawing import draw_scenes
from models.training.fit import fit
from models.training.nets import restore
from models.training.photos import Photo, hold_out, labelled, to_scenes
from models.training.recipe import NETS, use_one_core
from models.training.tracing.textures import Artwork

SHIPPED = Path(__file__).parents[1] / "weights"
HELD_OUT = 4  # every fourth picture
RATES = (0.0008, 0.0)


def _grade(weights: Path, photos: Sequence[Photo]) -> Tally:
    reader, tally = Reader(weights), Tally()
    for path, label in photos:
        tally.add(reader.read(path), label.faces)
    return tally


def tune(folder: Path, out: Path, steps: int, seed: int) -> None:
    """Go on training the shipped weights on a folder of labelled pictures, and report the gain."""
    use_one_core()
    torch.manual_seed(seed)
    taught, held = hold_out(labelled(folder), every=HELD_OUT)
    if not held:
        raise InvalidInputError(f"{folder}: tuning needs {HELD_OUT} labelled pictures or more")
    if out.resolve() == SHIPPED.resolve():
        raise InvalidInputError(f"{out} holds the weights to start from: give another folder")
    before, rng = _grade(SHIPPED, held), np.random.default_rng(seed)
    real = to_scenes(SHIPPED, taught)
    if not real:
        raise InvalidInputError(
            f"{folder}: the dice were not found in any picture. Add boxes to the labels"
        )
    print(
        f"Learning from {len(real)} pictures, and from drawn ones so that nothing is forgotten",
        flush=True,
    )
    drawn = draw_scenes(rng, max(20, 2 * steps), Artwork(), real)
    add_decoys(Nets(SHIPPED), real, real=True)
    add_decoys(Nets(SHIPPED), drawn, real=False)
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as work:
        for name, (make_net, make_lessons) in NETS.items():
            net = restore(make_net(), SHIPPED / f"{name}.onnx")
            fit(net, make_lessons(rng, drawn, real).loss, steps, RATES, Path(work, name))
            shutil.copy(Path(work, f"{name}.onnx"), out)
    print(f"On the pictures held out\n  before: {before}\n  after:  {_grade(out, held)}")
    print(
        f'If that is better, put this in settings.toml:\n  weights = "{out.resolve().as_posix()}"'
    )
