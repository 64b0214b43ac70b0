"""Choosing a model's complexity on the validation set, and then opening the test set."""

import zlib
from dataclasses import dataclass

import numpy as np

from mlviz.course import links
from mlviz.course.cache import heavy
from mlviz.course.lesson import Gesture, Moment, Scene
from mlviz.course.links import Change
from mlviz.course.settings import choice, coordinates, group
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.generalization import complexity_scene
from mlviz.lessons.generalization.splitting import MODELS, MODELS_HELP, Validating
from mlviz.maths import generalization
from mlviz.maths.generalization import Split


@dataclass(frozen=True)
class Settings:
    model: str = choice("Model", MODELS, style="radio", help=MODELS_HELP)
    splitting: Validating = group(Validating)
    committed: tuple[float, ...] = coordinates(
        "A seal of the model and the data, then the levels committed to", None, 2**32
    )

    @property
    def seal(self) -> int:
        split = self.splitting.split
        arrays = (split.parts, split.cloud.y, split.cloud.X.astype(np.float32))
        return zlib.crc32(self.model.encode() + b"".join(array.tobytes() for array in arrays))

    @property
    def commitments(self) -> tuple[int, ...]:
        """A commitment holds only for the model and the data that it was made on."""
        stored = [int(number) for number in self.committed]
        return tuple(sorted(set(stored[1:]))) if stored[:1] == [self.seal] else ()


@heavy
def _sweep(split: Split, model: str, commitments: tuple[int, ...]) -> Animation:
    found = generalization.complexity(split, model)
    return complexity_scene(split, found, [c for c in commitments if 1 <= c <= len(found.values)])


def draw(s: Settings) -> Animation:
    return _sweep(s.splitting.split, s.model, s.commitments)


def commit(now: Moment[Settings], gesture: Gesture) -> Change:
    s, level = now.settings, int(now.position["complexity"])
    return links.jump(committed=[s.seal, *sorted({*s.commitments, level})])


def snippet(now: Moment[Settings]) -> str:
    s, frame = now.settings, int(now.position["complexity"]) - 1
    return join(
        s.splitting.code,
        f"""
        from mlviz.figures.generalization import complexity_scene

        study = generalization.complexity(split, "{s.model}")
        print(f"training_error: {{1 - study.training_accuracy[{frame}]:.1%}}")
        print(f"validation_error: {{1 - study.accuracy(split.validation)[{frame}]:.1%}}")
        complexity_scene(split, study)
        """,
    )


SCENE = Scene(
    "complexity",
    "Overfitting",
    "Press play to make the model more flexible. Then commit to the best one, and test it.",
    Settings,
    draw,
    snippet,
    on={"commit": commit},
)
