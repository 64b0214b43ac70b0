"""Trains the digit denoiser of the diffusion lesson, and ships every image that it was trained on.

The images are the first 20,000 of MNIST's training set, rounded to 16 shades of grey so that
they are small enough to ship. The schedule is fixed and the last step is kept.
"""

import math
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from mlviz.build import _idx, _store

SEED = 0
IMAGES, PIXELS, DARKEST = 20_000, 784, 15
WIDTH, BLOCKS, CONTEXT, WAVES = 384, 3, 64, 16
STEPS, BATCH, PEAK_RATE = 12_000, 256, 2e-3
ANY_DIGIT, UNLABELLED_SHARE = 10, 0.15
REFERENCE_DIGITS = 6


class _Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.steer = nn.Linear(CONTEXT, 2 * WIDTH)
        self.expand, self.shrink = nn.Linear(WIDTH, 2 * WIDTH), nn.Linear(2 * WIDTH, WIDTH)

    def forward(self, state: torch.Tensor, context: torch.Tensor) -> torch.Tensor:
        scale, shift = self.steer(context).chunk(2, dim=1)
        steered = functional.layer_norm(state, [WIDTH]) * (1 + scale) + shift
        return state + self.shrink(functional.silu(self.expand(steered)))


class _Denoiser(nn.Module):
    """From a noisy image, its time and its label to the logit of the ink in each clean pixel."""

    def __init__(self, mean: torch.Tensor) -> None:
        super().__init__()
        self.mean = nn.Buffer(mean)
        self.time, self.label = nn.Linear(WAVES, CONTEXT), nn.Embedding(ANY_DIGIT + 1, CONTEXT)
        self.read, self.write = nn.Linear(PIXELS, WIDTH), nn.Linear(WIDTH, PIXELS)
        self.blocks = nn.ModuleList(_Block() for _ in range(BLOCKS))
        self.trust = nn.Linear(WAVES, 1)
        self.write.bias.data = torch.logit((mean + 1) / 2, eps=1e-3)

    def forward(
        self, noisy: torch.Tensor, times: torch.Tensor, labels: torch.Tensor
    ) -> torch.Tensor:
        waves = torch.cos(math.pi / 2 * times * torch.arange(WAVES))
        context = functional.silu(self.time(waves) + self.label(labels))
        state = self.read(noisy - torch.cos(math.pi / 2 * times) * self.mean)
        for block in self.blocks:
            state = block(state, context)
        # Fine detail does not fit through the narrow layers, so each pixel also sees itself.
        return self.write(functional.layer_norm(state, [WIDTH])) + self.trust(waves) * noisy


def _add_noise(ink: torch.Tensor, times: torch.Tensor) -> torch.Tensor:
    angles = math.pi / 2 * times
    return torch.cos(angles) * (2 * ink - 1) + torch.sin(angles) * torch.randn_like(ink)


def _train(ink: torch.Tensor, labels: torch.Tensor) -> _Denoiser:
    net = _Denoiser(2 * ink.mean(dim=0) - 1)
    optimiser = torch.optim.AdamW(
        net.parameters(), betas=(0.9, 0.99), weight_decay=0.05, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, PEAK_RATE, STEPS, pct_start=0.03, anneal_strategy="linear", cycle_momentum=False
    )
    total = 0.0
    for step in range(1, STEPS + 1):
        batch, times = torch.randint(len(ink), [BATCH]), torch.rand(BATCH, 1)
        told = labels[batch].masked_fill(torch.rand(BATCH) < UNLABELLED_SHARE, ANY_DIGIT)
        with torch.autocast("cpu", torch.bfloat16):
            logits = net(_add_noise(ink[batch], times), times, told)
        loss = functional.binary_cross_entropy_with_logits(logits.float(), ink[batch])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        total += loss.item()
        if step % 500 == 0:
            print(f"step {step}: training loss {total / 500:.4f}", flush=True)
            total = 0.0
    return net.eval()


def _round_to_bytes(net: _Denoiser) -> dict[str, np.ndarray]:
    """The parameters, with each large matrix as whole numbers and a step for each row.

    The network is rounded in place too, so that it computes what the shipped arrays do.
    """
    arrays = {}
    for name, value in net.state_dict().items():
        if value.numel() < WIDTH * CONTEXT:
            arrays[name] = value.numpy()
            continue
        step = value.abs().amax(dim=1, keepdim=True) / 127
        whole = (value / step).round()
        value.copy_(whole * step)
        arrays |= {name: whole.to(torch.int8).numpy(), f"{name}.step": step.numpy()}
    return arrays


def build(inputs: Path) -> None:
    torch.manual_seed(SEED)
    torch.set_num_threads(1)
    images, labels = (part[:IMAGES] for part in _idx.read_split(inputs, "mnist", "train"))
    shades = np.round(images.reshape(IMAGES, PIXELS) / 255 * DARKEST).astype(np.uint8)
    ink = torch.from_numpy(shades) / DARKEST
    net = _train(ink, torch.from_numpy(labels).long())

    origin = _store.Origin("denoiser", _idx.SOURCES["mnist"], _idx.LICENCES["mnist"], SEED)
    _store.save_arrays("denoiser/weights.npz", _round_to_bytes(net), origin)
    two_to_a_byte = shades[:, 0::2] << 4 | shades[:, 1::2]
    _store.save_arrays("denoiser/training.npz", {"pairs": two_to_a_byte, "labels": labels}, origin)

    times = torch.linspace(0.02, 1, REFERENCE_DIGITS)[:, None]
    told = torch.linspace(0, ANY_DIGIT, REFERENCE_DIGITS).long()
    noisy = _add_noise(ink[:REFERENCE_DIGITS], times)
    with torch.no_grad():
        reference = {"noisy": noisy, "times": times, "labels": told}
        reference["logits"] = net(noisy, times, told)
    arrays = {name: value.numpy() for name, value in reference.items()}
    _store.save_arrays("denoiser/reference.npz", arrays, origin)
