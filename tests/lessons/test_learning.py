"""What the first lesson claims."""

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.neighbors import NearestNeighbors

from mlviz.drawing.marks import Points
from mlviz.drawing.views import Panel, Table
from mlviz.figures import learning
from mlviz.figures.animation import leaves
from mlviz.lessons.learning import iris
from mlviz.maths import first_models
from tests.tours import is_met, solutions, visit_step
from tests.visit import Visit


def step(title):
    return visit_step("learning", title)


def count(visit, name, **position):
    return int(visit.readouts(**position)[name].split(" of ")[0])


def neighbour_is_alike(flowers):
    nearest = NearestNeighbors(n_neighbors=1).fit(flowers.X).kneighbors()[1][:, 0]
    return flowers.y[nearest] == flowers.y


def test_the_flowers_are_the_real_ones_and_half_of_each_species_trains():
    flowers, real = iris.flowers("petal"), load_iris()
    rows = np.column_stack([flowers.X, flowers.y]).tolist()
    assert sorted(rows) == sorted(np.column_stack([real.data[:, 2:], real.target]).tolist())
    assert flowers.class_names == ("setosa", "versicolor", "virginica")
    assert np.bincount(flowers.training[1]).tolist() == [25, 25, 25]
    assert flowers.training[1][:3].tolist() == [0, 1, 2]


def test_each_row_goes_right_and_then_up_to_the_numbers_in_the_table():
    views = list(leaves(learning.table_scene(iris.flowers("petal"), iris.LISTED).view))
    (table,), (plane,) = ([v for v in views if isinstance(v, kind)] for kind in (Table, Panel))
    dots = [mark for mark in plane.marks if isinstance(mark, Points)][-1]
    sizes = table.cells[:, :2].astype(float)
    assert dots.xy.values[5, 0] == pytest.approx([sizes[0, 0], 0])
    assert dots.xy.values[-1] == pytest.approx(sizes)
    assert np.bincount(dots.classes.values[-1]).tolist() == [2, 2, 2]
    assert (dots.classes.values[0] == -1).all()


def test_each_species_gathers_in_its_own_patch():
    visit = step("All 150 flowers")
    assert (visit.number("dots"), visit.number("dots", more=144)) == (6, 150)
    assert neighbour_is_alike(iris.flowers("petal")).mean() > 0.9


def test_training_ends_with_the_whole_training_set():
    assert list(solutions(step("Train a model"))) == [{"seen": 75}]


def test_a_large_petal_is_taken_for_virginica():
    visit = step("Ask about a new flower")
    assert visit.readouts()["species"] == "setosa" and is_met(visit, length=6, width=2)


def test_the_model_names_nearly_all_test_flowers():
    assert 68 <= count(step("Is the model any good?"), "right") < 75


def test_only_a_line_near_the_best_meets_the_goal():
    slopes = [found["slope"] for found in solutions(step("Predict a number"))]
    best = np.polyfit(*iris.flowers("petal").training[0].T, 1)[0]
    assert len(slopes) >= 5 and best - 0.1 < min(slopes) < best < max(slopes) < best + 0.1


def test_the_groups_are_almost_the_species_but_less_so_among_the_sepals():
    petals = count(step("Learn without labels"), "matched", round=99)
    sepals = Visit("learning")
    sepals.experiment("Groups among the sepals")
    assert petals >= 140 and count(sepals, "matched", round=99) < 130


def test_among_the_sepals_orange_and_green_mix():
    visit = step("Does the data have good geometry?")
    assert count(visit, "right", sepals=1) <= count(visit, "right") - 8
    flowers = iris.flowers("sepal")
    alike = neighbour_is_alike(flowers)
    assert alike[flowers.y > 0].mean() < 0.7 and alike[flowers.y == 0].mean() > 0.95


def test_a_long_petal_must_be_narrow_to_pass_for_versicolor():
    flowers = iris.flowers("petal")
    long = flowers.X[flowers.X[:, 0] >= 5.2]
    assert (first_models.predict(first_models.train(*flowers.training), long) == 2).mean() > 0.9
    assert max(found["width"] for found in solutions(step("A long petal"))) < long[:, 1].min() + 0.1


def test_three_flowers_already_beat_guessing_and_all_do_better():
    visit = Visit("learning")
    visit.experiment("One flower of each species")
    assert 50 < count(visit, "right") < count(visit, "right", seen=75)


def test_shuffled_labels_leave_only_guessing():
    visit = Visit("learning")
    visit.experiment("Shuffled labels")
    assert abs(count(visit, "right") - 25) <= 8
