"""The whole training, in rounds, on two cores. Run again, it goes on where it stopped."""

import os
import pickle
import shutil
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from farkle_pi.vision.nets import Nets
from models.training.classifying import ClassifierLessons
from models.training.decoys import add_decoys
from models.training.finding import FinderLessons
from models.training.fit import fit
from models.training.marks import Mark, Scene
from models.training.nets import Classifier, Finder
from models.training.photos import adopt, bare_patches, hold_out, labelled
from models.training.scenes import any_scene

SCENES_A_SHEAF = 1000
Lessons = type[FinderLessons] | type[ClassifierLessons]
NETS: dict[str, tuple[Callable[[], torch.nn.Module], Lessons]] = {
    "finder": (Finder, FinderLessons),
    "classifier": (Classifier, ClassifierLessons),
}


@dataclass(frozen=True)
class Round:
    name: str
    sheaves: int  # of drawn scenes, with those of earlier rounds
    steps: dict[str, int]
    rate: float


# The first round sees drawn scenes alone. Its networks then place the dice in the photographs,
# and each round's finder supplies the next round's decoys.
ROUNDS = (
    Round("first", 12, {"finder": 5000, "classifier": 4500}, 0.012),
    Round("second", 12, {"finder": 9000, "classifier": 13000}, 0.008),
    Round("third", 22, {"finder": 13000, "classifier": 15000}, 0.005),
)


def use_one_core() -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def _make(path: Path, work: Callable[[], object]) -> None:
    if not path.exists():
        path.with_suffix(".part").write_bytes(pickle.dumps(work()))
        path.with_suffix(".part").replace(path)
        print(f"{path.parent.name}/{path.name} is ready", flush=True)


def _load(path: Path) -> list[Any]:
    return list(pickle.loads(path.read_bytes())) if path.exists() else []


@dataclass(frozen=True)
class Recipe:
    work: Path
    photos: Path | None
    seed: int
    effort: float  # the share of the scenes and steps to use

    def folder(self, number: int) -> Path:
        return self.work / ROUNDS[number].name

    def drawn(self, number: int) -> list[Scene]:
        sheaves = range(ROUNDS[number].sheaves)
        return [scene for n in sheaves for scene in _load(self.work / f"scenes-{n:03}.pickle")]

    def draw(self, sheaf: int) -> None:
        def scenes() -> list[Scene]:
            rng = np.random.default_rng([self.seed, sheaf])
            real = _load(self.folder(1) / "photos.pickle")
            grounds = bare_patches(rng, real, 300)
            return [
                any_scene(rng, grounds) for _ in range(max(1, int(SCENES_A_SHEAF * self.effort)))
            ]

        _make(self.work / f"scenes-{sheaf:03}.pickle", scenes)

    def study_photos(self, number: int) -> None:
        def scenes() -> list[Scene]:
            taught, _ = hold_out(labelled(self.photos), every=10) if self.photos else ([], [])
            real = adopt(self.folder(number - 1), taught, least=0.08)
            add_decoys(Nets(self.folder(number - 1)), real, (16, 34, 75), real=True)
            return real

        _make(self.folder(number) / "photos.pickle", scenes)

    def study_drawn(self, number: int) -> None:
        def decoys() -> list[list[Mark]]:
            scenes = self.drawn(number)
            add_decoys(Nets(self.folder(number - 1)), scenes, (17, 32), real=False)
            return [scene.decoys for scene in scenes]

        _make(self.folder(number) / "decoys.pickle", decoys)

    def teach(self, number: int, name: str) -> None:
        this, (make_net, make_lessons) = ROUNDS[number], NETS[name]
        torch.manual_seed(self.seed)
        net, drawn = make_net(), self.drawn(number)
        if number:
            net.load_state_dict(torch.load(self.folder(number - 1) / f"{name}.pt")["net"])
            for scene, decoys in zip(
                drawn, _load(self.folder(number) / "decoys.pickle"), strict=True
            ):
                scene.decoys = decoys
        rng = np.random.default_rng([self.seed, number, 0])
        lessons = make_lessons(rng, drawn, _load(self.folder(number) / "photos.pickle"))
        steps = max(1, int(this.steps[name] * self.effort))
        fit(net, lessons.loss, steps, this.rate, self.folder(number) / name)

    def run(self, out: Path) -> None:
        os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        with ProcessPoolExecutor(2, get_context("spawn"), use_one_core) as cores:

            def together(*jobs: Callable[[], None]) -> None:
                for job in [cores.submit(job) for job in jobs]:
                    job.result()

            def drawing(number: int) -> list[Callable[[], None]]:
                return [partial(self.draw, sheaf) for sheaf in range(ROUNDS[number].sheaves)]

            for number in range(len(ROUNDS)):
                self.folder(number).mkdir(parents=True, exist_ok=True)
                if number:
                    together(partial(self.study_photos, number), partial(self.study_drawn, number))
                else:
                    together(*drawing(0))
                teaching = [partial(self.teach, number, name) for name in ("classifier", "finder")]
                # The finder is done first, and its core then draws the next round's scenes.
                together(*teaching, *drawing(min(number + 1, len(ROUNDS) - 1)))
        out.mkdir(parents=True, exist_ok=True)
        for name in NETS:
            shutil.copy(self.folder(-1) / f"{name}.onnx", out)
