"""Trains the tiny transformer of the attention lesson on MNIST patches.

The schedule is fixed and the last epoch is shipped: the test set is scored once, afterwards.
"""

import math
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from mlviz.build import _idx, _store

SEED = 0
PATCH, TOKENS, WIDTH, HEADS, LAYERS = 7, 16, 64, 4, 2
EPOCHS, BATCH, PEAK_RATE = 16, 128, 4e-3
REFERENCE_DIGITS = 8


class _Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm1, self.norm2 = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.attention = nn.MultiheadAttention(WIDTH, HEADS, batch_first=True)
        self.expand, self.shrink = nn.Linear(WIDTH, 2 * WIDTH), nn.Linear(2 * WIDTH, WIDTH)

    def forward(
        self, tokens: torch.Tensor, mask: torch.Tensor | None, keep: bool
    ) -> tuple[torch.Tensor, torch.Tensor | None]:
        normed = self.norm1(tokens)
        mixed, weights = self.attention(
            normed, normed, normed, attn_mask=mask, need_weights=keep, average_attn_weights=False
        )
        tokens = tokens + mixed
        return tokens + self.shrink(functional.relu(self.expand(self.norm2(tokens)))), weights


class _Transformer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Linear(PATCH * PATCH, WIDTH)
        self.position = nn.Parameter(0.2 * torch.randn(TOKENS, WIDTH))
        self.blocks = nn.ModuleList(_Block() for _ in range(LAYERS))
        self.norm, self.classify = nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 10)

    def forward(
        self, images: torch.Tensor, mask: torch.Tensor | None = None, keep: bool = False
    ) -> tuple[torch.Tensor, list[torch.Tensor | None]]:
        patches = functional.unfold(images, PATCH, stride=PATCH).transpose(1, 2)
        tokens, weights = self.embed(patches) + self.position, []
        for block in self.blocks:
            tokens, block_weights = block(tokens, mask, keep)
            weights.append(block_weights)
        return self.classify(self.norm(tokens).mean(dim=1)), weights


def _jitter(images: torch.Tensor) -> torch.Tensor:
    """Small turns, zooms and shifts, so that digits drawn with a mouse are read too."""
    turn, zoom, across, down = 2 * torch.rand(4, len(images)) - 1
    cos, sin = (1 + 0.1 * zoom) * torch.cos(0.2 * turn), (1 + 0.1 * zoom) * torch.sin(0.2 * turn)
    affine = torch.stack([cos, -sin, 0.1 * across, sin, cos, 0.1 * down], dim=1).view(-1, 2, 3)
    grid = functional.affine_grid(affine, list(images.shape), align_corners=False)
    return functional.grid_sample(images, grid, align_corners=False)


def _tensors(images: np.ndarray, labels: np.ndarray) -> tuple[torch.Tensor, torch.Tensor]:
    return torch.from_numpy(images)[:, None] / 255, torch.from_numpy(labels).long()


def _train(images: torch.Tensor, labels: torch.Tensor) -> _Transformer:
    net = _Transformer()
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    steps = EPOCHS * math.ceil(len(images) / BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, PEAK_RATE, steps, pct_start=0.15)
    for epoch in range(EPOCHS):
        total = 0.0
        for batch in torch.randperm(len(images)).split(BATCH):
            loss = functional.cross_entropy(net(_jitter(images[batch]))[0], labels[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            total += loss.item() * len(batch)
        print(f"epoch {epoch + 1}: training loss {total / len(images):.4f}", flush=True)
    return net.eval()


def build(inputs: Path) -> None:
    torch.manual_seed(SEED)
    torch.set_num_threads(1)
    net = _train(*_tensors(*_idx.read_split(inputs, "mnist", "train")))
    test_images, test_labels = _idx.read_split(inputs, "mnist", "t10k")
    images, labels = _tensors(test_images, test_labels)
    future = torch.ones(TOKENS, TOKENS, dtype=torch.bool).triu(1)
    reference = {"images": test_images[:REFERENCE_DIGITS]}
    with torch.no_grad():
        for name, mask in {"full": None, "causal": future}.items():
            logits = torch.cat([net(batch, mask)[0] for batch in images.split(500)])
            _, weights = net(images[:REFERENCE_DIGITS], mask, keep=True)
            accuracy = (logits.argmax(dim=1) == labels).double().mean().numpy()
            reference[f"{name}_logits"] = logits[:REFERENCE_DIGITS].numpy()
            reference[f"{name}_attention"] = torch.stack(weights, dim=1).numpy()
            reference[f"{name}_accuracy"] = accuracy
            print(f"test accuracy with {name} attention: {accuracy:.2%}")
    source = f"Trained on {_idx.SOURCES['mnist']}"
    origin = _store.Origin("transformer", source, _idx.LICENCES["mnist"], SEED)
    parameters = {name: value.numpy() for name, value in net.state_dict().items()}
    _store.save_arrays("transformer/weights.npz", parameters | {"heads": np.array(HEADS)}, origin)
    _store.save_arrays("transformer/reference.npz", reference, origin)
