from contextlib import nullcontext
from types import SimpleNamespace

import numpy as np
import pytest

from mlviz.course import cache
from mlviz.figures.animation import leaves
from mlviz.figures.classifiers import model_scene
from mlviz.maths import classifiers, clouds


@pytest.fixture
def ask(monkeypatch):
    """Asks a store of 5 MB, and says whether it had to compute. The clock is a pretend one."""
    store, clock = cache.Store(5_000_000), [0.0]
    monkeypatch.setattr(cache, "time", SimpleNamespace(perf_counter=lambda: clock[0]))

    def ask(key, size=900_000, seconds=0.2):
        def compute():
            clock[0] += seconds
            return np.zeros(size, np.uint8)

        before = clock[0]
        assert len(store.get(key, compute)) == size
        held = sum(entry.weight for entry in store._entries.values())
        assert held <= 5_000_000 or len(store._entries) == 1
        return clock[0] > before

    return ask


def test_the_cache_sees_one_changed_pixel_in_a_million():
    calls = []

    @cache.cached
    def total(image):
        calls.append(1)
        return image.sum()

    image = np.zeros(10**6)
    assert total(image) == total(image.copy()) == 0 and len(calls) == 1
    image[123_457] = 1
    assert total(image) == 1


def test_of_equal_results_the_least_recently_used_goes(ask):
    for seed in range(30):
        assert ask(seed)
        assert ask("in use") == (seed == 0)
    assert not ask(29) and ask(0)


def test_a_slow_small_result_outlasts_a_stream_of_scenes_but_not_for_ever(ask):
    assert ask("scores", 1000, seconds=1)
    assert all(map(ask, range(100)))
    assert not ask("scores", 1000)
    assert all(map(ask, range(100, 800)))
    assert ask("scores", 1000)


def test_a_result_larger_than_the_cache_is_kept_only_until_the_next(ask):
    assert ask("huge", 6_000_000) and not ask("huge", 6_000_000)
    assert ask("next") and ask("huge", 6_000_000)


def test_a_kept_scene_lets_go_of_its_marks_and_shows_the_same():
    whole = model_scene(classifiers.study(clouds.generate(clouds.Recipe(size=50)), "tree", cells=8))
    kept = cache.cached(lambda: whole)()
    assert any(getattr(view, "marks", ()) for view in leaves(whole.view))
    assert not any(getattr(view, "marks", ()) for view in leaves(kept.view))
    assert kept.to_html() == whole.to_html()
    assert kept.readouts({"depth": 3}) == whole.readouts({"depth": 3})


def test_a_result_that_is_made_from_others_is_one_wait():
    waits, store = [], cache.Store(5_000_000)
    with cache.hosted(cache.Host(waiting=lambda: waits.append(1) or nullcontext())):
        assert store.get("whole", lambda: store.get("a", int) + store.get("b", int)) == 0
    assert len(waits) == 1
