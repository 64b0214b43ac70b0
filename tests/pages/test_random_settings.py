"""No control and no link leads to an exception."""

import random

import pytest
import streamlit as st

from mlviz.ui.lessons import PAGES
from tests.visit import Visit

NONSENSE = [
    "",
    "nan",
    "inf",
    "-1",
    "0",
    "1e999",
    "9" * 400,
    "1,2",
    "0,0,0,0",
    "<b>x</b>",
    "١٢",
    "eJw",
]
ROUNDS = 2
OPTIONS = {}


@pytest.fixture(autouse=True)
def note_options(monkeypatch):
    """AppTest knows a widget's labels only, but is set by value."""

    def noting(widget):
        def wrapped(label, options, *args, **kwargs):
            OPTIONS[kwargs.get("key")] = list(options)
            return widget(label, options, *args, **kwargs)

        return wrapped

    for name in ("select_slider", "selectbox", "radio", "segmented_control", "pills"):
        monkeypatch.setattr(st, name, noting(getattr(st, name)))


def scenes(slug):
    return Visit(slug).app.session_state["mlviz_state"].scenes or [None]


def shuffle_controls(app, rng):
    """Sets about half of the controls, sliders mostly to one of their ends."""

    def some(widgets):
        usable = [w for w in widgets if ":" in (w.key or "") and not w.key.endswith(":scene")]
        return [widget for widget in usable if not widget.disabled and rng.random() < 0.5]

    for widget in some([*app.slider, *app.number_input]):
        kind = type(widget.value)
        widget.set_value(kind(rng.choice([widget.min, widget.max, widget.value])))
    for widget in some(app.toggle):
        widget.set_value(not widget.value)
    for widget in some([*app.select_slider, *app.selectbox, *app.radio, *app.button_group]):
        options = OPTIONS[widget.key]
        if isinstance(widget.value, list):
            widget.set_value(rng.sample(options, rng.choice([0, 1, len(options)])))
        else:
            widget.set_value(rng.choice([options[0], options[-1], rng.choice(options)]))


@pytest.mark.parametrize("slug", PAGES)
def test_random_and_extreme_controls(slug):
    rng = random.Random(slug)
    for scene in scenes(slug):
        for _ in range(ROUNDS):
            visit = Visit(slug, scene=scene)
            for _ in range(2):
                shuffle_controls(visit.app, rng)
                visit.run()
            assert visit.animations or visit.warnings or slug in ("home", "glossary"), visit.link


@pytest.mark.parametrize("slug", PAGES)
def test_nonsense_in_a_link(slug):
    rng = random.Random(slug)
    for scene in scenes(slug):
        plain = Visit(slug, scene=scene)
        keys = sorted(plain.app.session_state["mlviz_state"].read_keys - {"scene"})
        fallen_back = Visit(slug, scene=scene, **dict.fromkeys(keys, "?!"))
        assert fallen_back.readouts() == plain.readouts()
        for _ in range(ROUNDS):
            visit = Visit(slug, scene=scene, **{key: rng.choice(NONSENSE) for key in keys})
            assert visit.animations or visit.warnings or slug in ("home", "glossary"), visit.link
