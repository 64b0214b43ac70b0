import numpy as np
import pytest

from mlviz.data import image_sets
from mlviz.data.transformer import load_parameters, load_reference
from mlviz.errors import InputError
from mlviz.maths import attention


@pytest.fixture(scope="module")
def parameters():
    return load_parameters()


@pytest.fixture(scope="module")
def reference():
    return load_reference()


@pytest.mark.parametrize("mask", ["full", "causal"])
def test_numpy_agrees_with_torch(parameters, reference, mask):
    reading = attention.read(parameters, reference["images"], causal=mask == "causal")
    weights = np.stack([layer.weights for layer in reading.layers], axis=1)
    np.testing.assert_allclose(reading.logits, reference[f"{mask}_logits"], atol=1e-4)
    np.testing.assert_allclose(weights, reference[f"{mask}_attention"], atol=1e-5)


def test_it_reads_at_least_97_per_cent_of_the_test_digits(parameters, reference):
    digits = image_sets.load("mnist")
    logits = [attention.read(parameters, batch).logits for batch in np.split(digits.images, 100)]
    accuracy = np.mean(np.concatenate(logits).argmax(axis=1) == digits.labels)
    assert accuracy >= 0.97
    assert accuracy == pytest.approx(reference["full_accuracy"], abs=2e-4)


def test_attention_by_hand():
    queries = np.array([[np.log(3) * 2, 0, 0, 0], [0, 0, 0, 0]])
    layer = attention.attend(queries, np.eye(2, 4), np.array([[8.0], [0.0]]))
    np.testing.assert_allclose(layer.weights, [[0.75, 0.25], [0.5, 0.5]])
    np.testing.assert_allclose(layer.mixed, [[6], [4]])


@pytest.mark.parametrize("seed", range(5))
def test_heat_spreads_attention_from_one_token_to_all(seed):
    queries, keys, values = np.random.default_rng(seed).normal(size=(3, 6, 4))
    temperatures = np.geomspace(1e-6, 1e6, 25)[:, None, None]
    weights = attention.attend(queries, keys, values, temperatures).weights
    np.testing.assert_allclose(weights.sum(axis=-1), 1)
    spread = attention.spread(weights)
    np.testing.assert_allclose(spread[[0, -1]], [[1] * 6, [6] * 6])
    assert np.all(np.diff(spread, axis=0) > -1e-9)


def test_under_the_causal_mask_later_patches_change_nothing_earlier(parameters, reference):
    image = reference["images"][0]
    changed = np.vstack([image[:14], 255 - image[14:]])
    before, after = attention.read(parameters, [image, changed], causal=True).votes
    np.testing.assert_allclose(before[:8], after[:8], atol=1e-6)
    assert not np.allclose(*attention.read(parameters, [image, changed]).votes[:, :8], atol=0.1)


def test_many_temperatures_at_once_equal_one_at_a_time(parameters, reference):
    images, temperatures = reference["images"][:4], [0.5, 1, 2, 4]
    together = attention.read(parameters, images, temperatures).logits
    apart = [attention.read(parameters, images, t).logits for t in temperatures]
    np.testing.assert_allclose(together, apart, atol=1e-5)


def test_patches_come_in_reading_order():
    assert attention.patches(np.arange(16).reshape(4, 4), 2)[1].tolist() == [2, 3, 6, 7]


@pytest.mark.parametrize(
    ("shape", "temperature", "message"),
    [((27, 28), 1, "28 × 28"), ((28, 28), 0, "above zero"), ((28, 28), np.nan, "above zero")],
)
def test_bad_input_gets_a_message(parameters, shape, temperature, message):
    with pytest.raises(InputError, match=message):
        attention.read(parameters, np.zeros(shape), temperature)
