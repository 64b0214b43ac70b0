"""What lets one server hold a class."""

import gc
import sys
import weakref

import pytest

from mlviz.ui import cache, helper, process
from mlviz.ui.lessons import LESSONS
from tests.visit import Visit


@pytest.fixture(scope="module")
def lent():
    lent = helper.Helper()
    lent.start().result()
    yield lent
    lent.stop()


def forget_results(monkeypatch):
    monkeypatch.setattr(cache, "_shared", cache._Store(cache._SHARED_BYTES))


@pytest.mark.parametrize("slug", [lesson.slug for lesson in LESSONS])
def test_the_helper_gives_every_scene_as_the_server_would(slug, lent, monkeypatch):
    def pictures(runner):
        forget_results(monkeypatch)
        monkeypatch.setattr(helper, "_shared", runner)
        first = Visit(slug)
        keys = first.app.session_state["mlviz_state"].scenes
        visits = [first, *(Visit(slug, scene=key) for key in keys[1:])]
        return [[scene.parcels[0].digest for scene in v.animations.values()] for v in visits]

    assert pictures(lent) == pictures(helper.Helper())
    assert not lent.run(lambda: "streamlit" in sys.modules)


def test_a_session_lets_go_of_the_scenes_that_it_has_left(monkeypatch):
    forget_results(monkeypatch)
    visit, left = Visit("gradient_descent"), []
    for slug in ("softmax", "neural_network", "glossary"):
        left.append(weakref.ref(visit.animation))
        visit.go(slug)
    visit.run()  # session state keeps its former values for one run
    cache._shared._entries.clear()
    gc.collect()
    assert [scene() is None for scene in left] == [True] * 3


def test_the_first_visitor_of_a_server_leaves_nothing_behind():
    process.tune.cache_clear()
    first = weakref.ref(Visit("softmax").app.session_state["mlviz_state"])
    Visit("glossary")  # takes the place of the page that Python knows as __main__
    gc.collect()
    assert first() is None
