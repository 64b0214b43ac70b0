"""A cloud made ready for diffusion, and a small network that learns to denoise it."""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from mlviz.errors import InputError
from mlviz.maths import diffusion, network, optimizers
from mlviz.maths.clouds import Cloud

HIDDEN = (48, 48)
_BATCH, _RATE = 128, 0.01
_WAVES = np.array([2, 4], np.float32)


def centred(cloud: Cloud) -> Cloud:
    """Moved and scaled, with its shape kept, to have the centre and the spread of pure noise."""
    if not cloud.train.any():
        raise InputError("There are no training points. Add some under “Data” in the sidebar.")
    X = cloud.X - cloud.X.mean(axis=0)
    return replace(cloud, X=(X / (X.std() or 1)).astype(np.float32))


def examples(cloud: Cloud, most: int) -> np.ndarray:
    """The training points, or a random choice of `most` of them."""
    return np.random.default_rng(0).permutation(cloud.training[0])[:most]


@dataclass(frozen=True)
class Learned:
    """A denoiser. Its network gives a correction, in units of the noise."""

    layers: network.Layers

    def __call__(self, places: np.ndarray, time: float) -> np.ndarray:
        kept, added = diffusion.mixture(time)
        inputs = _inputs(places, np.full((len(places), 1), time, np.float32))
        return kept * places + added * network.forward(self.layers, "relu", inputs)[-1]


def squared_error(outputs: np.ndarray, targets: np.ndarray) -> tuple[float, np.ndarray]:
    """Half the mean squared distance, and its gradient with respect to the outputs."""
    errors = outputs - targets
    return float((errors**2).sum()) / (2 * len(errors)), errors / len(errors)


def learn(points: np.ndarray, steps: int) -> Learned:
    """Each step adds fresh noise to some points, and improves the network's guesses of them."""
    rng = np.random.default_rng(0)
    sizes = (3 + 4 * len(_WAVES), *HIDDEN, 2)

    def gradient(theta: np.ndarray) -> np.ndarray:
        clean = points[rng.integers(len(points), size=_BATCH)]
        times = rng.random((_BATCH, 1), np.float32) ** 2
        noise = rng.standard_normal(clean.shape, np.float32)
        kept, added = np.cos(np.pi / 2 * times), np.sin(np.pi / 2 * times)
        inputs = _inputs(kept * clean + added * noise, times)
        right = added * clean - kept * noise  # the correction that would give `clean` exactly
        layers = network.unflatten(theta, sizes)
        return network.flatten(network.backward(layers, "relu", inputs, right, squared_error))

    first = network.flatten(network.initial(sizes, seed=0)).astype(np.float32)
    # Random batches make the weights jitter, so we average them over the last steps.
    last = max(1, steps // 5)
    total = sum(islice(optimizers.adam(gradient, first, _RATE), steps - last, steps), 0 * first)
    return Learned(network.unflatten(total / last, sizes))


def _inputs(places: np.ndarray, times: np.ndarray) -> np.ndarray:
    """The place, the time, and waves across the plane, which help to draw curves."""
    angles = (places[:, :, None] * _WAVES).reshape(len(places), -1)
    return np.hstack([places, 4 * np.sqrt(times) - 2, np.sin(angles), np.cos(angles)])
