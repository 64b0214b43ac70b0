import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageFile, ImageOps

from mlviz.data import images
from mlviz.data.images import MAX_BYTES, png_bytes, read_image, shrink
from mlviz.data.photos import PHOTOS, load_photo
from mlviz.errors import InputError
from tests.own_tables import case

pillow_heif.register_heif_opener()
FORMATS = ["JPEG", "PNG", "WEBP", "TIFF"]
PHONE_FORMATS = ["HEIF", "AVIF"]
NOISE = np.random.default_rng(0).integers(0, 256, (24, 40, 3), dtype=np.uint8)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def oriented(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return exif


def png_claiming(width, height):
    content = bytearray(saved(Image.new("L", (1, 1)), "PNG"))
    content[16:24] = struct.pack(">II", width, height)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    return bytes(content)


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "TIFF"])
def test_a_small_lossless_photo_comes_back_exactly(kind):
    photo = read_image(saved(Image.fromarray(NOISE), kind, lossless=True))
    np.testing.assert_array_equal(photo, NOISE, strict=True)


def test_a_jpeg_taken_on_its_side_is_turned():
    content = saved(Image.new("RGB", (16, 8)), "JPEG", exif=oriented(6))
    assert read_image(content).shape == (16, 8, 3)


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_is_applied_once(kind, orientation):
    upright = Image.fromarray(NOISE)
    upright.getexif()[ExifTags.Base.Orientation] = orientation
    content = saved(Image.fromarray(NOISE), kind, exif=oriented(orientation), lossless=True)
    np.testing.assert_array_equal(read_image(content), ImageOps.exif_transpose(upright))


@pytest.mark.parametrize(
    ("kind", "channels"), [("PNG", 4), ("PNG", 2), ("TIFF", 4), ("TIFF", 2), ("WEBP", 4)]
)
def test_transparency_is_laid_over_white(kind, channels):
    pixels = np.zeros((1, 3, channels), np.uint8)
    pixels[0, :, -1] = [0, 128, 255]
    photo = read_image(saved(Image.fromarray(pixels), kind, lossless=True))
    assert photo[0].T.tolist() == [[255, 127, 0]] * 3


def test_a_palette_keeps_its_colours_and_its_transparent_entry():
    image = Image.frombytes("P", (3, 1), bytes([0, 1, 2]))
    image.putpalette([200, 0, 0, 0, 90, 0, 0, 0, 30])
    photo = read_image(saved(image, "PNG", transparency=1))
    assert photo[0].tolist() == [[200, 0, 0], [255, 255, 255], [0, 0, 30]]


@pytest.mark.parametrize(("kind", "dtype"), [("PNG", "<u2"), ("TIFF", "<u2"), ("TIFF", ">u2")])
def test_sixteen_bits_are_scaled(kind, dtype):
    image = Image.fromarray(np.array([[0, 2570, 32896, 65535]], dtype))
    assert read_image(saved(image, kind))[0].T.tolist() == [[0, 10, 128, 255]] * 3


def test_sixteen_bits_may_be_transparent_or_inverted():
    image = Image.fromarray(np.array([[0, 2570]], np.uint16))
    assert read_image(saved(image, "PNG", transparency=0))[0, :, 0].tolist() == [255, 10]
    white_is_zero = {ExifTags.Base.PhotometricInterpretation: 0}
    assert read_image(saved(image, "TIFF", tiffinfo=white_is_zero))[0, :, 0].tolist() == [255, 245]


@pytest.mark.parametrize(
    ("kind", "mode"), [("JPEG", "CMYK"), ("TIFF", "CMYK"), ("TIFF", "LAB"), ("JPEG", "YCbCr")]
)
def test_other_colour_spaces_become_rgb(kind, mode):
    image = Image.new("RGB", (16, 16), (200, 60, 20)).convert(mode)
    np.testing.assert_allclose(read_image(saved(image, kind))[8, 8], [200, 60, 20], atol=4)


@pytest.mark.parametrize(
    ("size", "shape"),
    [((1, 1), (1, 1)), ((3000, 2), (1, 512)), ((2, 3000), (512, 1)), ((2400, 1200), (256, 512))],
)
@pytest.mark.parametrize("kind", FORMATS)
def test_any_shape_is_reduced_to_the_working_size(kind, size, shape):
    photo = read_image(saved(Image.new("L", size, 90), kind))
    np.testing.assert_allclose(photo, np.full((*shape, 3), 90), atol=1)


