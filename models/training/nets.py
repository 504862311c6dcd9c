"""The networks, and their way to ONNX."""

import warnings
from copy import deepcopy
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from farkle_pi.vision.net_io import ANSWER_SIZE, CROP, View


class Layer(nn.Module):
    """A convolution, its normalisation and a ReLU."""

    def __init__(self, before: int, after: int, stride: int = 1, size: int = 3) -> None:
        super().__init__()
        self.conv = nn.Conv2d(before, after, size, stride, (size - 1) // 2, bias=False)
        self.norm: nn.Module = nn.BatchNorm2d(after)

    def forward(self, x: Tensor) -> Tensor:
        return torch.relu_(self.norm(self.conv(x)))

    def fold(self) -> None:
        """Merge the normalisation into the convolution."""
        if isinstance(self.norm, nn.BatchNorm2d):
            self.conv = fuse_conv_bn_eval(self.conv, self.norm)
            self.norm = nn.Identity()


class Residual(Layer):
    """A layer whose output is added to its input."""

    def __init__(self, width: int) -> None:
        super().__init__(width, width)

    def forward(self, x: Tensor) -> Tensor:
        return x + super().forward(x)


def _stage(before: int, after: int) -> nn.Module:
    return nn.Sequential(Layer(before, after, stride=2), Residual(after), Residual(after))


class Finder(nn.Module):
    """For each cell: the logit of a die's middle, the offset to it, and its size in octaves."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(Layer(3, 16, stride=2, size=4), Layer(16, 32, stride=2))
        self.coarse = nn.Sequential(
            _stage(32, 48), Layer(48, 32, size=1), nn.Upsample(scale_factor=2)
        )
        self.mix = Layer(32, 16)
        self.answer = nn.Conv2d(16, 4, 1)
        self.answer.bias = nn.Parameter(torch.tensor([-3.0, 0, 0, 0]))

    def forward(self, x: Tensor) -> Tensor:
        fine = self.fine(x)
        cells: Tensor = self.answer(self.mix(fine + self.coarse(fine)))
        return cells


class Classifier(nn.Module):
    """Gives the answer that `farkle_pi.vision.net_io` lays out."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(Layer(3, 32, stride=2, size=4), _stage(32, 48))
        self.whole = nn.Sequential(
            _stage(48, 80),
            Layer(80, 32, size=1),
            nn.Flatten(),
            nn.Linear(32 * (CROP // 8) ** 2, 128),
            nn.ReLU(),
        )
        self.answer = nn.Linear(128, ANSWER_SIZE)
        # Not exported. Pointing at the top's pips teaches far faster than the count alone.
        self.pips = nn.Conv2d(48, len(View), 1)

    def with_pips(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """The answer, and for each view a map of the pips on the top."""
        features = self.fine(x)
        return self.answer(self.whole(features)).float(), self.pips(features).float()

    def forward(self, x: Tensor) -> Tensor:
        answer: Tensor = self.answer(self.whole(self.fine(x)))
        return answer


class Stacks(nn.Module):
    """Maps the top of the die in a crop's middle, and what shows of the top of a die under it."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(Layer(3, 24, stride=2, size=4), Residual(24))
        self.middle = nn.Sequential(Layer(24, 48, stride=2), Residual(48))
        self.coarse = nn.Sequential(
            _stage(48, 64), Layer(64, 48, size=1), nn.Upsample(scale_factor=2)
        )
        self.back = nn.Sequential(Layer(48, 24), nn.Upsample(scale_factor=2))
        self.mix = Layer(24, 16)
        self.answer = nn.Conv2d(16, 2, 1)
        self.answer.bias = nn.Parameter(torch.tensor([-1.0, -4.0]))

    def forward(self, x: Tensor) -> Tensor:
        fine = self.fine(x)
        middle = self.middle(fine)
        maps: Tensor = self.answer(self.mix(fine + self.back(middle + self.coarse(middle))))
        return maps


def _folded(net: nn.Module) -> nn.Module:
    net = deepcopy(net).eval()
    for layer in list(net.modules()):
        if isinstance(layer, Layer):
            layer.fold()
    return net


def export(net: nn.Module, path: Path) -> None:
    """Write a network as ONNX, for any number of pictures at once."""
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
