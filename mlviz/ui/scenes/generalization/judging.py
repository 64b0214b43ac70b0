"""Cross-validation, and what flawed data does to a strong model."""

import streamlit as st

from mlviz.figures.animation import Animation
from mlviz.figures.validation import contest_scene, folds_scene
from mlviz.maths import data_quality, generalization
from mlviz.maths.generalization import Split
from mlviz.maths.model_kinds import KINDS
from mlviz.ui import notes, player, settings
from mlviz.ui.cache import heavy
from mlviz.ui.scenes.generalization import parts
from mlviz.ui.scenes.generalization.fitting import MODELS

METHODS = {"kfold": "k folds", "random": "Random 80 / 20 splits"}
FLAWS = {"scarce": "Scarce", "mislabelled": "Mislabelled", "partial": "From part of the plane"}


@heavy
def folds(split: Split, model: str, value: float, count: int, method: str, seed: int) -> Animation:
    return folds_scene(generalization.cross_validate(split, model, value, count, method, seed))


@heavy
def contest(split: Split, flaw: str, seed: int) -> Animation:
    return contest_scene(data_quality.contest(split, flaw, seed))


def show_folds() -> str:
    with st.sidebar:
        method = settings.choice("method", "Rounds from", METHODS, style="radio")
        count = settings.number("folds", "Rounds", 2, 10, 5, 1)
        model = settings.choice("model", "Model", MODELS)
        place = st.container()
    split, seed, code = parts.current()
    kind, features = KINDS[model], split.cloud.X.shape[1]
    rungs = kind.rungs(1, features) if model == "rbf_svm" else kind.ladder
    usual = rungs[kind.ladder.index(kind.usual)] if model == "rbf_svm" else kind.usual
    usual = kind.nearest(usual, split.cloud.train.sum() // 2, features)
    with place:
        value = settings.ladder(kind.key, kind.label, rungs, usual)
    player.show(folds(split, model, value, count, method, seed))
    return notes.join(
        code,
        f"""
        from mlviz.figures.validation import folds_scene

        folds = generalization.cross_validate(
            split, "{model}", {value}, folds={count}, method="{method}", seed={seed}
        )
        print(f"mean: {{folds.mean:.1%}}")
        print(f"variance: {{folds.variance:.5f}}")
        folds_scene(folds)
        """,
    )


def show_contest() -> str:
    with st.sidebar:
        flaw = settings.choice("flaw", "The strong model's data is", FLAWS, style="radio")
    split, seed, code = parts.current()
    animation = contest(split, flaw, seed)
    (amount,) = player.show(animation).values()
    return notes.join(
        code,
        f"""
        from mlviz.figures.validation import contest_scene
        from mlviz.maths import data_quality

        contest = data_quality.contest(split, "{flaw}", seed={seed})
        print(f"simple: {{contest.simple.test_accuracy[0]:.1%}}")
        print(f"strong: {{contest.accuracy[{animation.axes[0].frame(amount)}]:.1%}}")
        contest_scene(contest)
        """,
    )
