"""The two networks, and their way to and from ONNX."""

import warnings
from copy import deepcopy
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from farkle_pi.vision.net_io import ANSWER_SIZE, CROP


class Layer(nn.Module):
    def __init__(self, before: int, after: int, stride: int = 1, size: int = 3) -> None:
        super().__init__()
        self.conv = nn.Conv2d(before, after, size, stride, (size - 1) // 2, bias=False)
        self.norm: nn.Module = nn.BatchNorm2d(after)

    def forward(self, x: Tensor) -> Tensor:
        return torch.relu_(self.norm(self.conv(x)))

    def fold(self) -> None:
        if isinstance(self.norm, nn.BatchNorm2d):
            self.conv, self.norm = fuse_conv_bn_eval(self.conv, self.norm), nn.Identity()


class Finder(nn.Module):
    """For each cell: the logit of a top face's centre, its offset, and its size in octaves."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(Layer(3, 16, 2), Layer(16, 24, 2), Layer(24, 24))
        self.down, self.wide = Layer(24, 48, 2), Layer(48, 48)
        self.up = nn.Sequential(Layer(48, 48), Layer(48, 24, size=1), nn.Upsample(scale_factor=2))
        self.mix, self.answer = Layer(24, 16), nn.Conv2d(16, 4, 1)
        self.answer.bias = nn.Parameter(torch.tensor([-3.0, 0, 0, 0]))

    def forward(self, x: Tensor) -> Tensor:
        fine = self.fine(x)
        coarse = self.down(fine)
        cells: Tensor = self.answer(self.mix(fine + self.up(coarse + self.wide(coarse))))
        return cells


class Classifier(nn.Module):
    """Gives the answer that `farkle_pi.vision.net_io` lays out."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(Layer(3, 16, 2, size=4), Layer(16, 32), Layer(32, 48, 2))
        self.first, self.second = Layer(48, 48), Layer(48, 48)
        self.down, self.third = Layer(48, 64, 2), Layer(64, 64)
        self.whole = nn.Sequential(
            Layer(64, 48, size=1), nn.Flatten(), nn.Linear(48 * 25, 96), nn.ReLU()
        )
        self.answer = nn.Linear(96, ANSWER_SIZE)
        # Not exported. Pointing at the top's pips teaches far faster than the count alone.
        self.pips = nn.Conv2d(48, 1, 1)

    def look(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """The answer, and the features that `pips` reads."""
        x = self.stem(x)
        x = x + self.first(x)
        features = x + self.second(x)
        x = self.down(features)
        return self.answer(self.whole(x + self.third(x))), features

    def forward(self, x: Tensor) -> Tensor:
        return self.look(x)[0]


def _folded(net: nn.Module) -> nn.Module:
    net = deepcopy(net).eval()
    for layer in list(net.modules()):
        if isinstance(layer, Layer):
            layer.fold()
    return net


def export(net: nn.Module, path: Path) -> None:
    """Write the form of ONNX that OpenCV 4.6 can load."""
    free = {0: "n", 2: "h", 3: "w"} if isinstance(net, Finder) else {0: "n"}
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            _folded(net).to(memory_format=torch.contiguous_format),  # type: ignore[call-overload]
            (torch.zeros(1, 3, CROP, CROP),),
            path,
            dynamo=False,
            opset_version=13,
            input_names=["x"],
            dynamic_axes={"x": free},
        )


def restore(net: nn.Module, path: Path) -> nn.Module:
    """The network in an exported file, ready for more training, its normalisation frozen."""
    net = _folded(net)
    stored = {w.name: torch.tensor(to_array(w)) for w in onnx.load(path).graph.initializer}
    pips = {name: w * 0 for name, w in net.state_dict().items() if name.startswith("pips.")}
    net.load_state_dict(stored | pips)
    return net.requires_grad_()
