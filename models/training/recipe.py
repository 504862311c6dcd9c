"""The whole training, in rounds. Run again, it skips the parts that it has finished."""

import os
import pickle
import shutil
import time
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
from models.training.decoys import add_decoys, add_random_decoys
from models.training.drawing import Mix, draw_scenes
from models.training.finding import FinderLessons
from models.training.fit import fit
from models.training.marks import Mark, Scene
from models.training.nets import Classifier, Finder, Stacks
from models.training.photos import hold_out, labelled, to_scenes
from models.training.stacking import StackLessons
from models.training.tracing.textures import Artwork, load_artwork

SCENES_A_FILE = 1000
HELD_OUT = 10  # every tenth photograph
Lessons = type[FinderLessons] | type[ClassifierLessons]
NETS: dict[str, tuple[Callable[[], torch.nn.Module], Lessons]] = {
    "classifier": (Classifier, ClassifierLessons),
    "finder": (Finder, FinderLessons),
}


@dataclass(frozen=True)
class Round:
    scene_files: int  # drawn for this round, and added to those of earlier ones
    steps: dict[str, int]
    rates: tuple[float, float]  # of learning, at the start and at the end
    hard_files: int = 0  # how many of its files have scenes of the hard kinds


# The first round sees drawn scenes alone. Its networks then place the dice in the photographs,
# and each round's finder supplies the next round's decoys.
ROUNDS = (
    Round(6, {"classifier": 3000, "finder": 2500}, (0.014, 0.003)),
    Round(12, {"classifier": 10000, "finder": 7000}, (0.009, 0.004)),
    Round(10, {"classifier": 17000, "finder": 17000}, (0.005, 0.0), hard_files=5),
)
# The stack network learns in one go, from scenes of its own and from those of the first round.
STACK_MIXES = (Mix.HARD, *[Mix.STACKS] * 9)
STACK_STEPS = 34000
STACK_RATES = (0.012, 0.0)


