import numpy as np
import pytest
from scipy.signal import correlate

from mlviz.data import assets, image_sets
from mlviz.errors import InputError
from mlviz.maths import convnet


@pytest.mark.parametrize("name", image_sets.CLASS_NAMES)
def test_every_layer_and_checkpoint_equals_torch(name):
    torch = assets.read_arrays(f"{name}/torch_outputs.npz")
    images = image_sets.load(name).images[: len(torch["layer1"])]
    ours = convnet.activations(image_sets.network(name), images)
    for depth, layer in enumerate(convnet.LAYERS[1:], start=1):
        np.testing.assert_allclose(ours[layer], torch[f"layer{depth}"], atol=1e-4)
    assert len(torch["checkpoint_logits"]) == len(image_sets.images_seen(name))
    for checkpoint, expected in enumerate(torch["checkpoint_logits"]):
        logits = convnet.features(image_sets.network(name, checkpoint), images, "logits")
        np.testing.assert_allclose(logits, expected, atol=1e-4)


def test_convolution_is_scipys_correlation():
    rng = np.random.default_rng(0)
    x, filters = rng.normal(size=(1, 3, 7, 5)), rng.normal(size=(4, 3, 3, 3))
    expected = [correlate(x[0], one, mode="same")[1] for one in filters]
    np.testing.assert_allclose(convnet.convolve(x, filters)[0], expected, atol=1e-12)


def test_an_image_has_the_same_features_in_any_batch():
    network, images = image_sets.network(), image_sets.load().images[:70]
    for layer, output in convnet.activations(network, images).items():
        alone = convnet.features(network, images[-1:], layer)
        np.testing.assert_allclose(alone[0], output[-1].ravel(), atol=1e-4)


@pytest.mark.parametrize(
    "images",
    [
        np.zeros((28, 28)),
        np.zeros((0, 28, 28)),
        np.full((1, 28, 28), np.nan),
        np.full((1, 28, 28), 256),
    ],
)
def test_anything_but_images_is_refused(images):
    with pytest.raises(InputError):
        convnet.activations(image_sets.network(), images)
