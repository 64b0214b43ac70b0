"""A collected view is a step that a lecture accepts, and that shows the same picture."""

import pytest

from mlviz import lessons
from mlviz.course import collecting
from mlviz.course.catalogue import LESSONS
from tests.visit import Visit, scenes


def read_back(step):
    lines = ["## A step", f"view: {step['view']}", f"controls: {', '.join(step['controls'])}"]
    return lessons.read_lecture("\n".join(lines).encode()).view("1")


def assert_reads_back_the_same(visit):
    step = collecting.as_step(visit.view)
    again = read_back(step)
    assert again.animation.parcels[0].digest == visit.animation.parcels[0].digest, step
    assert again.readouts() == visit.readouts() and not step["standIn"]
    return step


def test_a_step_keeps_the_settings_the_drawing_and_the_players_position():
    visit = Visit("point_clouds", shape="moons").gesture("add_1", [[0.5, 1]]).move(gap=2)
    assert "drawn=" in assert_reads_back_the_same(visit)["view"]


def test_a_tours_step_spells_out_its_view_so_that_the_tour_may_change():
    visit = Visit("thresholds", tour=2)
    step = assert_reads_back_the_same(visit)
    assert "tour=" not in step["view"] and step["title"] == visit.view.step.title


def test_a_visitors_own_table_stays_out_of_the_step():
    rows = "".join(f"{n % 7},{n % 5},secret{n % 2}\n" for n in range(40))
    visit = Visit("your_data").upload("table", "mine.csv", f"a,b,kind\n{rows}".encode())
    step = collecting.as_step(visit.view)
    assert step["standIn"] and "secret" not in repr(step) and read_back(step).animation


def test_a_view_with_no_picture_gives_no_step():
    assert collecting.as_step(Visit("least_squares", count=1).view) is None


@pytest.mark.slow
@pytest.mark.parametrize("slug", [lesson.slug for lesson in LESSONS])
def test_every_scene_and_every_step_of_a_tour_can_be_collected(slug):
    for visit in [*scenes(slug), *(Visit(slug, tour=step) for step in lessons.load(slug).steps)]:
        if visit.animation:
            assert_reads_back_the_same(visit)
