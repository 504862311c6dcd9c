import shutil
import subprocess
import sys

import numpy as np

from farkle_pi import Reader
from farkle_pi.recording.labels import Label, add_label, read_labels
from farkle_pi.sim.acts import Cube
from farkle_pi.sim.film import Film
from models.training import piling
from models.training.marks import Mark, Scene
from tests.helpers import ROOT


def training(*arguments):
    command = [sys.executable, "-m", "models.training", *map(str, arguments)]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def test_the_whole_recipe_runs_in_miniature_and_resumes_alike(tmp_path, pictures, shared):
    context = shared / "photos/train/desk"
    for label in read_labels(context)[:4]:
        add_label(tmp_path, Label(str(context / label.file), label.faces, label.boxes))
    work, options = tmp_path / "work", ("--effort", 0.001, "--photos", tmp_path)
    training("train", work, "--out", tmp_path / "a", *options)
    shutil.rmtree(work / "seed-0/round-3")  # so that it goes on from the second round
    training("train", work, "--out", tmp_path / "b", "--cores", 1, *options)
    for name in ("finder.onnx", "classifier.onnx", "stacks.onnx"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()
    Reader(tmp_path / "a").read(pictures / "01.jpg")


def test_a_pasted_stack_shows_a_part_of_the_lower_die_and_a_pasted_pair_all_of_it():
    picture = Film(0).still([Cube(5, 100, 100)])
    die = Mark(5, np.array([320.0, 240]), 35, lean=np.zeros(2))
    dice, rng = piling.cut_outs([Scene(picture, [die])]), np.random.default_rng(0)
    for stacked, (least, most) in ((True, (0, 0.6)), (False, (0.75, 1.3))):
        for _ in range(10):
            scene = piling.pair(rng, dice, [], stacked)
            assert least < np.count_nonzero(scene.tops == piling.LOWER) / piling.DIE**2 < most
            assert (scene.dice[0].lies_on == piling.LOWER) == stacked
