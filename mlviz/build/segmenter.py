"""Trains a small U-Net on garments pasted over the bundled photos, and records its progress.

The held-out composites share nothing with training: their garments come from Fashion-MNIST's test
set, and their backgrounds from a strip of each photo that training never sees.
"""

from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from scipy import ndimage
from torch import nn
from torch.nn import functional

from mlviz.build import _idx, _store
from mlviz.data.photos import PHOTOS, load_photo
from mlviz.maths import logistic, metrics

SEED = 0
SIDE = 64
STEPS, BATCH, PEAK_RATE = 1200, 12, 6e-3
HELD_OUT, SHOWN, CHECKPOINTS = 120, 12, 36
TRAINING_SHARE = 0.7  # of each photo's width
LOGIT_STEP = 1 / 8


def _convolutions(*channels: int) -> nn.Sequential:
    layers: list[nn.Module] = []
    for before, after in pairwise(channels):
        layers += [nn.Conv2d(before, after, 3, padding=1), nn.GroupNorm(1, after), nn.ReLU()]
    return nn.Sequential(*layers)


class _UNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [_convolutions(3, 8), _convolutions(8, 16), _convolutions(16, 24)]
        )
        self.bottom = _convolutions(24, 32, 32)
        self.up = nn.ModuleList([_convolutions(56, 24), _convolutions(40, 8), _convolutions(16, 8)])
        self.logistic = nn.Conv2d(8, 1, 1)

    def forward(self, images: torch.Tensor) -> torch.Tensor:
        maps, skipped = 4 * (images - 0.5), []
        for layer in self.down:
            skipped.append(layer(maps))
            maps = functional.max_pool2d(skipped[-1], 2)
        maps = self.bottom(maps)
        for layer in self.up:
            maps = layer(
                torch.cat([functional.interpolate(maps, scale_factor=2), skipped.pop()], 1)
            )
        return self.logistic(maps)[:, 0]


def _background(photo: np.ndarray, random: np.random.Generator) -> np.ndarray:
    side = random.integers(SIDE, min(photo.shape[:2]) + 1)
    top, left = (random.integers(0, extent - side + 1) for extent in photo.shape[:2])
    crop = Image.fromarray(photo[top : top + side, left : left + side]).resize((SIDE, SIDE))
    # Tinted, so that a colour alone cannot give the garment away.
    return np.asarray(crop) * random.uniform(0.7, 1, 3)


def _garment(garment: np.ndarray, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The garment, enlarged, turned, moved and dyed, and the pixels that it covers."""
    side = int(random.integers(34, 54))
    canvas = Image.new("L", (SIDE, SIDE))
    left, top = random.integers(0, SIDE - side + 1, 2).tolist()
    canvas.paste(Image.fromarray(garment).resize((side, side)), (left, top))
    shade = np.asarray(canvas.rotate(random.uniform(-25, 25), Image.Resampling.BILINEAR)) / 255
    mask = ndimage.binary_fill_holes(shade > 0.12)
    return (0.45 + 0.55 * shade[..., None]) * random.uniform(30, 255, 3), mask


def _composites(
    count: int, garments: np.ndarray, photos: list[np.ndarray], random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    images, masks = [], []
    for index in range(count):
        colours, mask = _garment(garments[random.integers(len(garments))], random)
        background = _background(photos[index % len(photos)], random)
        images.append(np.where(mask[..., None], colours, background).astype(np.uint8))
        masks.append(mask)
    return np.array(images), np.array(masks)


def _tensor(images: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(images).permute(0, 3, 1, 2) / 255


def _score(net: _UNet, images: np.ndarray, masks: np.ndarray) -> dict[str, np.ndarray]:
    with torch.no_grad():
        logits = torch.cat([net(batch) for batch in _tensor(images).split(BATCH)]).numpy()
    counts = metrics.confusion(masks.ravel(), logits.ravel(), 0.0)
    return {
        "losses": np.array(logistic.log_loss(masks.ravel(), logits.ravel())),
        "counts": counts.matrix.ravel(),
        # Rounding down keeps the sign, and so the mask at threshold ½.
        "logit_codes": np.floor(logits[:SHOWN] / LOGIT_STEP).clip(-128, 127).astype(np.int8),
    }


def build(inputs: Path) -> None:
    torch.manual_seed(SEED)
    torch.set_num_threads(1)
    random = np.random.default_rng(SEED)
    strips = [
        np.hsplit(photo, [int(TRAINING_SHARE * photo.shape[1])])
        for photo in map(load_photo, PHOTOS)
    ]
    garments, _ = _idx.read_split(inputs, "fashion", "train")
    unseen_garments, _ = _idx.read_split(inputs, "fashion", "t10k")
    images, masks = _composites(HELD_OUT, unseen_garments, [right for _, right in strips], random)

    net = _UNet()
    optimiser = torch.optim.AdamW(net.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, PEAK_RATE, STEPS, pct_start=0.1)
    # Closer together at first, where the picture changes fastest.
    steps = np.rint(STEPS * np.linspace(0, 1, CHECKPOINTS) ** 2).astype(int)
    records = [_score(net, images, masks)]
    for step in range(1, STEPS + 1):
        batch, truth = _composites(BATCH, garments, [left for left, _ in strips], random)
        targets = torch.from_numpy(truth).float()
        loss = functional.binary_cross_entropy_with_logits(net(_tensor(batch)), targets)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step in steps:
            records.append(_score(net, images, masks))
            print(f"step {step}: held-out loss {records[-1]['losses']:.4f}", flush=True)

    arrays = {key: np.array([record[key] for record in records]) for key in records[0]} | {
        "steps": steps,
        "images": images[:SHOWN],
        "masks": masks[:SHOWN],
        "logit_step": np.array(LOGIT_STEP),
        "parameters": np.array(sum(weights.numel() for weights in net.parameters())),
    }
    source = f"Synthetic: garments of {_idx.SOURCES['fashion']}, over the bundled photos"
    origin = _store.Origin("segmenter", source, _idx.LICENCES["fashion"], SEED)
    _store.save_arrays("segmenter/training.npz", arrays, origin)
