"""The manual's links and its examples."""

import re
import runpy
from urllib.parse import parse_qsl, urlsplit

import pytest

from mlviz import lessons
from mlviz.build import reference
from mlviz.course.catalogue import LESSONS
from mlviz.course.render import render
from mlviz.data.assets import APP_ROOT
from tests.visit import Visit

DOCS = APP_ROOT / "docs"


def links(path):
    outside_code = re.sub(r"(`+).+?\1", "", path.read_text(encoding="utf-8"), flags=re.S)
    return re.findall(r"\]\(([^)]+)\)", outside_code)


IN_THE_APP = {link for link in links(DOCS / "teaching.md") if link.startswith("http")}
PLANS = {link for link in IN_THE_APP if urlsplit(link).path == "/lecture"}
TEACHING = sorted(IN_THE_APP - PLANS)


@pytest.mark.parametrize("link", TEACHING)
def test_a_teaching_link_opens_a_picture_and_keeps_all_its_settings(link):
    address = urlsplit(link)
    query = dict(parse_qsl(address.query))
    visit = Visit(address.path[1:], **query)
    assert visit.animation and not visit.warnings
    assert query.items() <= visit.link.items()


def test_the_teaching_links_cover_every_lecture_and_every_lesson():
    assert {link.partition("?plan=")[2] for link in PLANS} == lessons.shipped_lectures().keys()
    assert {urlsplit(link).path[1:] for link in TEACHING} == {lesson.slug for lesson in LESSONS}


def test_links_between_files_lead_somewhere():
    for path in [APP_ROOT / "README.md", *DOCS.rglob("*.md")]:
        for link in links(path):
            assert link.startswith("http") or (path.parent / link.split("#")[0]).exists(), link


def test_the_library_examples_save_a_figure_and_print_one_recall_twice(
    capsys, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    for code in re.findall(r"```python\n(.*?)```", (DOCS / "library.md").read_text("utf-8"), re.S):
        exec(code, {})
    assert (tmp_path / "thresholds.html").exists()
    computed, shown = capsys.readouterr().out.split()
    assert f"{float(computed):.1%}" == shown


def test_the_table_of_settings_is_up_to_date():
    assert reference.page() == reference.PATH.read_text(encoding="utf-8"), "make reference"


def test_the_example_lesson_runs(tmp_path):
    manual = (DOCS / "architecture.md").read_text("utf-8").partition("## Adding a lesson")[2]
    files = dict(re.findall(r"`([\w.]+)`:\n\n```\w+\n(.*?)```", manual, re.S))
    assert sum(text.count("\n") for text in files.values()) < 40
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    lesson = runpy.run_path(tmp_path / "__init__.py")["LESSON"]

    (title,) = lesson.experiments
    usual = render(lesson)
    view = render(lesson, usual.opening(title))
    assert view.link == {"l2": "4"}
    assert view.readouts()["accuracy"] in view.outcome(title)
    assert view.animation.parcels != usual.animation.parcels
    assert "λ = 4" in view.maths() and "def score_cloud" in view.source()
    assert len(lesson.steps["q1"].answers) == 2
    made = {}
    exec(view.snippet(), made)
    assert made["cloud"].X.shape[1] == 2
