"""The three parts of the data, which every other scene starts from."""

import streamlit as st

from mlviz.figures.animation import Animation
from mlviz.figures.validation import split_scene
from mlviz.maths import generalization
from mlviz.maths.clouds import Cloud
from mlviz.maths.generalization import Split
from mlviz.ui import dataset, notes, player, settings
from mlviz.ui.cache import cached

MOONS: dict[str, object] = {"shape": "moons", "spread": 1.8}
PERCENTS = tuple(range(5, 41, 5))


@cached
def scene(cloud: Cloud, seed: int) -> Animation:
    splits = [
        [generalization.split(cloud, validation / 100, test / 100, seed) for test in PERCENTS]
        for validation in PERCENTS
    ]
    return split_scene(splits, PERCENTS)


def show() -> str:
    with st.sidebar:
        seed = _seed()
    data = dataset.current(suggest=MOONS, all_features=True)
    position = player.show(scene(data.cloud, seed))
    return notes.join(
        _code(data.code, position["validation"], position["test"], seed),
        """
        print(f"training_points: {split.cloud.train.sum():,}")
        print(f"validation_points: {split.validation.sum():,}")
        print(f"test_points: {split.test.sum():,}")
        """,
    )


def current() -> tuple[Split, int, str]:
    """Adds the folded settings, and gives the split, its seed and the code that makes it."""
    with st.sidebar.expander("Split", icon=":material/call_split:"):
        validation, test = (
            settings.number(key, key.title(), PERCENTS[0], PERCENTS[-1], usual, 5, format="%d%%")
            for key, usual in (("validation", 10), ("test", 20))
        )
        seed = _seed()
    data = dataset.current(suggest=MOONS, all_features=True)
    split = generalization.split(data.cloud, validation / 100, test / 100, seed)
    return split, seed, _code(data.code, validation, test, seed)


def _seed() -> int:
    return settings.seed("deal", "Seed of the split")


def _code(cloud_code: str, validation: float, test: float, seed: int) -> str:
    return notes.join(
        cloud_code,
        f"""
        from mlviz.maths import generalization

        split = generalization.split(cloud, {validation / 100}, {test / 100}, seed={seed})
        """,
    )
