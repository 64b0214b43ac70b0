"""The three parts of the data, which every other scene starts from."""

import numpy as np
import streamlit as st

from mlviz.errors import InputError
from mlviz.figures.animation import Animation
from mlviz.figures.validation import split_scene
from mlviz.maths import generalization
from mlviz.maths.clouds import Cloud
from mlviz.maths.generalization import Split
from mlviz.ui import dataset, notes, player, settings, table_choice
from mlviz.ui.cache import cached
from mlviz.ui.table_choice import Choice

MOONS: dict[str, object] = {"shape": "moons", "spread": 1.6}
PERCENTS = tuple(range(5, 41, 5))
MOST_CELLS = 200_000  # keeps ten rounds of any model to about five seconds


@cached
def scene(cloud: Cloud, seed: int) -> Animation:
    parts = [
        [generalization.deal(cloud, validation / 100, test / 100, seed) for test in PERCENTS]
        for validation in PERCENTS
    ]
    return split_scene(cloud, np.array(parts), PERCENTS)


def show() -> str:
    with st.sidebar:
        seed = _seed()
    data = dataset.current(suggest=MOONS, all_features=True)
    position = player.show(scene(data.cloud, seed))
    return notes.join(
        _code(data, position["validation"], position["test"], seed),
        """
        print(f"training_points: {split.cloud.train.sum():,}")
        print(f"validation_points: {split.validation.sum():,}")
        print(f"test_points: {split.test.sum():,}")
        """,
    )


def current(*, validates: bool = False) -> tuple[Split, int, str]:
    """Adds the settings of the split, and gives it, its seed and the code that makes it.

    The validation share is in view only in a scene that `validates` with it.
    """
    in_view = st.sidebar.container()
    folded = st.sidebar.expander("Split", icon=":material/call_split:")
    with in_view if validates else folded:
        validation = _share("validation", "Validation share", 10)
    with folded:
        test, seed = _share("test", "Test share", 20), _seed()
    data = dataset.current(suggest=MOONS, all_features=True)
    choice = None if data.recipe else table_choice.read("data")
    split = _split(data.cloud, validation, test, seed, choice)
    return split, seed, _code(data, validation, test, seed)


@cached
def _split(cloud: Cloud, validation: int, test: int, seed: int, choice: Choice | None) -> Split:
    rows, columns = cloud.X.shape
    if rows * columns > MOST_CELLS:
        raise InputError(
            f"The features make {columns:,} columns of numbers. With {rows:,} rows this lesson "
            f"can take {MOST_CELLS // rows:,}. Choose fewer features on the page “Your data”."
        )
    table = choice.sample() if choice else None
    return generalization.split(cloud, validation / 100, test / 100, seed, table)


def _share(key: str, label: str, usual: int) -> int:
    return settings.number(key, label, PERCENTS[0], PERCENTS[-1], usual, 5, format="%d%%")


def _seed() -> int:
    return settings.seed("deal", "Seed of the split")


def _code(data: dataset.Dataset, validation: float, test: float, seed: int) -> str:
    table = "" if data.recipe else ", table=rows"
    return notes.join(
        data.code,
        f"""
        from mlviz.maths import generalization

        split = generalization.split(cloud, {validation / 100}, {test / 100}, seed={seed}{table})
        """,
    )
