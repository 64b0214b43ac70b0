"""Trains the character transformer of the language lesson on Tiny Shakespeare.

The schedule is fixed and the last step is shipped. The held-out tenth is scored at checkpoints
for the lesson's chart, and chooses nothing.
"""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from mlviz.build import _store
from mlviz.build.shakespeare import LICENCE, SOURCE
from mlviz.data.shakespeare import SAMPLE_PROMPT

SEED = 0
CONTEXT, WIDTH, HEADS, LAYERS = 64, 96, 4, 3
STEPS, BATCH, WARM_UP = 4000, 32, 40
MATRIX_RATE, VECTOR_RATE = 0.012, 0.006
CHECKPOINTS = (0, 2, 4, 7, 10, 15, 20, 30, 45, 70, 100, 150, 220, 330, 500, 800, 1300, 2200, STEPS)
SAMPLE_LENGTH = 200
TRAINING_STRIDE = 2000  # The training loss is measured on one window in this many.


def _turned(vectors: torch.Tensor) -> torch.Tensor:
    """Rotary positions: each pair of numbers turns by an angle that grows with the position."""
    length, half = vectors.shape[-2], vectors.shape[-1] // 2
    angles = torch.outer(torch.arange(length), 1000 ** -(torch.arange(half) / half))
    cos, sin = angles.cos(), angles.sin()
    first, second = vectors.chunk(2, dim=-1)
    return torch.cat([first * cos - second * sin, first * sin + second * cos], dim=-1)


class _Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm1, self.norm2 = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.project = nn.Linear(WIDTH, 3 * WIDTH, bias=False)
        self.merge = nn.Linear(WIDTH, WIDTH, bias=False)
        self.expand = nn.Linear(WIDTH, 4 * WIDTH, bias=False)
        self.shrink = nn.Linear(4 * WIDTH, WIDTH, bias=False)

    def forward(self, tokens: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        projected = self.project(self.norm1(tokens)).unflatten(-1, (3, HEADS, -1))
        queries, keys, values = projected.permute(2, 0, 3, 1, 4)
        scores = _turned(queries) @ _turned(keys).mT / (WIDTH // HEADS) ** 0.5
        future = torch.full(scores.shape[-2:], -torch.inf).triu(1)
        weights = (scores + future).softmax(dim=-1)
        tokens = tokens + self.merge((weights @ values).transpose(1, 2).flatten(2))
        return tokens + self.shrink(functional.relu(self.expand(self.norm2(tokens)))), weights


class _Transformer(nn.Module):
    def __init__(self, characters: int) -> None:
        super().__init__()
        self.vectors = nn.Parameter(0.02 * torch.randn(characters, WIDTH))
        self.blocks = nn.ModuleList(_Block() for _ in range(LAYERS))
        self.norm = nn.LayerNorm(WIDTH)

    def forward(self, codes: torch.Tensor) -> tuple[torch.Tensor, list[torch.Tensor]]:
        tokens, attention = functional.embedding(codes, self.vectors), []
        for block in self.blocks:
            tokens, weights = block(tokens)
            attention.append(weights)
        return self.norm(tokens) @ self.vectors.T, attention


def _surprises(net: _Transformer, windows: torch.Tensor) -> torch.Tensor:
    scores = net(windows[:, :-1])[0].float()
    return functional.cross_entropy(
        scores.flatten(0, 1), windows[:, 1:].flatten(), reduction="none"
    )


@torch.no_grad()
def _loss(net: _Transformer, codes: torch.Tensor) -> float:
    """The mean over every character but the first, read in windows that do not overlap."""
    whole = codes.unfold(0, CONTEXT + 1, CONTEXT)
    batches = [*whole.split(BATCH), codes[None, len(whole) * CONTEXT :]]
    return torch.cat([_surprises(net, batch) for batch in batches]).double().mean().item()


@torch.no_grad()
def _sample(net: _Transformer, prompt: list[int]) -> list[int]:
    """Every checkpoint draws with the same random numbers, so only the model differs."""
    codes, generator = list(prompt), torch.Generator().manual_seed(SEED)
    for _ in range(SAMPLE_LENGTH):
        scores = net(torch.tensor([codes[-CONTEXT:]]))[0][0, -1]
        codes.append(int(torch.multinomial(scores.softmax(dim=0), 1, generator=generator)))
    return codes


def _train(
    net: _Transformer, training: torch.Tensor, held_out: torch.Tensor, prompt: list[int]
) -> dict[str, np.ndarray]:
    matrices = [value for value in net.blocks.parameters() if value.ndim == 2]
    others = [net.vectors, *(value for value in net.parameters() if value.ndim == 1)]
    optimisers = [
        torch.optim.Muon(matrices, MATRIX_RATE, weight_decay=0.05),
        torch.optim.AdamW(others, VECTOR_RATE, betas=(0.9, 0.99), weight_decay=0.0),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min((step + 1) / WARM_UP, 1, (1 - step / STEPS) / 0.7)
        )
        for optimiser in optimisers
    ]
    windows, rows = training.unfold(0, CONTEXT + 1, 1), []
    for step in range(STEPS + 1):
        if step in CHECKPOINTS:
            loss = _loss(net, held_out)
            with torch.no_grad():
                training_loss = _surprises(net, windows[::TRAINING_STRIDE]).mean().item()
            vectors = net.vectors.detach().half().numpy()
            rows.append((step, loss, training_loss, _sample(net, prompt), vectors))
            print(f"step {step}: held-out loss {loss:.4f}", flush=True)
        if step == STEPS:
            break
        net.zero_grad()
        with torch.autocast("cpu", torch.bfloat16):
            surprises = _surprises(net, windows[torch.randint(len(windows), (BATCH,))])
        surprises.mean().backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
    names = ("steps", "losses", "training_losses", "samples", "vectors")
    return dict(zip(names, map(np.array, zip(*rows, strict=True)), strict=True))


def build(inputs: Path) -> None:
    torch.manual_seed(SEED)
    torch.set_num_threads(1)
    text = (inputs / "text" / "shakespeare.txt").read_text(encoding="ascii")
    alphabet = sorted(set(text))
    codes = torch.tensor([alphabet.index(character) for character in text])
    training, held_out = codes.tensor_split([len(codes) * 9 // 10])
    net = _Transformer(len(alphabet))
    history = _train(net, training, held_out, [alphabet.index(each) for each in SAMPLE_PROMPT])
    # The reference comes from the rounded weights, which are the ones that are shipped.
    parameters = {name: value.numpy() for name, value in net.half().state_dict().items()}
    net.float()
    with torch.no_grad():
        scores, attention = net(held_out[None, :CONTEXT])
    reference = {
        "scores": scores[0].numpy(),
        "attention": torch.cat(attention).numpy(),
        "loss": np.array(_loss(net, held_out)),
    }
    sizes = {"heads": np.array(HEADS), "context": np.array(CONTEXT)}
    history["characters_per_step"] = np.array(BATCH * CONTEXT)
    origin = _store.Origin("language", f"Trained on {SOURCE}", LICENCE, SEED)
    _store.save_arrays("language/weights.npz", parameters | sizes, origin)
    _store.save_arrays("language/training.npz", history, origin)
    _store.save_arrays("language/reference.npz", reference, origin)
