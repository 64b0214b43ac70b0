import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlviz.course import links
from mlviz.course.inputs import drawn_points
from mlviz.maths.cloud_edits import Edits

hundredths = st.integers(-30_000, 30_000).map(lambda n: n / 100)
points = st.tuples(hundredths, hundredths, st.integers(0, 1), st.booleans())


@given(st.lists(points, max_size=20), st.frozensets(st.integers(0, 1999)))
def test_drawn_points_survive_a_link(added, erased):
    edits = Edits(tuple(added), erased)
    assert drawn_points.parse(drawn_points.as_text(edits)) == edits


def test_a_link_of_the_first_format_still_opens():
    edits = drawn_points.parse("eNpjZGBkmMYg_58RSDMz7GQCABLxAnc")
    assert edits == Edits(((1.5, -2.25, 1, True),), frozenset({3, 700}))


@given(st.text(max_size=30) | st.binary(max_size=30).map(links.pack))
def test_a_damaged_drawing_is_nonsense_and_nothing_worse(text):
    try:
        edits = drawn_points.parse(text)
    except ValueError:
        edits = Edits()
    assert all(label in (0, 1) for _, _, label, _ in edits.added)


def test_packed_text_cannot_inflate_without_bound():
    assert len(zlib.compress(bytes(10**6))) < 2000
    with pytest.raises(ValueError, match="too long"):
        links.unpack(links.pack(bytes(10**6)))


def test_only_a_setting_that_can_name_an_upload_is_taken_for_one():
    uploads = {"data": "own-1-0", "photo": "own", "~table_own": "own-1"}
    others = {"scene": "own", "table": "wine"}
    assert links.without_uploads(uploads | others) == others
