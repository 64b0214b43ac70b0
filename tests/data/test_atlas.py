"""The shipped maps and scores, checked against what the shipped weights compute."""

import itertools

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.manifold import trustworthiness
from sklearn.neighbors import KNeighborsClassifier

from mlviz.build import classic
from mlviz.data import atlas, image_sets
from mlviz.errors import InputError
from mlviz.maths import convnet, maps

pytestmark = pytest.mark.slow


# Another BLAS may stop the descent elsewhere, and so move a few of the 5,000 images.
FEW_IMAGES = 0.003
ALL_MAPS = [("pca",), ("tsne",), *itertools.product(["umap"], atlas.N_NEIGHBORS, atlas.MIN_DISTS)]
mnist_only = pytest.mark.parametrize("name", ["mnist"], scope="module")


@pytest.fixture(scope="module", params=list(image_sets.CLASS_NAMES))
def name(request):
    return request.param


@pytest.fixture(scope="module")
def data(name):
    return image_sets.load(name)


@pytest.fixture(scope="module")
def layers(name, data):
    outputs = convnet.activations(image_sets.network(name), data.images)
    return {layer: output.reshape(10_000, -1) for layer, output in outputs.items()}


def test_the_network_reaches_its_accuracy(name, data, layers):
    predictions = layers["logits"].argmax(axis=1)
    assert np.mean(predictions == data.labels) >= {"mnist": 0.992, "fashion": 0.91}[name]
    for shipped in (atlas.spaces(name), atlas.layer_maps(name)):
        assert np.count_nonzero(shipped.predictions != predictions) <= 1
    np.testing.assert_allclose(atlas.spaces(name).hidden, layers["hidden"], atol=0.01)


def test_both_spaces_score_as_scikit_learn_scores_them(name, data, layers):
    spaces, y = atlas.spaces(name), data.labels
    for index, X in enumerate(layers[space] for space in atlas.SPACES):
        knn = KNeighborsClassifier(10).fit(X[::2], y[::2]).score(X[1::2], y[1::2])
        X = (X - X[::2].mean(axis=0)) / np.sqrt(X[::2].var(axis=0).sum())
        linear = LogisticRegression(C=10, max_iter=1000).fit(X[::2], y[::2]).score(X[1::2], y[1::2])
        assert spaces.knn[index] == pytest.approx(knn, abs=0.0005)
        assert spaces.linear[index] == pytest.approx(linear, abs=FEW_IMAGES)
    assert spaces.linear[1] > spaces.linear[0] + 0.05
    assert spaces.knn[1] > spaces.knn[0] + 0.05
    np.testing.assert_array_equal(atlas.classic_accuracies(name)[0], spaces.linear)
    np.testing.assert_array_equal(atlas.layer_maps(name).linear[[0, 4]], spaces.linear)


def test_each_layers_scores_come_from_the_weights(name, data, layers):
    shipped = atlas.layer_maps(name)
    # The widest layers are slow to score, so one image set stands for both.
    for depth in [1, 2, 3, 5] if name == "mnist" else [3, 5]:
        scores = maps.separability(layers[convnet.LAYERS[depth]], data.labels)
        assert scores.linear == pytest.approx(shipped.linear[depth], abs=FEW_IMAGES)
        assert scores.knn == pytest.approx(shipped.knn[depth], abs=FEW_IMAGES)


def test_each_checkpoints_predictions_come_from_its_weights(name, data):
    accuracies = []
    for checkpoint in range(len(image_sets.images_seen(name))):
        logits = convnet.features(image_sets.network(name, checkpoint), data.images[:200], "logits")
        predictions = atlas.layer_maps(name, checkpoint).predictions
        assert np.count_nonzero(logits.argmax(axis=1) != predictions[:200]) <= 1
        accuracies.append(np.mean(predictions == data.labels))
    assert accuracies == sorted(accuracies)
    assert accuracies[0] < 0.25


@mnist_only
def test_the_classic_scores_come_from_the_weights(name, data, layers):
    again = classic.accuracies(layers["hidden"], data.labels)
    assert again == pytest.approx(atlas.classic_accuracies(name)[:, 1], abs=0.005)


def test_the_neighbours_are_the_nearest(name, layers):
    for space, table in zip(atlas.SPACES, atlas.spaces(name).neighbours, strict=True):
        for row in (0, 591, 9999):
            distances = np.linalg.norm(layers[space] - layers[space][row], axis=1)
            np.testing.assert_allclose(distances[table[row]], np.sort(distances)[1:11], rtol=1e-4)


def test_each_methods_trustworthiness_is_that_of_its_map(name, layers):
    pairs = [atlas.map_pair(name, method) for method in atlas.METHODS]
    scores = maps.trustworthiness(layers["hidden"], np.stack([pair.layouts[1] for pair in pairs]))
    assert scores == pytest.approx([pair.trustworthiness[1] for pair in pairs], abs=1e-4)
    umap, tsne, pca = (pair.trustworthiness for pair in pairs)
    assert (pca < umap).all() and (pca < tsne).all()
    assert trustworthiness(layers["pixels"][:1000], pairs[0].layouts[0, :1000]) > 0.9


def test_every_pair_of_maps_is_aligned(name):
    for settings in ALL_MAPS:
        pixels, features = atlas.map_pair(name, *settings).layouts
        assert np.abs(pixels).max() == np.abs(features).max() == 1
        np.testing.assert_allclose(maps.align(features, pixels), features, atol=1e-3)


@mnist_only
@pytest.mark.parametrize(("checkpoint", "least"), [(-1, 0.95), (3, 0.85)])
def test_new_digits_land_among_their_own_kind(name, data, checkpoint, least):
    rows = np.arange(1, 300, 3)  # none of them is an anchor
    outputs = convnet.activations(image_sets.network(name, checkpoint), data.images[rows])
    spots, layouts = atlas.locate(outputs, checkpoint), atlas.layer_maps(name, checkpoint).layouts
    landed = np.linalg.norm(layouts[:, None] - spots[:, :, None], axis=3).argmin(axis=2)
    shares = (data.labels[landed] == data.labels[rows]).mean(axis=1)
    assert shares.min() > 0.75
    assert shares[4] >= least


@pytest.mark.parametrize(
    "ask",
    [
        lambda: image_sets.load("cifar"),
        lambda: image_sets.network("mnist", 6),
        lambda: atlas.map_pair("mnist", "isomap"),
        lambda: atlas.map_pair("mnist", "umap", 16),
    ],
)
def test_what_is_not_shipped_is_refused(ask):
    with pytest.raises(InputError):
        ask()
