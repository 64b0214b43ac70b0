"""A third feature that makes rings separable."""

import streamlit as st

from mlviz.figures.animation import Animation
from mlviz.figures.classifiers import lift_scene
from mlviz.maths import classifiers
from mlviz.maths.cloud_edits import Edits
from mlviz.maths.clouds import Cloud, Recipe
from mlviz.ui import dataset, notes, player, settings
from mlviz.ui.cache import cached
from mlviz.ui.cloud_controls import Generated
from mlviz.ui.scenes.classifiers.models import MOONS


@cached
def scene(cloud: Cloud) -> Animation:
    return lift_scene(classifiers.lift(cloud))


def show() -> str:
    with st.sidebar:
        labels = {"circles": "Circles", "current": "The current data"}
        points = settings.choice("points", "Points to lift", labels, style="radio")
    if points == "circles":
        circles = Generated(Recipe("circles", spread=0.7), Edits())
        cloud, code = circles.cloud(), circles.code()
    else:
        data = dataset.current(suggest=MOONS)
        cloud, code = data.cloud, data.code
    player.show(scene(cloud))
    return notes.join(
        code,
        """
        from mlviz.figures.classifiers import lift_scene
        from mlviz.maths import classifiers

        lift = classifiers.lift(cloud)
        print(f"flat_accuracy: {lift.flat.test_accuracy[0]:.1%}")
        print(f"lifted_accuracy: {lift.test_accuracy:.1%}")
        lift_scene(lift)
        """,
    )
