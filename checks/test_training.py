import shutil
import subprocess
import sys

import cv2
import numpy as np
import torch

from farkle_pi import Reader
from farkle_pi.recording.labels import Label, add_label, read_labels
from farkle_pi.vision.net_io import CROP
from models.training.nets import Classifier, restore
from tests.helpers import ROOT


def training(*arguments):
    command = [sys.executable, "-m", "models.training", *map(str, arguments)]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def test_the_shipped_weights_mean_the_same_to_pytorch_and_to_opencv():
    path, crop = (
        ROOT / "models/weights/classifier.onnx",
        torch.randn(1, 3, CROP, CROP, generator=torch.manual_seed(0)),
    )
    net = cv2.dnn.readNetFromONNX(str(path))
    net.setInput(crop.numpy())
    assert np.allclose(restore(Classifier(), path)(crop).detach(), net.forward(), atol=1e-3)
    assert sum(file.stat().st_size for file in path.parent.glob("*.onnx")) < 2_500_000


def test_the_whole_recipe_runs_in_miniature_and_resumes_alike(tmp_path, pictures, shared):
    context = shared / "photos/train/desk"
    for label in read_labels(context)[:4]:
        add_label(tmp_path, Label(str(context / label.file), label.faces, label.boxes))
    work, options = tmp_path / "work", ("--effort", 0.001, "--photos", tmp_path)
    training("train", work, "--out", tmp_path / "a", *options)
    for last_part in ("round-3", "stacks"):  # so that it goes on from the second round
        shutil.rmtree(work / last_part)
    training("train", work, "--out", tmp_path / "b", "--cores", 1, *options)
    for name in ("finder.onnx", "classifier.onnx", "stacks.onnx"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()
    Reader(tmp_path / "a").read(pictures / "01.jpg")


def test_tuning_reports_before_and_after_and_keeps_what_was_known(tmp_path, pictures):
    report = training("tune", pictures, tmp_path / "mine", "--steps", 10)
    assert "before: 2 of 2 right" in report
    assert "after:  2 of 2 right" in report
    assert (tmp_path / "mine/classifier.onnx").read_bytes() != (
        ROOT / "models/weights/classifier.onnx"
    ).read_bytes()
