"""The page of lectures, and the command that opens a file on it."""

import sys
from pathlib import Path

import pytest

from mlviz import lessons
from mlviz.__main__ import main
from mlviz.course.lecture import FILE_VARIABLE
from tests.app_visit import AppVisit

SAMPLE = Path(__file__).parents[1] / "released" / "lecture.md"


def upload(visit, content):
    visit.app.file_uploader[0].set_value(("talk.md", content, "text/markdown"))
    return visit.run()


def test_a_link_opens_a_shipped_lecture_at_its_step_and_close_offers_them_all():
    plan, shipped = next(iter(lessons.shipped_lectures().items()))
    visit = AppVisit("lecture", plan=plan, tour=2)
    assert visit.link == {"plan": plan, "tour": "2"}
    assert visit.readouts() == shipped.view("2").readouts()
    assert visit.click("Close").link == {}
    assert visit.app.button(key=f"mlviz_plan_{plan}").click() and visit.run().link["tour"] == "1"


@pytest.mark.parametrize("plan", ["nonsense", "../../README", "file", "<b>x</b>"])
def test_a_link_to_no_lecture_says_so(plan):
    visit = AppVisit("lecture", plan=plan, tour="?!")
    assert f"no lecture called “{plan}”" in visit.warnings and visit.link == {}


def test_a_faulty_upload_gets_its_line_and_the_lecture_before_stays():
    visit = upload(AppVisit("lecture"), SAMPLE.read_bytes())
    assert visit.link == {"plan": "upload", "tour": "1"}
    upload(visit.click("Close"), b"## A step\nview: /thresholds\nshow: scorez")
    assert visit.warnings.startswith("Line 3: ")
    visit.app.button(key="mlviz_plan_upload").click()
    assert visit.run().visitor.lecture.title == "Lines and their mistakes"
    assert AppVisit("lecture", plan="upload").visitor.lecture is None


def test_an_upload_over_the_limit_is_told_what_to_do():
    visit = upload(AppVisit("lecture"), b"## A step\n" + bytes(2**20))
    assert "at most 1 MB. Split" in visit.warnings


def test_a_lectures_controls_leave_the_lessons_own_settings_alone(monkeypatch):
    monkeypatch.setenv(FILE_VARIABLE, str(SAMPLE))
    visit = AppVisit("lecture", plan="file", tour=4).set(rate=1.0)
    assert visit.link == {"plan": "file", "tour": "4", "rate": "1"}
    assert visit.go("gradient_descent").link == {} and visit.visitor.lecture is None


def test_the_commands_file_greets_a_visitor_and_is_read_anew(monkeypatch, tmp_path):
    file = tmp_path / "talk.md"
    monkeypatch.setenv(FILE_VARIABLE, str(file))
    for title in ["First", "Second"]:
        file.write_text(f"# {title}\n## A step")
        visit = AppVisit("home")
        assert (visit.app.title[0].value, visit.link) == (title, {"plan": "file", "tour": "1"})
    assert visit.go("home").visitor.page.slug == "home"
    assert AppVisit("lecture", plan="").visitor.lecture is None
    file.write_text("## A step\nview: /nowhere")
    assert AppVisit("home").warnings.startswith("Line 2: ")


@pytest.mark.parametrize(
    ("content", "complaint"), [(None, "Check its name"), (b"## A\n\nview: /x", "Line 3: ")]
)
def test_the_command_stops_at_a_fault(content, complaint, monkeypatch, tmp_path):
    file = tmp_path / "talk.md"
    if content:
        file.write_bytes(content)
    monkeypatch.setattr(sys, "argv", ["mlviz", "lecture", str(file)])
    with pytest.raises(SystemExit, match=complaint):
        main()
