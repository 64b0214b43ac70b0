import io

import numpy as np
import pytest
from PIL import Image

from mlviz.data.photos import load_photo
from mlviz.errors import InputError
from mlviz.maths import codec, wavelets


@pytest.fixture(scope="module")
def camera():
    return wavelets.working_copy(load_photo("camera"))


def random_transform(shape, wavelet="haar"):
    return wavelets.transform(np.random.default_rng(1).integers(0, 256, shape), wavelet)


@pytest.mark.parametrize("wavelet", wavelets.WAVELETS)
@pytest.mark.parametrize("shape", [(1, 1), (33, 70), (96, 64)])
def test_each_prefix_decodes_to_the_dead_zone_quantiser(wavelet, shape):
    transformed = random_transform(shape, wavelet)
    stream, exact = codec.encode(transformed, 0.5), transformed.coefficients
    for planes_left, end in enumerate(reversed(stream.ends)):
        decoded, step = codec.decode(stream.content[:end]), 0.5 * 2**planes_left
        bins = np.floor(np.abs(exact) / step)
        assert decoded.step == step
        assert decoded.picture.shape == shape
        expected = np.sign(exact) * (bins + 0.5) * step * (bins > 0)
        np.testing.assert_array_equal(decoded.transform.coefficients, expected)


def test_a_fine_step_is_lossless(camera):
    stream = codec.encode(wavelets.transform(camera, "cdf97"), 1 / 8)
    np.testing.assert_array_equal(codec.decode(stream.content).picture, camera)


@pytest.mark.parametrize("terms", [0, 1, 40, 5000])
def test_only_the_largest_terms_are_kept(camera, terms):
    transformed = wavelets.transform(camera, "cdf97")
    decoded = codec.decode(codec.encode(transformed, terms=terms).content)
    assert set(np.flatnonzero(decoded.transform.coefficients)) == set(transformed.ranking[:terms])


def test_a_file_cut_anywhere_gives_its_whole_planes():
    stream = codec.encode(random_transform((32, 32)), 64)
    for length in range(stream.ends[0], len(stream.content)):
        whole = max(end for end in stream.ends if end <= length)
        cut, expected = (codec.decode(stream.content[:end]).picture for end in (length, whole))
        np.testing.assert_array_equal(cut, expected)


def test_it_beats_a_jpeg_of_at_least_its_size(camera):
    content = codec.encode(wavelets.transform(camera, "cdf97"), 20).content
    jpeg = io.BytesIO()
    Image.fromarray(camera).save(jpeg, "JPEG", quality=50, optimize=True)
    assert len(content) <= jpeg.tell()
    theirs = wavelets.rmse(camera, np.asarray(Image.open(jpeg)))
    assert wavelets.rmse(camera, codec.decode(content).picture) < theirs


def test_a_black_image_is_a_tiny_file():
    content = codec.encode(wavelets.transform(np.zeros((64, 64)))).content
    assert len(content) < 20
    assert not codec.decode(content).picture.any()


def test_a_damaged_byte_gives_a_picture_or_a_message():
    content, refused = codec.encode(random_transform((32, 32)), 64).content, 0
    for place in range(len(content)):
        damaged = bytearray(content)
        damaged[place] ^= 0x05
        try:
            assert codec.decode(bytes(damaged)).picture.dtype == np.uint8
        except InputError:
            refused += 1
    assert refused


@pytest.mark.parametrize("step", [0, -1, np.nan, np.inf, 1e-30])
def test_a_bad_step_is_refused(step):
    with pytest.raises(InputError, match="step"):
        codec.encode(random_transform((32, 32)), step)


@pytest.mark.parametrize("content", [b"", b"mw", b"\x89PNG" + bytes(20), b"mw" + bytes(20)])
def test_other_files_are_refused(content):
    with pytest.raises(InputError, match="header"):
        codec.decode(content)
