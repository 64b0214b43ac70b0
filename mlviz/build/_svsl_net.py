"""The small ConvNet of the SVSL experiment, its loss and its training loop."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import nn

from mlviz.build._convnet import convolution_blocks

CLASSES = 10
TRAINING_IMAGES, EPOCHS, BATCH, RATE = 5_000, 40, 100, 3e-3

Split = tuple[np.ndarray, np.ndarray]


class SmallNet(nn.Module):
    """Three blocks of convolution, pooling, batch norm and ReLU; a dense layer; the scores."""

    def __init__(self) -> None:
        super().__init__()
        blocks = convolution_blocks((1, 8, 16, 32))
        dense = nn.Sequential(nn.Flatten(), nn.Linear(32 * 9, 64), nn.BatchNorm1d(64), nn.ReLU())
        self.hidden = nn.ModuleList([*blocks, dense])
        self.scores = nn.Linear(64, CLASSES)
        self.to(memory_format=torch.channels_last)

    def forward(self, images: torch.Tensor) -> tuple[torch.Tensor, list[torch.Tensor]]:
        """The scores, and the flattened activations of the pixels and of each hidden layer."""
        layers = [images[:, None] / 255]
        for block in self.hidden:
            layers.append(block(layers[-1]))
        return self.scores(layers[-1]), [layer.movedim(1, -1).flatten(1) for layer in layers]


def svsl_penalty(layers: list[torch.Tensor], labels: torch.Tensor) -> torch.Tensor:
    """The spread of each class about its mean in this batch, averaged over classes and layers."""
    members = nn.functional.one_hot(labels, CLASSES).float()
    shares = members / members.sum(0).clamp(min=1)
    spread = sum(
        shares.sum(1) @ (layer - members @ (shares.T @ layer)).square().sum(1) for layer in layers
    )
    return spread / (len(layers) * CLASSES)


@torch.no_grad()
def predict(net: SmallNet, images: np.ndarray) -> np.ndarray:
    net.eval()
    batches = torch.from_numpy(images).split(250)
    return torch.cat([net(batch)[0].argmax(1) for batch in batches]).numpy()


def accuracy(net: SmallNet, split: Split) -> float:
    return float(np.mean(predict(net, split[0]) == split[1]))


@dataclass(frozen=True)
class Run:
    net: SmallNet
    # The first epoch after which no training image is wrong, and the test accuracy then.
    threshold: tuple[int, float] | None


def train(training: Split, test: Split, a: float, seed: int) -> Run:
    """One seed gives the same starting weights and batches whatever `a` is."""
    torch.manual_seed(seed)
    net = SmallNet()
    images, labels = torch.from_numpy(training[0]), torch.from_numpy(training[1]).long()
    optimiser = torch.optim.Adam(net.parameters(), RATE, fused=True)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, EPOCHS)
    threshold = None
    for epoch in range(1, EPOCHS + 1):
        net.train()
        wrong = 0
        for rows in torch.randperm(len(labels)).split(BATCH):
            scores, layers = net(images[rows])
            loss = nn.functional.cross_entropy(scores, labels[rows])
            if a:
                loss = loss + a * svsl_penalty(layers[1:], labels[rows])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            wrong += int((scores.argmax(1) != labels[rows]).sum())
        schedule.step()
        # The full pass is paid for only once the running error says that zero is near.
        if threshold is None and wrong < len(labels) / 50 and accuracy(net, training) == 1:
            threshold = epoch, accuracy(net, test)
    return Run(net, threshold)