def test_reducing_in_bands_leaves_no_seams():
    large = np.array(Image.fromarray(NOISE).resize((2000, 1200)))
    np.testing.assert_array_equal(read_image(png_bytes(large)), shrink(large, 512))


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: bytes(MAX_BYTES + 1), "20 MB"),
        (lambda: png_claiming(10_000, 5_201), "52 megapixels"),
        (lambda: png_claiming(10_000, 10_000), "52 megapixels"),
        (lambda: png_claiming(60_000, 60_000), "52 megapixels"),
        (lambda: png_claiming(1, 40_000_000), "pixels a side"),
        (lambda: b"", "not a JPEG"),
        (lambda: saved(Image.fromarray(NOISE), "GIF"), "not a JPEG"),
        (lambda: png_bytes(NOISE)[:-100], "damaged"),
        (lambda: saved(Image.new("F", (2, 2)), "TIFF"), "8 or 16"),
    ],
)
def test_refusals_come_before_decoding(content, message, monkeypatch):
    content = content()
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("decoded"))
    with pytest.raises(InputError, match=message):
        read_image(content)


@pytest.mark.parametrize("kind", FORMATS + PHONE_FORMATS)
def test_half_a_file_is_refused(kind):
    content = saved(Image.fromarray(NOISE), kind)
    with pytest.raises(InputError, match="damaged"):
        read_image(content[: len(content) // 2])


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", FORMATS + PHONE_FORMATS)
def test_spoilt_bytes_give_a_picture_or_a_message(kind):
    content = np.frombuffer(saved(Image.fromarray(NOISE), kind, exif=oriented(6)), np.uint8)
    random = np.random.default_rng(1)
    for _ in range(150):
        spoilt = content.copy()
        spoilt[random.integers(0, 200, 2)] = random.integers(0, 256, 2)
        try:
            assert read_image(spoilt.tobytes()).shape[2] == 3
        except InputError as error:
            assert "Save" in str(error)


@pytest.mark.parametrize("kind", PHONE_FORMATS)
@pytest.mark.parametrize("orientation", [1, 3, 5, 6])
def test_a_phones_photo_comes_upright(kind, orientation):
    pixels = np.zeros((32, 64, 3), np.uint8)
    pixels[:16, :32] = (200, 60, 20)
    upright = Image.fromarray(pixels)
    upright.getexif()[ExifTags.Base.Orientation] = orientation
    content = saved(Image.fromarray(pixels), kind, exif=oriented(orientation).tobytes(), quality=95)
    error = read_image(content).astype(int) - np.asarray(ImageOps.exif_transpose(upright))
    assert np.abs(error).mean() < 4


@pytest.mark.parametrize("kind", PHONE_FORMATS)
@pytest.mark.parametrize(
    ("mode", "colour", "grey"),
    [("RGBA", (0, 0, 0, 128), 127), ("L", 90, 90), ("RGB", "white", 255)],
)
def test_a_phones_photo_may_be_grey_or_transparent(kind, mode, colour, grey):
    photo = read_image(saved(Image.new(mode, (33, 17), colour), kind, quality=95))
    np.testing.assert_allclose(photo, np.full((17, 33, 3), grey), atol=3)


def test_a_heic_of_ten_bits_is_scaled():
    content = saved(Image.fromarray(np.full((16, 16), 32896, np.uint16)), "HEIF", quality=95)
    np.testing.assert_allclose(read_image(content), np.full((16, 16, 3), 128), atol=2)


@pytest.mark.parametrize("name", ["phone.heic", "jpeg_no_end_marker.jpg"])
def test_photos_from_other_programs_are_read(name):
    assert read_image(case(name)).shape == (48, 64, 3)


def test_a_fifty_megapixel_camera_has_a_few_pixels_more():
    assert read_image(saved(Image.new("L", (8160, 6144)), "JPEG")).shape == (386, 512, 3)


@pytest.mark.parametrize(
    ("kind", "limit"),
    [("HEIF", "MAX_PIXELS"), ("AVIF", "MAX_WEB_PIXELS"), ("WEBP", "MAX_WEB_PIXELS")],
)
def test_each_format_has_its_limit(kind, limit, monkeypatch):
    monkeypatch.setattr(images, limit, 24 * 40 - 1)
    with pytest.raises(InputError, match="is 40 × 24 pixels"):
        read_image(saved(Image.fromarray(NOISE), kind))


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_may_lack_its_end_marker_but_no_more(progressive):
    content = saved(Image.fromarray(NOISE), "JPEG", progressive=progressive)
    np.testing.assert_array_equal(read_image(content[:-2]), read_image(content))
    with pytest.raises(InputError, match="incomplete"):
        read_image(content[:-40])


def test_bundled_photos_load_with_a_credit():
    for name, photo in PHOTOS.items():
        assert max(load_photo(name).shape) in (451, 512)
        assert photo.author in photo.credit
    with pytest.raises(InputError, match="astronaut"):
        load_photo("moon")
