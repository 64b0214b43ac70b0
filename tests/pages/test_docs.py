"""The manual's links and its example."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from mlviz.data.assets import APP_ROOT
from mlviz.ui.lessons import LESSONS
from tests.visit import Visit

DOCS = APP_ROOT / "docs"


def links(path):
    return re.findall(r"\]\(([^)]+)\)", path.read_text(encoding="utf-8"))


TEACHING = sorted({link for link in links(DOCS / "teaching.md") if link.startswith("http")})


@pytest.mark.parametrize("link", TEACHING)
def test_a_teaching_link_opens_a_picture_and_keeps_all_its_settings(link):
    address = urlsplit(link)
    query = dict(parse_qsl(address.query))
    visit = Visit(address.path[1:], **query)
    assert visit.animations and not visit.warnings
    assert query.items() <= visit.link.items()


def test_the_plans_cover_every_lesson():
    assert {urlsplit(link).path[1:] for link in TEACHING} == {lesson.slug for lesson in LESSONS}


def test_links_between_files_lead_somewhere():
    for path in [APP_ROOT / "README.md", *DOCS.rglob("*.md")]:
        for link in links(path):
            assert link.startswith("http") or (path.parent / link.split("#")[0]).exists(), link


def test_the_library_example_prints_one_recall_twice(capsys):
    (code,) = re.findall(r"```python\n(.*?)```", (DOCS / "library.md").read_text("utf-8"), re.S)
    exec(code, {})
    computed, shown = capsys.readouterr().out.split()
    assert f"{float(computed):.1%}" == shown
