import pytest

import mlviz
from mlviz import InputError
from mlviz.course import links
from tests.visit import Visit


def test_a_lesson_opens_where_the_link_does_and_leaves_the_next_call_alone():
    visit = Visit("thresholds", source="cancer", threshold=0.1)
    figure = mlviz.lesson("thresholds", source="cancer", threshold=0.1)
    assert figure.readouts() == visit.readouts()
    assert figure.to_html() == visit.animation.to_html({"threshold": 0.1})
    usual = mlviz.lesson("thresholds", source="cancer").readouts()
    assert usual == visit.readouts(threshold=0.5) != figure.readouts()
    assert visit.view.call().endswith('mlviz.lesson("thresholds", source="cancer", threshold=0.1)')


def test_a_link_that_runs_umap_runs_it_here_too(quick_umap):
    figure = mlviz.lesson("mnist_umap", scene="run", size=100, run=True, epoch=20)
    assert len(quick_umap[0].points) == 100 and figure.axes[0].start == 20


@pytest.mark.parametrize(
    ("name", "settings", "remedy"),
    [
        ("threshold", {}, "Did you mean 'thresholds'"),
        ("thresholds", {"sorce": "cancer"}, "Did you mean 'source'"),
        ("thresholds", {"source": "tumour"}, "cloud, rare, cancer"),
        ("thresholds", {"threshold": 7}, "0 to 1"),
        ("thresholds", {"source": "cancer", "gap": 1}, "no effect"),
        ("thresholds", {"tour": "99"}, "no step '99'"),
        ("thresholds", {"data": "own"}, "Pass your data"),
        ("gradient_descent", {"scene": "score", "steps": 10}, "Add scene='views'"),
        ("gradient_descent", {"size": 0, "step": 3}, "points"),
    ],
)
def test_what_a_link_would_pass_over_is_an_error_here(name, settings, remedy):
    with pytest.raises(InputError, match=remedy):
        mlviz.lesson(name, **settings)


def test_a_link_as_a_call_keeps_every_text(monkeypatch):
    texts = ["007", "00", "1.50", "-0", "-2.5", "1e5", "9" * 30, "1,2", "", "\"); exit('🙂\\\n"]
    query = {f"k{i}": text for i, text in enumerate(texts)} | {"class": "1", "a-b": "c"}
    seen = {}
    monkeypatch.setitem(vars(mlviz), "lesson", lambda name, **settings: seen.update(settings))
    exec(links.as_call("any", query), {})
    assert {key: links.as_text(value) for key, value in seen.items()} == query


def test_a_picture_of_an_upload_has_no_call():
    visit = Visit("your_data")
    assert visit.view.call()
    rows = "".join(f"{i}.5,{i * i % 7},{i % 2}\n" for i in range(30))
    visit.upload("table", "mine.csv", f"a,b,c\n{rows}".encode())
    assert visit.animation and visit.view.call() is None
