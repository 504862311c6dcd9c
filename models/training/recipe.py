"""The whole training, in rounds. Run again, it skips the parts that it has finished."""

import os
import pickle
import shutil
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from farkle_pi.sim.paint import Array
from farkle_pi.vision.nets import Nets
from models.training.classifying import ClassifierBatches
from models.training.decoys import add_decoys, add_random_decoys
from models.training.drawing import Mix, draw_scenes
from models.training.finding import FinderBatches
from models.training.fit import fit
from models.training.marks import Mark, Scene
from models.training.nets import Classifier, Finder, Stacks
from models.training.overprinting import overprinted
from models.training.photos import bare_patches, labelled, to_scenes
from models.training.piling import cut_outs, pair
from models.training.stacking import StackBatches
from models.training.tracing.textures import Artwork, load_artwork

SCENES_A_FILE = 1000
MIXES = (Mix.USUAL, Mix.USUAL, Mix.USUAL, Mix.HARD) * 8  # one for each file of scenes
STACK_FILES = 8
Batches = type[FinderBatches] | type[ClassifierBatches]
NETS: dict[str, tuple[Callable[[], torch.nn.Module], Batches]] = {
    "classifier": (Classifier, ClassifierBatches),
    "finder": (Finder, FinderBatches),
}


@dataclass(frozen=True)
class Round:
    scene_files: int  # how many of them it learns from
    steps: dict[str, int]
    rates: tuple[float, float]  # of learning, at the start and at the end
    hollows: float = 0  # the share of the examples that are put in a round patch of shade or light


# The first round sees drawn scenes alone. Its networks then place the dice in the photographs,
# and each round's finder supplies the next round's decoys.
ROUNDS = (
    Round(12, {"classifier": 2500, "finder": 3000}, (0.014, 0.003)),
    Round(20, {"classifier": 6500, "finder": 8000}, (0.009, 0.003)),
    Round(32, {"classifier": 15000, "finder": 19000}, (0.006, 0.0), hollows=0.07),
)
# The stack network learns in one go, from scenes of its own and from those of the first round.
STACK_STEPS = 20000
PASTED_PAIRS = 16000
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


