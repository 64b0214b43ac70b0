import numpy as np
import pytest
from sklearn.metrics import root_mean_squared_error
from sklearn.tree import DecisionTreeRegressor

from mlviz.errors import InputError
from mlviz.maths import flat_pieces


@pytest.mark.parametrize("name", ["wave", "rough", "noise"])
@pytest.mark.parametrize("pieces", [2, 7, 64])
def test_the_copy_is_scikit_learns_tree(name, pieces):
    values = flat_pieces.curves(seed=1, jump=True)[name]
    x = np.arange(len(values))[:, None]
    tree = DecisionTreeRegressor(max_leaf_nodes=pieces).fit(x, values).predict(x)
    copies = flat_pieces.approximate(values, pieces)
    assert copies.heights[-1] == pytest.approx(tree)
    assert copies.errors[[0, -1]] == pytest.approx([1, root_mean_squared_error(values, tree)])


def test_a_straight_slope_has_smoothness_one():
    copies = flat_pieces.approximate(np.arange(4096))
    assert flat_pieces.smoothness(copies).alpha == pytest.approx(1, abs=0.001)


def test_an_exact_copy_is_cut_no_further():
    copies = flat_pieces.approximate([0, 0, 1, 1, 1, 0], most=10)
    assert copies.errors[1] > 0 and not copies.errors[2:].any()


@pytest.mark.parametrize(
    ("values", "most"), [([1], 2), ([1, np.nan], 2), ([[1, 2]], 2), ([1, 2], 0)]
)
def test_what_cannot_be_copied_is_refused(values, most):
    with pytest.raises(InputError):
        flat_pieces.approximate(values, most)
