"""The training loop."""

from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import torch
from torch import Tensor, nn

from models.training.nets import export

STEPS_A_REPORT = 1000
WARM_UP_STEPS = 60
WEIGHT_DECAY = 0.02
LAST_LAYERS = ("answer.", "pips.")


def _orthogonalised(update: Tensor) -> Tensor:
    """Nearly the nearest orthogonal matrix, by Newton-Schulz steps (the Muon method).

    PyTorch's own Muon takes no convolutions.
    """
    x: Tensor = update.flatten(1)
    x = x / (x.norm() + 1e-7)
    for _ in range(4):
        gram = x @ x.T
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    return x.float().view(update.shape)


def fit(
    net: nn.Module,
    loss_of: Callable[[nn.Module], Tensor],
    steps: int,
    rates: tuple[float, float],
    stem: Path,
) -> None:
    """Train at a rate that goes from the first to the second, and write `stem`.pt and .onnx."""
    net.train().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    named = dict(net.named_parameters())
    outer = [name for name, w in named.items() if w.dim() == 1 or name.startswith(LAST_LAYERS)]
    adam = torch.optim.Adam([named[name] for name in outer], fused=True)
    inner = [weight for name, weight in named.items() if name not in outer]
    momenta = [torch.zeros_like(weight) for weight in inner]
    # Most processors emulate bfloat16, which is then far slower.
    is_native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    quickly = torch.autocast("cpu", torch.bfloat16, enabled=is_native)
    losses = []
    for step in range(1, steps + 1):
        rate = (rates[0] + (rates[1] - rates[0]) * step / steps) * min(step / WARM_UP_STEPS, 1)
        with quickly:
            loss = loss_of(net)
        net.zero_grad()
        torch.autograd.backward(loss)
        adam.param_groups[0]["lr"] = rate / 4
        adam.step()
        with torch.no_grad(), quickly:
            for weight, momentum in zip(inner, momenta, strict=True):
                assert weight.grad is not None
                momentum.lerp_(weight.grad, 0.08)
                update = _orthogonalised(weight.grad.lerp(momentum, 0.92))
                weight.mul_(1 - WEIGHT_DECAY * rate).sub_(update, alpha=rate)
        losses.append(loss.item())
        if step % STEPS_A_REPORT == 0 or step == steps:
            print(f"{stem.name}: step {step} of {steps}, loss {fmean(losses):.3f}", flush=True)
            losses.clear()
    export(net, stem.with_suffix(".onnx"))
    torch.save(net.state_dict(), stem.with_suffix(".part"))
    stem.with_suffix(".part").replace(stem.with_suffix(".pt"))
