"""Attention: a small transformer reads a digit, one patch and one head at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from mlviz.course import links
from mlviz.course.cache import heavy, resident
from mlviz.course.inputs.digit import PAD_GESTURES, Digit, drawn_digit
from mlviz.course.items import Item, Text
from mlviz.course.lesson import Gesture, Lesson, Moment, Scene
from mlviz.course.links import Change
from mlviz.course.settings import choice, flag
from mlviz.course.text import join
from mlviz.data import transformer
from mlviz.figures import attention as figures
from mlviz.figures.animation import Animation
from mlviz.figures.pad import Pad
from mlviz.lessons.attention import sentence
from mlviz.maths.attention import attend, read

TEMPERATURES = np.array([float(f"{t:.3g}") for t in np.geomspace(1 / 16, 16, 33)])
LAYERS, HEADS = range(1, 3), range(1, 5)


@dataclass(frozen=True)
class Settings:
    digit: Digit = drawn_digit()
    layer: int = choice("Layer", {n: str(n) for n in LAYERS}, 2, "buttons")
    head: int = choice(
        "Head",
        {n: str(n) for n in HEADS},
        style="buttons",
        help="Each head has its own queries, keys and values.",
    )
    causal: bool = flag(
        "Causal mask", help="Lets each patch look only at itself and at earlier patches."
    )


@dataclass(frozen=True)
class MaskSettings(Settings):
    """The mask is always on."""

    causal: bool = True


@resident
def parameters() -> dict[str, np.ndarray]:
    return transformer.load_parameters()


@resident
def accuracies() -> tuple[float, float]:
    """On the test digits, without and with the causal mask."""
    reference = transformer.load_reference()
    return float(reference["full_accuracy"]), float(reference["causal_accuracy"])


def draw(scene: str, s: Settings) -> Animation:
    return _picture(scene, s, s.digit.pad(), *s.digit.read())


@heavy
def _picture(scene: str, s: Settings, pad: Pad, image: np.ndarray, hint: str) -> Animation:
    if scene == "gaze":
        readings = read(parameters(), image, TEMPERATURES, s.causal)
        shown = figures.gaze_scene(image, readings, TEMPERATURES, s.layer - 1, s.head - 1)
    else:
        figure = figures.steps_scene if scene == "steps" else figures.mask_scene
        shown = figure(image, read(parameters(), image, causal=s.causal), s.layer - 1, s.head - 1)
    return pad.beside(shown, hint)


def sidebar(now: Moment[Settings]) -> list[Item]:
    accuracy, masked_accuracy = accuracies()
    remark = (
        f"This transformer was trained beforehand on MNIST, and runs live. It reads {accuracy:.2%} "
        "of the test digits correctly. It was not trained with the causal mask, and under that "
        f"mask it gets only {masked_accuracy:.2%}."
    )
    return [*now.controls(), Text(remark)]


def choose_head(now: Moment[Settings], gesture: Gesture) -> Change | None:
    row, column = figures.head_at(gesture.points[0])
    is_head = row + 1 in LAYERS and column + 1 in HEADS
    return links.change(layer=row + 1, head=column + 1) if is_head else None


def snippet(scene: str, now: Moment[Settings]) -> str:
    s, patch = now.settings, now.position["patch"]
    drawing = f"{scene}_scene(image, reading, layer, head)"
    if scene == "gaze":
        drawing = f"""heat = [2 ** (n / 4) for n in range(-16, 17)]
        gaze_scene(image, attention.read(parameters, image, heat, {s.causal}), heat, layer, head)"""
    return join(
        s.digit.snippet(),
        f"""
        from mlviz.data.transformer import load_parameters
        from mlviz.figures.attention import {scene}_scene
        from mlviz.maths import attention

        parameters, temperature = load_parameters(), {now.position.get("temperature", 1.0)}
        reading = attention.read(parameters, image, temperature, causal={s.causal})
        layer, head, patch = {s.layer - 1}, {s.head - 1}, {patch - 1:.0f}  # counted from 0
        weights = reading.layers[layer].weights[head, patch]
        print(f"favourite: {{weights.argmax() + 1}}")
        print(f"spread: {{attention.spread(weights):.1f}}")
        {drawing}
        """,
    )


def _scene(key: str, label: str, instruction: str, settings: type[Any] = Settings) -> Scene[Any]:
    on = {"head": choose_head, **PAD_GESTURES}
    return Scene(
        key, label, instruction, settings, partial(draw, key), partial(snippet, key), on, sidebar
    )


def _readouts_at(temperature: float) -> Callable[[Moment[Settings]], dict[str, str]]:
    """For the patch that the picture opens on, wherever the player stands."""
    return lambda now: now.animation.readouts({"temperature": temperature})


LESSON = Lesson(
    __file__,
    scenes=[
        _scene(
            "gaze",
            "Where it looks",
            "Drag the green dot to a patch. Purple shows where that patch looks.",
        ),
        _scene(
            "steps", "Step by step", "Press play to follow one patch from its pixels to the answer."
        ),
        _scene(
            "mask",
            "Causal mask",
            "Press play. Each token may look only at itself and at earlier tokens.",
            MaskSettings,
        ),
        sentence.SCENE,
    ],
    code=[attend, read],
    facts={
        "cold": _readouts_at(TEMPERATURES[0]),
        "usual": _readouts_at(1.0),
        "hot": _readouts_at(TEMPERATURES[-1]),
    },
)
