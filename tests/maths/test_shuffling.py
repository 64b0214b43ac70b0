import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from mlviz.data import image_sets
from mlviz.errors import InputError
from mlviz.maths import shuffling


@pytest.fixture(scope="module")
def sample():
    data = image_sets.load()
    return image_sets.network(), data.images[:300], data.labels[:300]


def test_a_larger_share_keeps_the_earlier_swaps():
    home = before = np.arange(784)
    for share in np.linspace(0, 1, 9):
        order = shuffling.permutation(share)
        assert sorted(order) == list(home) and np.mean(order != home) == share
        assert (order == before)[before != home].all()
        before = order


def test_neighbours_vote_as_in_scikit_learn_on_the_unshuffled_images(sample):
    _, images, labels = sample
    votes = KNeighborsClassifier(10).fit(images.reshape(300, -1) / 1.0, labels).predict(None)
    result = shuffling.measure(*sample, shuffling.permutation())
    assert result.knn == np.mean(votes == labels)
    assert result.distance_change == 0 and result.convnet < 0.25


def test_a_reordering_that_repeats_pixels_does_change_distances(sample):
    assert shuffling.measure(*sample, np.arange(784) // 2).distance_change > 100


def test_nonsense_is_refused(sample):
    network, images, labels = sample
    with pytest.raises(InputError, match="from 0 to 1"):
        shuffling.permutation(np.nan)
    with pytest.raises(InputError, match="more than 10"):
        shuffling.measure(network, images[:10], labels[:10], shuffling.permutation())
