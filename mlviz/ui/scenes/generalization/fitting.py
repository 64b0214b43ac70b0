"""Choosing on the validation set: how complex a model, and how long to train it."""

import zlib

import numpy as np
import streamlit as st

from mlviz.figures.animation import Animation
from mlviz.figures.generalization import complexity_scene, stopping_scene
from mlviz.maths import generalization
from mlviz.maths.generalization import Split
from mlviz.maths.model_kinds import KINDS
from mlviz.ui import notes, player, settings, state
from mlviz.ui.cache import heavy
from mlviz.ui.scenes.generalization import parts

MODELS = {model: KINDS[model].name for model in ("rbf_svm", "polynomial", "tree", "neighbours")}


@heavy
def complexity(split: Split, model: str, committed: tuple[int, ...]) -> Animation:
    found = generalization.complexity(split, model)
    return complexity_scene(split, found, [c for c in committed if 1 <= c <= len(found.values)])


@heavy
def stopping(split: Split, patience: int) -> Animation:
    return stopping_scene(generalization.stop_early(split, patience))


def show_complexity() -> str:
    with st.sidebar:
        model = settings.choice("model", "Model", MODELS, style="radio")
    split, _, code = parts.current(validates=True)
    # A commitment holds only for the model and the data that it was made on.
    arrays = (split.parts, split.cloud.y, split.cloud.X.astype(np.float32))
    seal = zlib.crc32(model.encode() + b"".join(array.tobytes() for array in arrays))
    stored = [int(number) for number in settings.coordinates("committed", None, 2**32) or ()]
    committed = tuple(sorted(set(stored[1:]))) if stored[:1] == [seal] else ()
    animation = complexity(split, model, committed)

    def commit(_: player.Gesture) -> None:
        level = int(player.position(animation)["complexity"])
        state.jump(committed=[seal, *sorted({*committed, level})])

    level = int(player.show(animation, on={"commit": commit})["complexity"])
    return notes.join(
        code,
        f"""
        from mlviz.figures.generalization import complexity_scene

        study = generalization.complexity(split, "{model}")
        print(f"training_error: {{1 - study.training_accuracy[{level - 1}]:.1%}}")
        print(f"validation_error: {{1 - study.accuracy(split.validation)[{level - 1}]:.1%}}")
        complexity_scene(split, study)
        """,
    )


def show_stopping() -> str:
    with st.sidebar:
        patience = settings.number(
            "patience", "Patience", 1, 50, 10, 1, help="Trees to wait for a better validation loss."
        )
    split, _, code = parts.current(validates=True)
    player.show(stopping(split, patience))
    return notes.join(
        code,
        f"""
        from mlviz.figures.generalization import stopping_scene

        stopping = generalization.stop_early(split, patience={patience})
        print(f"best: {{stopping.best}}")
        print(f"best_loss: {{stopping.validation_losses[stopping.best - 1]:.3f}}")
        stopping_scene(stopping)
        """,
    )
