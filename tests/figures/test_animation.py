import json
import zlib
from math import nan

import numpy as np
import pytest

from mlviz.drawing import numerals, wire
from mlviz.drawing.marks import Moving
from mlviz.drawing.pieces.pictures import mosaic
from mlviz.drawing.views import Caption, span
from mlviz.figures.animation import Animation, Axis


def unpack(parcel):
    raw = zlib.decompress(parcel.content)
    length = int.from_bytes(raw[:4], "little")
    return json.loads(raw[4 : 4 + length]), raw[4 + length :]


@pytest.mark.parametrize("bits", [8, 16])
def test_quantised_values_come_back_within_half_a_step(bits):
    values = np.append(np.random.default_rng(0).normal(size=99), nan)
    tree, buffer = unpack(wire.pack(Moving(values, bits=bits))[0])
    codes, (low, step, blank) = (
        np.frombuffer(buffer, tree["moving"]["dtype"]),
        tree["moving"]["scale"],
    )
    decoded = np.where(codes == blank, nan, low + step * codes)
    np.testing.assert_allclose(decoded, values, atol=0.501 * step)


@pytest.mark.parametrize("values", [[0, 255], [-1, 5], [0, 65_535], [-1, 70_000]])
def test_integers_travel_exactly(values):
    tree, buffer = unpack(wire.pack(np.array(values))[0])
    assert np.frombuffer(buffer, tree["dtype"], count=2).tolist() == values


def test_text_with_key_frames_takes_the_nearest():
    animation = Animation("", Caption("word", Moving(["a", "b", "c"])), [Axis("t", "T", range(9))])
    assert "".join(animation.readouts({"t": t})["word"] for t in range(9)) == "aabbbbccc"


def test_a_saved_page_keeps_a_description_as_text():
    page = Animation("</script><b>x</b>", Caption("name", "</script>")).to_html()
    assert "<b>x</b>" not in page and page.count("</script>") == 1


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (1, "100.0%"),
        (0, "0.0%"),
        (0.9996, "99.96%"),
        (1e-4, "0.01%"),
        (1 - 1e-9, ">99.999%"),
        (nan, "undefined"),
    ],
)
def test_a_percentage_never_rounds_to_all_or_nothing(share, text):
    assert numerals.percent(share) == text


def test_numbers_have_a_real_minus_and_no_negative_zero():
    assert numerals.numbers([-1.5, -1e-9, 3e9]) == ["−1.50", "0.00", "3.0e+09"]
    assert (numerals.term(-2), numerals.term(-1e-9), numerals.small(4.2e-5)) == (
        "− 2.00",
        "+ 0.00",
        "4.2e−05",
    )


@pytest.mark.parametrize("values", [[], [nan], [3, 3], [1, np.inf, 2]])
def test_a_range_is_never_empty(values):
    low, high = span(values)
    assert np.isfinite([low, high]).all() and low < high


def test_a_mosaic_fills_rows_first():
    tiles = np.arange(1, 4).reshape(3, 1, 1)
    assert mosaic(tiles, 2).tolist() == [[1, 0, 2], [0, 0, 0], [3, 0, 0]]
