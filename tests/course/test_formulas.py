from xml.etree.ElementTree import fromstring

import pytest

from mlviz.course.formulas import mathml


def operators(latex, text):
    tree = fromstring(mathml(latex, is_block=True))
    return [part.attrib for part in tree.iterfind(".//{*}mo") if part.text == text]


@pytest.mark.parametrize(
    ("latex", "stretchy"),
    [(r"\frac12 \lVert b \rVert^2", "false"), (r"\left\lVert \frac12 \right\rVert", "true")],
)
def test_bars_grow_only_when_they_are_asked_to(latex, stretchy):
    assert [bar["stretchy"] for bar in operators(latex, "‖")] == [stretchy, stretchy]


@pytest.mark.parametrize(("latex", "space"), [(r"y \log p", "0.167em"), (r"y \log(p)", "0")])
def test_a_functions_name_stands_apart_from_a_bare_argument(latex, space):
    assert operators(latex, "log") == [{"lspace": "0.167em", "rspace": space}]
