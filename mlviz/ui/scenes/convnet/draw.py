"""A drawn digit or a test image, followed through the network."""

from functools import partial

import numpy as np
import streamlit as st

from mlviz.data import atlas
from mlviz.figures.animation import Animation
from mlviz.figures.convnet.digit_journey import Journey, journey_scene
from mlviz.maths import convnet
from mlviz.ui import digit_pad, notes, player, settings, state
from mlviz.ui.cache import cached
from mlviz.ui.image_sets import resident as images
from mlviz.ui.scenes.convnet import resident

_COMPANY = 15


def company(spots: np.ndarray, row: int | None, checkpoint: int) -> np.ndarray:
    """On each layer's map, the commonest label round a spot, leaving out test image `row`."""
    gaps = np.linalg.norm(resident.history("mnist")[checkpoint].layouts - spots[:, None], axis=2)
    if row is not None:
        gaps[:, row] = np.inf
    around = images("mnist").labels[np.argpartition(gaps, _COMPANY)[:, :_COMPANY]]
    return np.array([np.bincount(labels).argmax() for labels in around])


def _journey(image: np.ndarray, row: int | None, checkpoint: int) -> Journey:
    """A test image has its own dot on each map; a drawing is placed among its neighbours."""
    outputs = convnet.activations(resident.network("mnist", checkpoint), image[None])
    layouts = resident.history("mnist")[checkpoint].layouts
    spots = atlas.locate(outputs, checkpoint)[:, 0] if row is None else layouts[:, row]
    own = [output[0] for output in outputs.values()]
    return Journey(own, spots, layouts[:, ::10], company(spots, row, checkpoint))


@cached
def _scene(digit: digit_pad.Digit, checkpoint: int) -> Animation:
    image, hint = digit.read()
    found = hint or _journey(image, digit.row, checkpoint)
    return journey_scene(digit.pad(), resident.map_by_depth(checkpoint), found)


def _go_to(depth: int, _: player.Gesture) -> None:
    state.jump(depth=depth)


def show() -> str:
    """Draws the scene and gives its snippet."""
    seen = resident.images_seen("mnist")
    stages = {i: f"{n:,} images" if n else "Nothing: random weights" for i, n in enumerate(seen)}
    with st.sidebar:
        digit = digit_pad.controls()
        checkpoint = settings.choice("checkpoint", "Trained on", stages, len(seen) - 1)
        st.caption(
            "The network runs live, in NumPy. It has only ever seen digits, so it will name one "
            "whatever you draw. The maps are precomputed; frames between them are interpolation."
        )
    layers = {f"layer_{depth}": partial(_go_to, depth) for depth in range(len(convnet.LAYERS))}
    player.show(_scene(digit, checkpoint), on={**digit_pad.HANDLERS, **layers})
    return notes.join(
        digit.snippet(),
        f"""
        from mlviz.data.image_sets import network
        from mlviz.maths import convnet

        outputs = convnet.activations(network("mnist", checkpoint={checkpoint}), image[None])
        print(f"prediction: {{outputs['logits'].argmax() if image.any() else '?'}}")
        """,
    )
