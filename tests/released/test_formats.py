"""Links and files that a release made still mean what they meant."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from mlviz.course.inputs import drawn_points, strokes
from mlviz.data.tables import read_table
from mlviz.maths import clouds, tabular
from tests.visit import Visit

HERE = Path(__file__).parent
LINKS = json.loads((HERE / "links.json").read_text())


@pytest.mark.parametrize("slug", LINKS)
def test_a_link_with_a_drawing_opens_and_keeps_it(slug):
    visit = Visit(slug, **LINKS[slug])
    assert visit.animation and not visit.warnings
    assert LINKS[slug].items() <= visit.link.items()


def test_drawn_holds_the_added_and_the_erased_points():
    edits = drawn_points.parse(LINKS["point_clouds"]["drawn"])
    assert edits.added == ((-2.5, 1.25, 0, True), (-2.2, 1.5, 0, False), (2.75, -1.5, 1, True))
    assert edits.erased == {3, 17}


def test_ink_holds_the_strokes_of_a_four():
    digit = Visit("convnet", **LINKS["convnet"]).view.now.settings.digit
    assert [stroke.points for stroke in digit.strokes] == [
        ((0.3, 0.2), (0.25, 0.55), (0.75, 0.55)),
        ((0.62, 0.2), (0.6, 0.85)),
    ]


def test_strokes_hold_their_class_their_width_and_their_path():
    painted = strokes.parse(LINKS["segmentation"]["strokes_astronaut"])
    assert [(stroke.label, stroke.width, stroke.points) for stroke in painted] == [
        (1, 0.025, ((0.4, 0.2), (0.45, 0.5), (0.3, 0.8))),
        (0, 0.06, ((0.7, 0.05), (0.9, 0.1), (0.92, 0.5))),
        (-1, 0.01, ((0.45, 0.5),)),
    ]


def test_a_saved_table_gives_back_the_points_that_its_link_makes():
    path, made = HERE / "points.csv", clouds.generate(clouds.Recipe(size=40))
    table, features = read_table(path.read_bytes(), path.name), tuple(pd.read_csv(path))[:2]
    loaded = tabular.to_cloud(tabular.sample(table, tabular.Task(features, "class")), features)
    assert np.allclose(loaded.X, made.X)
    assert (loaded.y.tolist(), loaded.train.tolist()) == (made.y.tolist(), made.train.tolist())
