import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import pairwise_distances, pairwise_distances_argmin_min

from benchmarks import digits
from mlviz.data import denoiser, image_sets
from mlviz.maths import convnet, diffusion, digit_denoiser


@pytest.fixture(scope="module")
def net():
    return denoiser.load_parameters()


def test_numpy_gives_torchs_outputs(net):
    stored = denoiser.load_reference()
    assert digit_denoiser.ANY_DIGIT in stored["labels"]
    for row, time in enumerate(stored["times"].ravel().tolist()):
        noisy, labels = stored["noisy"][[row]], stored["labels"][[row]]
        ours = digit_denoiser.logits(net, noisy, time, labels)
        assert ours[0] == pytest.approx(stored["logits"][row], abs=1e-3)


def test_the_sizes_that_the_lesson_quotes(net):
    assert round(sum(array.size for array in net.values()), -5) == 2_500_000
    training = denoiser.load_training()
    assert sum(map(len, training.batches())) == len(training.labels) == 20_000


def test_the_training_images_unpack_to_mnists_first_digits():
    training = denoiser.load_training()
    images = next(training.batches())[:200]
    read = convnet.features(image_sets.network(), images, "logits").argmax(axis=1)
    assert training.labels[:5].tolist() == [5, 0, 4, 1, 9]
    assert np.mean(read == training.labels[:200]) > 0.98 and images.max() == 255


@pytest.mark.parametrize(("guidance", "label"), [(0, digit_denoiser.ANY_DIGIT), (1, 7)])
def test_guidance_0_ignores_the_label_and_1_heeds_it(net, guidance, label):
    noisy = diffusion.pure_noise((2, 784), seed=0)
    plain = 2 * expit(digit_denoiser.logits(net, noisy, 0.8, np.full(2, label))) - 1
    assert digit_denoiser.guided(net, 7, guidance)(noisy, 0.8) == pytest.approx(plain, abs=1e-4)


def test_a_seed_gives_the_same_digit_in_any_company(net):
    alone, among = (digit_denoiser.generate(net, 4, seeds).places[-1] for seeds in ([2], [1, 2]))
    assert alone[0] == pytest.approx(among[1], abs=0.01)


def test_nearest_images_and_variety_agree_with_scikit_learn():
    images = image_sets.load().images[:320]
    wanted, pool, rows = images[:20], images[20:], images.reshape(320, -1) / 255
    index, least = pairwise_distances_argmin_min(rows[:20], rows[20:])
    found = digit_denoiser.nearest(wanted, np.split(pool, 3))
    assert np.array_equal(found.images, pool[index])
    assert found.distances == pytest.approx(least, abs=1e-4)
    pairs = pairwise_distances(rows[:20])[np.triu_indices(20, 1)]
    assert digit_denoiser.variety(wanted) == pytest.approx(pairs.mean(), abs=1e-4)
    assert np.array_equal(digit_denoiser.as_images(digit_denoiser.as_rows(wanted)), wanted)


@pytest.mark.slow
def test_a_thousand_new_digits_are_legible_varied_and_no_copies():
    new, real = (
        [result.value for result in digits.quality("", images)]
        for images in (digits.new_digits(), digits.real_digits())
    )
    (read, variety, median, least), (_, real_variety, real_median, real_least) = new, real
    assert read >= 90
    assert variety > 0.9 * real_variety and least > 0.9 * real_least
    # The lesson's maths quotes these two.
    assert (median, real_median) == pytest.approx((4.5, 4.8), abs=0.05)
