"""Logistic regression on the pixels under the student's strokes, and the cut-out that it gives."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from mlviz.course.cache import cached, elsewhere, heavy
from mlviz.course.inputs.photo import ChosenPhoto, any_photo
from mlviz.course.items import Download, Item
from mlviz.course.lesson import Gesture, Moment, Scene
from mlviz.course.links import Change
from mlviz.course.settings import Fold, choice, composite, depending, random_seed
from mlviz.course.text import join
from mlviz.data import images
from mlviz.data.starter_strokes import STARTER_STROKES
from mlviz.drawing.marks import Shared
from mlviz.errors import InputError
from mlviz.figures.animation import Animation
from mlviz.figures.segmentation import brush_scene, hint_scene
from mlviz.lessons.segmentation import brush
from mlviz.lessons.segmentation.brush import Brush
from mlviz.maths import segmentation, strokes
from mlviz.maths.strokes import UNPAINTED, Stroke

FEATURES = {"colour": "Colour", "place": "+ position", "likeness": "+ likeness", "edges": "+ edges"}
LABELS = {"keep": 1, "drop": 0, "erase": UNPAINTED}


@dataclass(frozen=True)
class Settings:
    photo: ChosenPhoto = any_photo(STARTER_STROKES)
    brush: Brush = depending(lambda s: composite(partial(brush.read, s.photo)))
    features: str = choice(
        "Features of a pixel",
        FEATURES,
        "edges",
        help="Each choice adds to those above it. Position says where the pixel is. Likeness says "
        "how similar it is to some painted pixels. Edges says which kind of stroke it can reach "
        "without crossing an outline.",
    )
    seed: int = random_seed(fold=Fold("More"))


@cached
def prepared(photo: np.ndarray) -> tuple[Shared, np.ndarray]:
    """The photo for the browser, and the smaller copy that the model sees."""
    backdrop = Shared(photo)
    _ = backdrop.parcel  # made here, so that the cache knows what keeping it saves
    return backdrop, images.shrink(photo, segmentation.MODEL_SIZE)


@heavy
def _sides(small: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The slowest feature does not depend on the seed, so a class shares it."""
    return strokes.nearer_stroke(strokes.colours(small), labels)


@cached
def _painted_scene(
    photo: np.ndarray, painted: tuple[Stroke, ...], features: str, seed: int, width: float
) -> Animation:
    backdrop, small = prepared(photo)
    labels = strokes.paint(painted, small.shape)
    has_both = (labels == 0).any() and (labels == 1).any()
    sides = _sides(small, labels) if features == "edges" and has_both else None
    learn = partial(segmentation.learn, small, labels, features, seed, sides)
    try:
        return elsewhere(_learnt, learn, backdrop.stand_in(), labels, width).holding(backdrop)
    except InputError as hint:
        return hint_scene(backdrop, labels, str(hint), width)


def _learnt(
    learn: Callable[[], segmentation.Learning], backdrop: Shared, labels: np.ndarray, width: float
) -> Animation:
    """Packed where it is fitted, since the logits alone are ten times its size."""
    return brush_scene(backdrop, labels, learn(), width).packed()


def draw(s: Settings) -> Animation:
    return _painted_scene(s.photo.pixels, s.brush.strokes, s.features, s.seed, s.brush.width)


def add_stroke(label: int, now: Moment[Settings], gesture: Gesture) -> Change:
    """Gestures arrive in pixels of the smaller copy."""
    height, width = prepared(now.settings.photo.pixels)[1].shape[:2]
    return now.settings.brush.add(label, gesture.points / (width, height))


def cut_out_file(now: Moment[Settings]) -> bytes:
    """Fits again on a click, which is cheaper than keeping every visitor's logits."""
    s, (_, small) = now.settings, prepared(now.settings.photo.pixels)
    labels = strokes.paint(s.brush.strokes, small.shape)
    learning = segmentation.learn(small, labels, s.features, s.seed)
    logits = learning.logits[learning.steps.tolist().index(now.position["step"])]
    return images.png_bytes(segmentation.cut_out(s.photo.pixels, logits, now.position["threshold"]))


def sidebar(now: Moment[Settings]) -> list[Item]:
    make = partial(cut_out_file, now)
    download = Download("Download the cut-out", "cut-out.png", make, disabled=not now.position)
    return [*now.controls("photo", "brush"), download, *now.controls("features", "seed")]


def snippet(now: Moment[Settings]) -> str:
    s = now.settings
    listed = "".join(f"    Stroke({e.label}, {e.points}, {e.width}),\n" for e in s.brush.strokes)
    return join(
        s.photo.code,
        """
        from mlviz.data.images import shrink
        from mlviz.figures.segmentation import strokes_scene
        from mlviz.maths import segmentation
        from mlviz.maths.strokes import Stroke, paint
        """,
        f"strokes = [\n{listed}]\nsmall = shrink(photo, segmentation.MODEL_SIZE)\n"
        "labels = paint(strokes, small.shape)",
        _learning_code(now) if now.position else "# Paint strokes of both kinds to see the rest.",
    )


def _learning_code(now: Moment[Settings]) -> str:
    s = now.settings
    return f"""
        learning = segmentation.learn(small, labels, "{s.features}", seed={s.seed})
        frame = learning.steps.tolist().index({now.position["step"]:.0f})
        kept = segmentation.cut_out(small, learning.logits[frame], {now.position["threshold"]})
        print(f"loss: {{learning.losses[frame]:.3f}}")
        print(f"kept: {{(kept[..., 3] > 0).mean():.1%}}")
        strokes_scene(photo, labels, learning)
    """


SCENE = Scene(
    "paint",
    "Cut it out",
    "Paint what to keep, and some background. The model sorts the other pixels.",
    Settings,
    draw,
    snippet,
    on={handle: partial(add_stroke, label) for handle, label in LABELS.items()},
    sidebar=sidebar,
)
