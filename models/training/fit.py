"""The training loop."""

import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn

from models.training.nets import export

STEPS_A_CHECKPOINT = 500


def _straightened(update: Tensor) -> Tensor:
    """Nearly the nearest orthogonal matrix, by Newton-Schulz steps (the Muon method).

    PyTorch's own Muon takes no convolutions, and works in bfloat16, which most CPUs emulate.
    """
    x: Tensor = update.flatten(1)
    x = x / (x.norm() + 1e-7)
    for _ in range(4):
        gram = x @ x.T
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    return x.view(update.shape)


def fit(
    net: nn.Module, loss_of: Callable[[nn.Module], Tensor], steps: int, rate: float, stem: Path
) -> None:
    """Train, and write `stem`.pt and `stem`.onnx along the way. Goes on from a checkpoint."""
    checkpoint, start = stem.with_suffix(".pt"), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        net.load_state_dict(saved["net"])
        start = saved["step"]
    net.train().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    inner = [w for w in net.parameters() if w.dim() > 1 and len(w) >= 16]
    momenta = [torch.zeros_like(w) for w in inner]
    adam = torch.optim.Adam(
        [w for w in net.parameters() if w.dim() == 1 or len(w) < 16], foreach=True
    )
    total, began = 0.0, time.monotonic()
    for step in range(start + 1, steps + 1):
        pace = rate * min((step - start) / 100, 1, 1.25 * (1.01 - step / steps))
        loss = loss_of(net)
        net.zero_grad()
        torch.autograd.backward(loss)
        adam.param_groups[0]["lr"] = pace / 4
        adam.step()
        with torch.no_grad():
            for weight, momentum in zip(inner, momenta, strict=True):
                assert weight.grad is not None
                momentum.lerp_(weight.grad, 0.08)
                update = _straightened(weight.grad.lerp(momentum, 0.92))
                weight.mul_(1 - 0.02 * pace).sub_(update, alpha=pace)
        total += loss.item()
        if step % STEPS_A_CHECKPOINT == 0 or step == steps:
            mean = total / ((step - 1) % STEPS_A_CHECKPOINT + 1)
            minutes, total = (time.monotonic() - began) / 60, 0.0
            print(
                f"{stem.name}: step {step} of {steps}, loss {mean:.3f}, {minutes:.1f} min",
                flush=True,
            )
            export(net, stem.with_suffix(".onnx"))
            torch.save({"net": net.state_dict(), "step": step}, stem.with_suffix(".part"))
            stem.with_suffix(".part").replace(checkpoint)