def use_one_core() -> None:
    """Keep OpenCV and PyTorch to one thread, so that every run gives the same weights."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def _make(path: Path, work: Callable[[], object]) -> None:
    """Store what `work` returns, unless an earlier run already has."""
    if not path.exists():
        path.with_suffix(".part").write_bytes(pickle.dumps(work()))
        path.with_suffix(".part").replace(path)


def _load(path: Path) -> Any:
    return pickle.loads(path.read_bytes())


def _scenes_in(*folders: Path) -> list[Scene]:
    files = [file for folder in folders for file in sorted(folder.glob("scenes-*.pickle"))]
    return [scene for file in files for scene in _load(file)]


def _timed(job: Callable[[], None]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


@dataclass(frozen=True)
class Recipe:
    """One training. Each part has a seed of its own, so the number of cores changes nothing."""

    work: Path
    photos: Path | None
    artwork: Path | None
    seed: int
    effort: float  # the share of the scenes and steps to use

    def folder(self, number: int) -> Path:
        return self.work / f"round-{number + 1}"

    @property
    def stack_folder(self) -> Path:
        return self.work / "stacks"

    def drawn_scenes(self, number: int) -> list[Scene]:
        """The scenes of this round and all earlier ones."""
        return _scenes_in(*map(self.folder, range(number + 1)))

    def prepare_artwork(self) -> None:
        def artwork() -> Artwork:
            return load_artwork(self.artwork) if self.artwork else Artwork()

        _make(self.work / "artwork.pickle", artwork)

    def place_photos(self, number: int) -> None:
        def scenes() -> list[Scene]:
            if not self.photos or number == 0:
                return []
            taught, _ = hold_out(labelled(self.photos), HELD_OUT)
            real = to_scenes(self.folder(number - 1), taught, least=0.12)
            add_decoys(Nets(self.folder(number - 1)), real, real=True)
            return real

        _make(self.folder(number) / "photos.pickle", scenes)

    def photo_scenes(self, number: int) -> list[Scene]:
        return list(_load(self.folder(number) / "photos.pickle"))

    def draw(self, number: int, file: int) -> None:
        mix = Mix.HARD if file < ROUNDS[number].hard_files else Mix.USUAL
        path = self.folder(number) / f"scenes-{file:02}.pickle"
        _make(path, lambda: self._scenes((number, file), self.photo_scenes(number), mix))

    def draw_stacks(self, file: int) -> None:
        path, mix = self.stack_folder / f"scenes-{file:02}.pickle", STACK_MIXES[file]
        _make(path, lambda: self._scenes((len(ROUNDS), file), self.photo_scenes(1), mix))

    def _scenes(self, part: tuple[int, int], real: list[Scene], mix: Mix) -> list[Scene]:
        rng = np.random.default_rng([self.seed, *part])
        count = max(4, int(SCENES_A_FILE * self.effort))
        return draw_scenes(rng, count, _load(self.work / "artwork.pickle"), real, mix)

    def find_decoys(self, number: int) -> None:
        def decoys() -> list[list[Mark]]:
            scenes = self.drawn_scenes(number)
            if number > 0:
                add_decoys(Nets(self.folder(number - 1)), scenes, real=False)
            else:
                add_random_decoys(np.random.default_rng(self.seed), scenes)
            return [scene.decoys for scene in scenes]

        _make(self.folder(number) / "decoys.pickle", decoys)

    def teach(self, number: int, name: str) -> None:
        folder = self.folder(number)
        if (folder / f"{name}.pt").exists():
            return
        make_net, make_lessons = NETS[name]
        torch.manual_seed(self.seed)
        net = make_net()
        if number > 0:
            net.load_state_dict(torch.load(self.folder(number - 1) / f"{name}.pt"))
        drawn = self.drawn_scenes(number)
        for scene, decoys in zip(drawn, _load(folder / "decoys.pickle"), strict=True):
            scene.decoys = decoys
        rng = np.random.default_rng([self.seed, number, SCENES_A_FILE])
        lessons = make_lessons(rng, drawn, self.photo_scenes(number))
        steps = max(1, int(ROUNDS[number].steps[name] * self.effort))
        fit(net, lessons.loss, steps, ROUNDS[number].rates, folder / name)

    def teach_stacks(self) -> None:
        if (self.stack_folder / "stacks.pt").exists():
            return
        torch.manual_seed(self.seed)
        rng = np.random.default_rng([self.seed, len(ROUNDS), SCENES_A_FILE])
        drawn = _scenes_in(self.stack_folder, self.folder(0))
        lessons = StackLessons(rng, drawn, self.photo_scenes(1))
        steps = max(1, int(STACK_STEPS * self.effort))
        fit(Stacks(), lessons.loss, steps, STACK_RATES, self.stack_folder / "stacks")

    def run(self, out: Path, cores: int) -> None:
        """Train, and copy the weights into `out`."""
        os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        # Without these, glibc hands each step's memory back and has to fault it in again.
        os.environ |= {"MALLOC_MMAP_THRESHOLD_": "33554432", "MALLOC_TRIM_THRESHOLD_": "1073741824"}
        with ProcessPoolExecutor(cores, get_context("spawn"), use_one_core) as pool:

            def together(title: str, *jobs: Callable[[], None]) -> None:
                minutes = sum(pool.map(_timed, jobs)) / 60
                print(f"{title}: {minutes:.1f} minutes of processor time", flush=True)

            self.work.mkdir(parents=True, exist_ok=True)
            together("Artwork", self.prepare_artwork)
            for number, this in enumerate(ROUNDS):
                self.folder(number).mkdir(exist_ok=True)
                title = f"Round {number + 1} of {len(ROUNDS)}"
                drawing = [partial(self.draw, number, file) for file in range(this.scene_files)]
                together(f"{title}, photographs", partial(self.place_photos, number))
                together(f"{title}, drawing", *drawing)
                together(f"{title}, decoys", partial(self.find_decoys, number))
                learning = [partial(self.teach, number, name) for name in NETS]
                if this is ROUNDS[-1]:
                    # The stack network takes longest, so it learns beside the other two.
                    self.stack_folder.mkdir(exist_ok=True)
                    drawing = [partial(self.draw_stacks, file) for file in range(len(STACK_MIXES))]
                    together(f"{title}, drawing stacks", *drawing)
                    learning.insert(0, partial(self.teach_stacks))
                together(f"{title}, learning", *learning)
        out.mkdir(parents=True, exist_ok=True)
        for name in NETS:
            shutil.copy(self.folder(len(ROUNDS) - 1) / f"{name}.onnx", out)
        shutil.copy(self.stack_folder / "stacks.onnx", out)
