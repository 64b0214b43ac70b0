"""The ConvNet in torch: its layers, its training loop, and its export to plain arrays."""

import copy
import itertools
import math
from collections.abc import Callable, Iterator

import numpy as np
import torch
from torch import nn
from torch.nn import functional

CHANNELS = (1, 16, 32, 64)
HIDDEN = 64
BATCH = 128
_PEAK_RATE = 6e-3
_CALIBRATION_IMAGES = 4096


def convolution_blocks(channels: tuple[int, ...]) -> list[nn.Sequential]:
    # Pooling before the batch norm quarters the norm's cost.
    return [
        nn.Sequential(
            nn.Conv2d(before, after, 3, padding=1, bias=False),
            nn.MaxPool2d(2),
            nn.BatchNorm2d(after),
            nn.ReLU(),
        )
        for before, after in itertools.pairwise(channels)
    ]


class ConvNet(nn.Module):
    """Three blocks of 3 x 3 convolution, 2 x 2 max-pooling and ReLU, then two dense layers."""

    def __init__(self) -> None:
        super().__init__()
        blocks = convolution_blocks(CHANNELS)
        hidden = nn.Sequential(
            nn.Flatten(),
            nn.Dropout(0.2),
            nn.Linear(CHANNELS[-1] * 3 * 3, HIDDEN, bias=False),
            nn.BatchNorm1d(HIDDEN),
            nn.ReLU(),
        )
        self.stages = nn.ModuleList([*blocks, hidden, nn.Linear(HIDDEN, 10)])
        self.to(memory_format=torch.channels_last)

    def forward(self, pixels: torch.Tensor) -> list[torch.Tensor]:
        """The output of every stage: three blocks, the hidden layer, the logits."""
        outputs = [pixels]
        for stage in self.stages:
            outputs.append(stage(outputs[-1]))
        return outputs[1:]

    def norms(self) -> list[nn.Module]:
        return [m for m in self.modules() if isinstance(m, nn.BatchNorm1d | nn.BatchNorm2d)]


Loss = Callable[[list[torch.Tensor], torch.Tensor], torch.Tensor]
Augment = Callable[[torch.Tensor], torch.Tensor]


def cross_entropy(outputs: list[torch.Tensor], labels: torch.Tensor) -> torch.Tensor:
    return functional.cross_entropy(outputs[-1], labels)


def as_pixels(images: np.ndarray) -> torch.Tensor:
    """uint8 images (n, 28, 28) as the network's input (n, 1, 28, 28) in [0, 1]."""
    return torch.tensor(images)[:, None].float() / 255


def total_steps(rows: int, epochs: int) -> int:
    return epochs * (rows // BATCH)


def train(
    images: np.ndarray,
    labels: np.ndarray,
    epochs: int,
    seed: int,
    augment: Augment | None = None,
    loss: Loss = cross_entropy,
) -> Iterator[tuple[int, ConvNet]]:
    """AdamW on a one-cycle schedule. Yields (steps taken, the live model), starting at step 0."""
    torch.manual_seed(seed)
    model, targets = ConvNet(), torch.tensor(labels).long()
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _PEAK_RATE, total_steps=total_steps(len(images), epochs), pct_start=0.2
    )
    order, norms = np.random.default_rng(seed), model.norms()
    yield 0, model
    for _ in range(epochs):
        whole_batches = order.permutation(len(images))[: total_steps(len(images), 1) * BATCH]
        for rows in whole_batches.reshape(-1, BATCH):
            pixels = as_pixels(images[rows])
            optimiser.zero_grad()
            loss(model(augment(pixels) if augment else pixels), targets[rows]).backward()
            optimiser.step()
            schedule.step()
            for norm in norms:
                # A positive scale commutes with max-pooling, which `export` relies on.
                norm.weight.data.clamp_(min=1e-3)
            yield schedule.last_epoch, model


def snapshot(model: ConvNet, training_images: np.ndarray) -> ConvNet:
    """A frozen copy for prediction. Its norms are measured afresh: running means lag early on."""
    frozen = copy.deepcopy(model).eval().requires_grad_(False)
    for norm in frozen.norms():
        norm.momentum = 1.0
        norm.train()
    frozen(as_pixels(training_images[:_CALIBRATION_IMAGES]))
    return frozen.eval()


def export(frozen: ConvNet) -> dict[str, np.ndarray]:
    """`weight0`, `bias0` ... `weight4`, `bias4` in torch's layout, batch norms folded in."""
    layers = [m for m in frozen.modules() if isinstance(m, nn.Conv2d | nn.Linear)]
    arrays = {}
    for index, (layer, norm) in enumerate(itertools.zip_longest(layers, frozen.norms())):
        weight, bias = layer.weight, layer.bias
        if norm is not None:
            scale = norm.weight / (norm.running_var + norm.eps).sqrt()
            weight = weight * scale.reshape(-1, *[1] * (weight.ndim - 1))
            bias = norm.bias - scale * norm.running_mean
        arrays[f"weight{index}"] = weight.contiguous().numpy()
        arrays[f"bias{index}"] = bias.numpy()
    return arrays


def wobble(pixels: torch.Tensor) -> torch.Tensor:
    """Turns, stretches, slants and moves each image a little, as different hands would."""

    def within(limit: float) -> torch.Tensor:
        return limit * (2 * torch.rand(len(pixels)) - 1)

    angle, slant = within(math.radians(10)), within(0.15)
    width, height = 1 + within(0.15), 1 + within(0.1)
    cos, sin = angle.cos(), angle.sin()
    rows = [width * cos, slant - sin, within(0.1), sin, height * cos, within(0.1)]
    matrices = torch.stack(rows, dim=1).reshape(-1, 2, 3)
    grid = functional.affine_grid(matrices, list(pixels.shape), align_corners=False)
    return functional.grid_sample(pixels, grid, align_corners=False)


def mirror(pixels: torch.Tensor) -> torch.Tensor:
    """Flips half of the images left to right: a mirrored coat is still a coat."""
    return torch.where(torch.rand(len(pixels), 1, 1, 1) < 0.5, pixels.flip(-1), pixels)
