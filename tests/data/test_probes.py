import numpy as np
import pytest

from mlviz.build._probing import SAMPLES
from mlviz.data import image_sets, probes
from mlviz.errors import InputError
from mlviz.maths import convnet, probe

each_set = pytest.mark.parametrize("name", image_sets.CLASS_NAMES)


def test_a_stored_alpha_and_accuracy_can_be_measured_again():
    data, rows, stored = image_sets.load(), SAMPLES[1], probes.convnet_probe()
    logits = convnet.features(image_sets.network(), data.images[rows], "logits")
    # Rounding differs between processors, and one changed split changes a whole tree.
    alpha = probe.layer_smoothness(logits, data.labels[rows], seed=1)
    assert alpha == pytest.approx(stored.alpha[-1, 1, -1], abs=0.05)
    right = np.mean(logits.argmax(axis=1) == data.labels[rows])
    assert right == pytest.approx(stored.accuracy[-1, 1], abs=0.005)


@each_set
def test_training_makes_late_layers_smooth_and_their_centres_decisive(name):
    stored = probes.convnet_probe(name)
    untrained, trained = stored.alpha[0], stored.alpha[-1]
    assert stored.shuffled.max() < untrained[:, -1].min()
    assert untrained[:, -1].max() < trained[:, 0].min()
    assert 1.5 * trained[:, 0].max() < trained[:, -1].min()
    assert np.all(np.diff(stored.mismatch[-1, :, :-1]) < 0)


@each_set
def test_the_marks_on_the_maps_agree_with_the_mismatch(name):
    for stored in (probes.convnet_probe(name), probes.svsl_experiment(name).probe):
        assert stored.layouts.shape == (*stored.mismatched.shape, 2)
        np.testing.assert_allclose(stored.mismatched.mean(-1), stored.mismatch[:, 0], atol=0.06)


@each_set
def test_svsl_has_three_seeds_and_a_weight_chosen_on_validation_images(name):
    run = probes.svsl_experiment(name)
    assert run.a == max(run.validation.keys() - {0}, key=run.validation.get)
    assert run.probe.accuracy.shape == run.threshold_accuracy.shape == (2, 3)
    assert np.all(run.threshold_epoch < run.epochs)


@pytest.mark.parametrize("load", [probes.convnet_probe, probes.svsl_experiment])
def test_an_unknown_set_is_refused(load):
    with pytest.raises(InputError):
        load("cifar")
