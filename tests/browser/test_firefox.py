"""The main story in Firefox, over plain http as in a classroom, compared with scikit-learn."""

import pytest
from sklearn import metrics

from tests.browser.firefox import CLASSROOM_HOST, PROGRAM, firefox
from tests.browser.test_main_story import HISTOGRAM, PLANE, reference

CONTROL = "\ue009"
NEXT_LESSON = ".st-key-mlviz_footer > :last-child a"

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not PROGRAM, reason="needs Firefox")]


@pytest.fixture
def tab(tmp_path):
    with firefox(tmp_path) as running:
        yield running
    assert running.problems == []


def go_on(tab, readout):
    tab.click(NEXT_LESSON)
    tab.click(".mlviz-tour .mlviz-next")
    tab.wait_for("location.search.includes('tour=2')")
    tab.settle()
    tab.click(".st-key-mlviz_to_lab button")
    tab.wait_for("document.querySelector('[role=tab]') !== null")
    tab.number(readout)
    tab.settle()
    tab.evaluate("document.querySelector('[data-testid=stMain]').scrollTo(0, 0)")


def test_clouds_are_dragged_fitted_thresholded_and_shared(tab, server):
    address = server.url.replace("127.0.0.1", CLASSROOM_HOST)
    tab.open(f"{address}/point_clouds")
    assert not tab.evaluate("isSecureContext")
    tab.drag(PLANE, (1, 0.5), (0.6, 0.3), (0.4, 0.2))
    gap = tab.number("gap")
    cloud, model = reference(gap=gap)
    assert gap < 2
    assert tab.number("accuracy") == pytest.approx(model.score(*cloud.test), abs=5e-4)
    tab.wait_for("location.search.includes('gap')")

    go_on(tab, "least_loss")
    least = metrics.log_loss(cloud.training[1], model.predict_proba(cloud.training[0]))
    assert tab.number("loss") > 1.5 * least
    tab.click(".mlviz-play")
    tab.wait_for("location.search.includes('step=500')")
    assert tab.number("loss") == pytest.approx(least, abs=5e-4)

    go_on(tab, "recall")
    tab.drag(HISTOGRAM, (0.5, 0), (0.6, 0), (0.7, 0))
    threshold = tab.number("threshold")
    assert threshold == pytest.approx(0.7, abs=0.011)
    X, y = cloud.test
    expected = metrics.confusion_matrix(y, model.predict_proba(X)[:, 1] >= threshold)
    assert [tab.number(name) for name in ("tn", "fp", "fn", "tp")] == expected.ravel().tolist()

    tab.click(".st-key-mlviz_share button")
    tab.click(".mlviz-link button")
    tab.evaluate(
        "addEventListener('paste', (e) => window.pasted = e.clipboardData.getData('text'))"
    )
    tab.press(CONTROL, "v")
    link = f"{address}/thresholds?gap={gap:g}&threshold={threshold:g}"
    assert tab.wait_for("window.pasted") == link
