import pytest

from mlviz import lessons
from mlviz.course.items import walk
from mlviz.course.render import render
from mlviz.site import items


@pytest.mark.parametrize(
    ("slug", "label"), [("diffusion", "Draw your own shape"), ("your_data", "Use in every lesson")]
)
def test_what_only_the_app_can_do_says_so(slug, label):
    view = render(lessons.load(slug), {})
    offers = [i for i in walk([*view.sidebar, *view.main]) if getattr(i, "label", "") == label]
    assert [item["kind"] for item in items.as_data(offers)] == ["app"]
