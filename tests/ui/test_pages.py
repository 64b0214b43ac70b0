"""The Streamlit host can draw whatever the lessons hold."""

import pytest

from mlviz import lessons
from mlviz.course.catalogue import LESSONS
from mlviz.course.items import Control
from mlviz.data.assets import APP_ROOT
from tests.app_visit import AppVisit

SLUGS = [lesson.slug for lesson in LESSONS]


@pytest.mark.parametrize("slug", SLUGS)
def test_every_scene_has_a_widget_for_each_control(slug):
    visit = AppVisit(slug)
    for scene in lessons.load(slug).scenes:
        view = visit.go(slug, scene=scene.key).visitor.view
        if view.selector:
            view = visit.set(scene=scene.key).visitor.view
        assert view.scene is scene and view.animation
        for control in view.items(Control):
            shown = visit.widget(control.name).value
            assert (tuple(shown) if isinstance(shown, list) else shown) == control.value


@pytest.mark.parametrize("slug", ["home", "glossary"])
@pytest.mark.parametrize("text", ["?!", "<b>x</b>", "9" * 400])
def test_nonsense_in_the_link_of_another_page(slug, text):
    visit = AppVisit(slug, present=text, term=text)
    assert "present" not in visit.link and not visit.warnings


def test_the_self_check_says_right_once_and_explains_each_answer():
    visit, verdicts = AppVisit("gradient_descent"), []
    for answer in visit.tab("Check yourself").app.main.radio[-1].options:
        visit.app.main.radio[-1].set_value(answer)
        main = visit.tab("Check yourself").app.main
        verdicts.append([*main.success, *main.warning][-1].value)
    *_, question = (s for s in lessons.load("gradient_descent").steps.values() if s.answers)
    said_right = [verdict.startswith("**Right.**") for verdict in verdicts]
    assert said_right == [answer.is_right for answer in question.answers] and sum(said_right) == 1
    assert all(len(verdict) > 30 for verdict in verdicts)


def test_a_lesson_is_one_folder_one_short_page_and_no_branch_in_the_host():
    folders = {path.parent.name for path in (APP_ROOT / "mlviz/lessons").glob("*/__init__.py")}
    assert folders == set(SLUGS)
    host = "".join(path.read_text("utf-8") for path in (APP_ROOT / "mlviz/ui").rglob("*.py"))
    for lesson in LESSONS:
        assert len((APP_ROOT / lesson.path).read_text().splitlines()) <= 10
        assert f'"{lesson.slug}"' not in host


def test_a_session_forgets_the_widgets_of_lessons_that_it_has_left():
    def is_remembered(widget):
        return visit.app._session_state._state.get_widget_metadata(widget) is not None

    visit = AppVisit("point_clouds")
    selector = visit.widget("scene").id
    assert is_remembered(selector)
    visit.go("gradient_descent").go("thresholds")
    assert not is_remembered(selector)
    assert is_remembered(visit.widget("scene").id)
    assert visit.go("point_clouds").set(seed=5).link["seed"] == "5"
