"""Trains a ConvNet on each image set, and ships it with the test images.

The number of epochs is fixed beforehand and the last step is kept, so the test images play no
part in choosing the weights.
"""

from pathlib import Path

import numpy as np

from mlviz.build import _convnet, _idx
from mlviz.build._store import Origin, save_arrays

SEED = 0
_EARLY_STEPS = (0, 8, 32, 128, 512)
_RECIPES = {"mnist": (8, _convnet.wobble), "fashion": (10, _convnet.mirror)}
_REFERENCE_IMAGES = 4


def build(inputs: Path) -> None:
    for name, (epochs, augment) in _RECIPES.items():
        origin = Origin("networks", _idx.SOURCES[name], _idx.LICENCES[name], SEED)
        images, labels = _idx.read_split(inputs, name, "train")
        test_images, test_labels = _idx.read_split(inputs, name, "t10k")
        save_arrays(f"{name}/test.npz", {"images": test_images, "labels": test_labels}, origin)

        steps = (*_EARLY_STEPS, _convnet.total_steps(len(images), epochs))
        checkpoints = [
            _convnet.snapshot(model, images)
            for step, model in _convnet.train(images, labels, epochs, SEED, augment)
            if step in steps
        ]
        arrays = {"steps": np.array(steps), "images_seen": np.array(steps) * _convnet.BATCH}
        for index, frozen in enumerate(checkpoints):
            arrays |= {f"{index}.{key}": value for key, value in _convnet.export(frozen).items()}
        save_arrays(f"{name}/network.npz", arrays, origin)

        # What torch itself computes, batch norms unfolded: the oracle for the NumPy pass.
        pixels = _convnet.as_pixels(test_images[:_REFERENCE_IMAGES])
        reference = {
            f"layer{depth}": output.contiguous().numpy()
            for depth, output in enumerate(checkpoints[-1](pixels), start=1)
        }
        reference["checkpoint_logits"] = np.stack([net(pixels)[-1].numpy() for net in checkpoints])
        save_arrays(f"{name}/torch_outputs.npz", reference, origin)
