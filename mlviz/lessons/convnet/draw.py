"""A drawn digit or a test image, followed through the network."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from mlviz.course import links
from mlviz.course.cache import cached
from mlviz.course.inputs.digit import PAD_GESTURES, Digit, drawn_digit
from mlviz.course.inputs.image_sets import image_set
from mlviz.course.items import Text
from mlviz.course.lesson import Gesture, Handler, Moment, Scene
from mlviz.course.links import Change
from mlviz.course.settings import choice, depending
from mlviz.course.text import join
from mlviz.data import atlas
from mlviz.figures.animation import Animation
from mlviz.figures.convnet.digit_journey import Journey, journey_scene
from mlviz.lessons.convnet import bundled
from mlviz.maths import convnet

_COMPANY = 15
_REMARK = Text(
    "The network reads your drawing live. It knows only digits, so it names one whatever you "
    "draw. The maps were made beforehand, and the dots glide from one to the next."
)


def _checkpoint(others: object) -> int:
    seen = bundled.images_seen("mnist")
    stages = {i: f"{n:,} images" if n else "Nothing: random weights" for i, n in enumerate(seen)}
    remark = "Training goes through the same 60,000 images several times, and each showing counts."
    return choice("Trained on", stages, len(seen) - 1, help=remark)


@dataclass(frozen=True)
class Settings:
    digit: Digit = drawn_digit()
    checkpoint: int = depending(_checkpoint)


def company(spots: np.ndarray, row: int | None, checkpoint: int) -> np.ndarray:
    """On each layer's map, the commonest label round a spot, leaving out test image `row`."""
    gaps = np.linalg.norm(bundled.history("mnist")[checkpoint].layouts - spots[:, None], axis=2)
    if row is not None:
        gaps[:, row] = np.inf
    around = image_set("mnist").labels[np.argpartition(gaps, _COMPANY)[:, :_COMPANY]]
    return np.array([np.bincount(labels).argmax() for labels in around])


def _journey(image: np.ndarray, row: int | None, checkpoint: int) -> Journey:
    """A test image has its own dot on each map; a drawing is placed among its neighbours."""
    outputs = convnet.activations(bundled.network("mnist", checkpoint), image[None])
    layouts = bundled.history("mnist")[checkpoint].layouts
    spots = atlas.locate(outputs, checkpoint)[:, 0] if row is None else layouts[:, row]
    own = [output[0] for output in outputs.values()]
    return Journey(own, spots, layouts[:, ::10], company(spots, row, checkpoint))


@cached
def draw(s: Settings) -> Animation:
    image, hint = s.digit.read()
    found = hint or _journey(image, s.digit.row, s.checkpoint)
    return journey_scene(s.digit.pad(), bundled.map_by_depth(s.checkpoint), found)


def _go_to(depth: int, now: Moment[Settings], gesture: Gesture) -> Change:
    return links.jump(depth=depth)


def snippet(now: Moment[Settings]) -> str:
    s = now.settings
    return join(
        s.digit.snippet(),
        f"""
        from mlviz.data.image_sets import network
        from mlviz.maths import convnet

        outputs = convnet.activations(network("mnist", checkpoint={s.checkpoint}), image[None])
        print(f"prediction: {{outputs['logits'].argmax() if image.any() else '?'}}")
        """,
    )


_LAYER_CLICKS: dict[str, Handler] = {
    f"layer_{depth}": partial(_go_to, depth) for depth in range(len(convnet.LAYERS))
}

SCENE = Scene(
    "draw",
    "Draw",
    "Draw a digit on the black pad, then press play.",
    Settings,
    draw,
    snippet,
    on=PAD_GESTURES | _LAYER_CLICKS,
    sidebar=lambda now: [*now.controls(), _REMARK],
)
