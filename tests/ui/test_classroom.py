"""What lets one server hold a class."""

import gc
import sys
import weakref

import pytest
from threadpoolctl import threadpool_limits

from mlviz import lessons
from mlviz.course import cache
from mlviz.course.catalogue import LESSONS
from mlviz.course.render import render
from mlviz.drawing.marks import Shared
from mlviz.ui.workers import helper, process
from tests.app_visit import AppVisit


@pytest.fixture(scope="module")
def lent():
    lent = helper.Helper()
    lent.start().result()
    yield lent
    lent.stop()


def forget_results(monkeypatch):
    monkeypatch.setattr(cache, "shared", cache.Store(cache.SHARED_BYTES))


@pytest.mark.parametrize("slug", [lesson.slug for lesson in LESSONS])
def test_the_helper_gives_every_scene_as_the_server_would(slug, lent):
    def pictures(run):
        lesson = lessons.load(slug)
        with cache.hosted(cache.Host(cache.Store(cache.SHARED_BYTES), run)):
            views = [render(lesson, {"scene": scene.key}) for scene in lesson.scenes]
        return [view.animation.parcels[0].digest for view in views]

    with threadpool_limits(1):  # as the server has it; more threads round their sums differently
        assert pictures(lent.run) == pictures(lambda task: task())
    assert not lent.run(lambda: "streamlit" in sys.modules)


def test_a_photo_stays_with_the_server_and_still_reaches_the_browser(lent):
    def parcels(run):
        with cache.hosted(cache.Host(cache.Store(cache.SHARED_BYTES), run)):
            view = render(lessons.load("segmentation"), {})
        return view.animation.parcels[1:], Shared(view.now.settings.photo.pixels).parcel

    for run in (lent.run, lambda task: task()):
        sent, photo = parcels(run)
        assert sent == [photo]


def test_a_session_lets_go_of_the_scenes_that_it_has_left(monkeypatch):
    forget_results(monkeypatch)
    visit, left = AppVisit("gradient_descent"), []
    for slug in ("softmax", "neural_network", "glossary"):
        left.append(weakref.ref(visit.animation))
        visit.go(slug)
    visit.run()  # session state keeps its former values for one run
    cache.shared._entries.clear()
    gc.collect()
    assert [scene() is None for scene in left] == [True] * 3


def test_the_first_visitor_of_a_server_leaves_nothing_behind():
    process.tune.cache_clear()
    first = weakref.ref(AppVisit("softmax").app.session_state["mlviz_state"])
    AppVisit("glossary")  # takes the place of the page that Python knows as __main__
    gc.collect()
    assert first() is None
