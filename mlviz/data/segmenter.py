"""The recorded training of a small convolutional net on synthetic composites."""

from mlviz.data import assets
from mlviz.maths.metrics import Confusion
from mlviz.maths.segmentation import Recording

__all__ = ["load_recording"]


def load_recording(shown: slice = slice(None)) -> Recording:
    """The scores on all held-out composites, with the logits of those in `shown`."""
    arrays = assets.read_arrays("segmenter/training.npz")
    return Recording(
        steps=arrays["steps"],
        losses=arrays["losses"],
        counts=tuple(Confusion(*row) for row in arrays["counts"].tolist()),
        images=arrays["images"][shown],
        masks=arrays["masks"][shown],
        logits=(arrays["logit_codes"][:, shown].astype("f4") + 0.5) * float(arrays["logit_step"]),
        parameters=int(arrays["parameters"]),
    )