def _timed(job: Callable[[], None]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


@dataclass(frozen=True)
class Recipe:
    """One training. Each part has a seed of its own, so the number of cores changes nothing.

    The scenes are the same for every seed, so trainings in one folder draw them only once.
    """

    work: Path
    photos: Path | None
    artwork: Path | None
    seed: int
    effort: float  # the share of the scenes and steps to use

    def folder(self, part: str) -> Path:
        folder = self.work / part
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def round_folder(self, number: int) -> Path:
        return self.folder(f"seed-{self.seed}/round-{number + 1}")

    def scene_file(self, file: int) -> Path:
        return self.folder("scenes") / f"{file:02}.pickle"

    def scenes(self, files: Iterable[int]) -> list[Scene]:
        return [scene for file in files for scene in _load(self.scene_file(file))]

    def photo_scenes(self, number: int) -> list[Scene]:
        return list(_load(self.round_folder(number) / "photos.pickle"))

    def prepare_artwork(self) -> None:
        def artwork() -> tuple[Artwork, list[Array]]:
            tables = bare_patches(labelled(self.photos)) if self.photos else []
            return load_artwork(self.artwork) if self.artwork else Artwork(), tables

        _make(self.folder("scenes") / "artwork.pickle", artwork)

    def draw(self, file: int) -> None:
        def scenes() -> list[Scene]:
            rng = np.random.default_rng([file, SCENES_A_FILE])
            artwork, tables = _load(self.folder("scenes") / "artwork.pickle")
            count = max(4, int(SCENES_A_FILE * self.effort))
            mix = MIXES[file] if file < len(MIXES) else Mix.STACKS
            return draw_scenes(rng, count, artwork, tables, mix)

        _make(self.scene_file(file), scenes)

    def place_photos(self, number: int) -> None:
        def scenes() -> list[Scene]:
            if not self.photos or number == 0:
                return []
            nets = Nets(self.round_folder(number - 1))
            real = to_scenes(nets, labelled(self.photos))
            add_decoys(nets, real, real=True)
            if number == len(ROUNDS) - 1:  # Only by now are the tops placed well enough.
                artwork, _ = _load(self.folder("scenes") / "artwork.pickle")
                real += overprinted(np.random.default_rng(self.seed), real, artwork)
            return real

        _make(self.round_folder(number) / "photos.pickle", scenes)

    def find_decoys(self, number: int) -> None:
        def decoys() -> list[list[Mark]]:
            scenes = self.scenes(range(ROUNDS[number].scene_files))
            if number > 0:
                add_decoys(Nets(self.round_folder(number - 1)), scenes, real=False)
            else:
                add_random_decoys(np.random.default_rng(self.seed), scenes)
            return [scene.decoys for scene in scenes]

        _make(self.round_folder(number) / "decoys.pickle", decoys)

    def learn(self, number: int, name: str) -> None:
        folder = self.round_folder(number)
        if (folder / f"{name}.pt").exists():
            return
        make_net, make_batches = NETS[name]
        torch.manual_seed(self.seed)
        net = make_net()
        if number > 0:
            net.load_state_dict(torch.load(self.round_folder(number - 1) / f"{name}.pt"))
        drawn = self.scenes(range(ROUNDS[number].scene_files))
        for scene, decoys in zip(drawn, _load(folder / "decoys.pickle"), strict=True):
            scene.decoys = decoys
        rng = np.random.default_rng([self.seed, number, SCENES_A_FILE])
        batches = make_batches(rng, drawn, self.photo_scenes(number), ROUNDS[number].hollows)
        steps = max(1, int(ROUNDS[number].steps[name] * self.effort))
        fit(net, batches.loss, steps, ROUNDS[number].rates, folder / name)

    def learn_stacks(self) -> None:
        folder = self.round_folder(len(ROUNDS) - 1)
        if (folder / "stacks.pt").exists():
            return
        torch.manual_seed(self.seed)
        rng = np.random.default_rng([self.seed, len(ROUNDS), SCENES_A_FILE])
        files = [*range(ROUNDS[0].scene_files), *range(len(MIXES), len(MIXES) + STACK_FILES)]
        real = self.photo_scenes(len(ROUNDS) - 1)
        artwork, tables = _load(self.folder("scenes") / "artwork.pickle")
        dice, grounds = cut_outs(real), [*tables, *(each[..., :3] for each in artwork.pictures)]
        count = max(2, int(PASTED_PAIRS * self.effort)) if dice else 0
        pasted = [pair(rng, dice, grounds, stacked=n % 2 == 0) for n in range(count)]
        batches = StackBatches(rng, self.scenes(files), real, pasted)
        steps = max(1, int(STACK_STEPS * self.effort))
        fit(Stacks(), batches.loss, steps, STACK_RATES, folder / "stacks")

    def run(self, out: Path, cores: int) -> None:
        """Train, and copy the weights into `out`."""
        os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        # Without these, glibc hands each step's memory back and has to fault it in again.
        os.environ |= {"MALLOC_MMAP_THRESHOLD_": "33554432", "MALLOC_TRIM_THRESHOLD_": "1073741824"}
        with ProcessPoolExecutor(cores, get_context("spawn"), use_one_core) as pool:

            def together(title: str, *jobs: Callable[[], None]) -> None:
                minutes = sum(pool.map(_timed, jobs)) / 60
                print(f"{title}: {minutes:.1f} minutes of processor time", flush=True)

            together("Artwork", self.prepare_artwork)
            together("Scenes", *(partial(self.draw, n) for n in range(len(MIXES) + STACK_FILES)))
            for number, this in enumerate(ROUNDS):
                title = f"Round {number + 1} of {len(ROUNDS)}"
                preparing = partial(self.place_photos, number), partial(self.find_decoys, number)
                together(f"{title}, photographs and decoys", *preparing)
                learning = [partial(self.learn, number, name) for name in NETS]
                if this is ROUNDS[-1]:
                    learning.append(partial(self.learn_stacks))
                together(f"{title}, learning", *learning)
        out.mkdir(parents=True, exist_ok=True)
        for name in (*NETS, "stacks"):
            shutil.copy(self.round_folder(len(ROUNDS) - 1) / f"{name}.onnx", out)
