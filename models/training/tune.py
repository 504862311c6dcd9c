"""Fine-tunes the reader on one's own dice."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from farkle_pi.errors import InvalidInputError
from farkle_pi.vision.grading import Tally
from farkle_pi.vision.nets import Nets
from farkle_pi.vision.reader import Reader
from models.training.decoys import add_decoys
from models.training.fit import fit
from models.training.nets import restore
from models.training.photos import Photo, adopt, bare_patches, hold_out, labelled
from models.training.recipe import NETS, use_one_core
from models.training.scenes import any_scene

SHIPPED = Path(__file__).parents[1] / "weights"
HELD_OUT = 4  # every fourth picture
RATE = 0.0008


def _grade(weights: Path, photos: Sequence[Photo]) -> Tally:
    reader, tally = Reader(weights), Tally()
    for path, label in photos:
        tally.add(reader.read(path), label.faces)
    return tally


def tune(folder: Path, out: Path, steps: int, seed: int) -> None:
    use_one_core()
    torch.manual_seed(seed)
    taught, held = hold_out(labelled(folder), every=HELD_OUT)
    if not held:
        raise InvalidInputError(f"{folder}: tuning needs {HELD_OUT} labelled pictures or more")
    if out.resolve() == SHIPPED.resolve():
        raise InvalidInputError(f"{out} holds the weights to start from: give another folder")
    before, rng = _grade(SHIPPED, held), np.random.default_rng(seed)
    real = adopt(SHIPPED, taught)
    if not real:
        raise InvalidInputError(
            f"{folder}: the dice were not found in any picture. Add boxes to the labels"
        )
    print(
        f"Learning from {len(real)} pictures, and from drawn ones so that nothing is forgotten",
        flush=True,
    )
    grounds = bare_patches(rng, real, 100)
    drawn = [any_scene(rng, grounds) for _ in range(max(20, 2 * steps))]
    add_decoys(Nets(SHIPPED), real, (16, 34, 75), real=True)
    add_decoys(Nets(SHIPPED), drawn, (17, 32), real=False)
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as work:
        for name, (make_net, make_lessons) in NETS.items():
            net = restore(make_net(), SHIPPED / f"{name}.onnx")
            fit(net, make_lessons(rng, drawn, real).loss, steps, RATE, Path(work, name))
            shutil.copy(Path(work, f"{name}.onnx"), out)
    print(f"On the pictures held out\n  before: {before}\n  after:  {_grade(out, held)}")
    print(
        f'If that is better, put this in settings.toml:\n  weights = "{out.resolve().as_posix()}"'
    )
