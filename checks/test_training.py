import shutil
import subprocess
import sys

from farkle_pi import Reader
from farkle_pi.recording.labels import Label, add_label, read_labels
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
