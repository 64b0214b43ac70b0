"""Run UMAP on the page, with the real worker."""

import loky
import numpy as np
import pytest
from sklearn.manifold import trustworthiness

from mlviz.course import cache
from mlviz.data import image_sets
from mlviz.figures.animation import leaves
from mlviz.ui.workers import umap_worker
from tests.app_visit import AppVisit
from tests.own_tables import awkward, csv

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("umap")]
PATIENCE = 900  # a fresh install compiles umap first
LABELS = image_sets.load().labels


def visit(**query):
    return AppVisit("mnist_umap", **query)


def dots(page):
    return next(view for view in leaves(page.animation.view) if hasattr(view, "marks")).marks[0]


def job(page):
    return page.app.session_state["mlviz_umap_mnist_umap"].job


def forget_maps():
    cache.shared._entries.clear()


@pytest.fixture
def worker(monkeypatch):
    monkeypatch.setattr(umap_worker, "why_off", lambda: None)
    forget_maps()
    yield umap_worker._shared
    umap_worker._shared.stop()


def finish(page):
    assert job(page) is None or job(page).wait(PATIENCE)
    return page.run()


def test_run_umap_fits_what_was_asked_and_a_link_brings_it_back(worker):
    page = visit(scene="run", size=100, classes=[0, 1], k=7, seed=3)
    finish(page.click("Run UMAP"))
    rows = np.flatnonzero(LABELS < 2)[:100]
    layouts = dots(page).xy.values
    assert np.array_equal(np.flatnonzero(dots(page).classes >= 0), rows)
    X = image_sets.load().images[rows].reshape(100, -1) / 255
    expected = trustworthiness(X, layouts[-1, rows], n_neighbors=15)
    assert page.number("trust") == pytest.approx(expected, abs=1e-3)

    link = page.link
    shared = visit(**link)
    assert job(shared) is None and np.array_equal(dots(shared).xy.values, layouts)
    forget_maps()
    assert np.array_equal(dots(finish(visit(**link))).xy.values, layouts)

    page.set(k=30)  # moving a setting starts nothing, and the picture says what it is of
    assert "run" not in page.link
    assert page.readouts()["k"] == "7"
    assert finish(page.set(space="features").click("Run UMAP")).readouts()["k"] == "30"


def test_the_workers_death_is_told_and_loses_no_settings(worker, monkeypatch):
    def die(*_):
        raise loky.BrokenProcessPool

    monkeypatch.setattr(worker, "_start", die)
    page = finish(visit(scene="run", k=7).click("Run UMAP"))
    assert "worker stopped" in page.warnings
    assert page.link["k"] == "7"
    failed = job(page)
    assert job(finish(page.click("Run UMAP"))) not in (failed, None)


def test_with_live_umap_off_the_scene_says_so(monkeypatch):
    monkeypatch.setenv("MLVIZ_LIVE_UMAP", "0")
    page = visit(scene="run", run=1)
    assert "turned off" in page.app.info[0].value
    assert page.animation
    assert "Run UMAP" not in [button.label for button in page.app.button]


def test_a_students_table_is_mapped_in_the_worker_and_not_shared(worker):
    page = AppVisit("your_data")
    page.app.sidebar.file_uploader[0].set_value(("mine.csv", csv(awkward()), "text/csv"))
    page.run().set(scene="umap").click("Run UMAP")
    runs = page.app.session_state["mlviz_umap_your_data"]
    assert runs.job.wait(PATIENCE)
    assert page.run().number("trust") > 0.9 and page.number("points") == 120
    assert cache.shared.find(runs.request) is None
    assert "trust" not in page.set(k=30).readouts()
