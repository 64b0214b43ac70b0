"""What the lesson on a student's own table claims, and how the table reaches other lessons."""

import io
import json

import numpy as np
import pandas as pd
import pytest

from mlviz.course.catalogue import LESSONS
from mlviz.course.inputs import umap
from mlviz.course.items import Download, Link, RunUmap, Sheet
from mlviz.course.reference import read_settings
from mlviz.course.render import render
from mlviz.figures.animation import leaves
from mlviz.lessons.your_data import LESSON, geometry
from tests.own_tables import MARKUP, awkward, csv
from tests.table_visits import assert_snippet_agrees, with_table
from tests.visit import Visit


def panel(visit):
    return next(view for view in leaves(visit.animation.view) if hasattr(view, "x_label"))


def downloads(visit):
    return [download.label for download in visit.view.items(Download)]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_experiments_claims_hold():
    visit = Visit("your_data")
    visit.experiment("Thirteen measurements")
    assert visit.number("linear") > max(0.95, visit.number("forest") - 0.01)
    visit.experiment("Only the sepals")
    assert 0.6 < visit.number("forest") < 0.85 and 0.6 < visit.number("linear") < 0.85
    visit.experiment("A target that means nothing")
    assert 0.5 < visit.number("forest") < visit.number("baseline")
    assert visit.readouts()["verdict"].startswith("None")


def test_an_experiment_leaves_the_students_table_in_the_other_lessons():
    visit = with_table(awkward()).click("Use in every lesson")
    visit.experiment("Only the sepals")
    assert visit.link == {"data": "own", "table": "iris-4-n-3-0-1"}


def test_an_upload_is_accounted_for_and_stays_the_same_on_a_rerun():
    visit = Visit("your_data").upload("table", "mine.csv", b"My study\n" + csv(awkward()))
    first = visit.readouts()
    assert visit.number("linear") > 0.85 and visit.number("baseline") == 0.5
    assert (
        "120 rows and 6 columns. Missing values: 1. Lines skipped: 1 (above the header: 1). "
        "Left out: id (like an ID), site (constant)."
    ) in visit.texts("caption")
    assert visit.look().readouts() == first
    roles = visit.set(scene="preview").view.items(Sheet)[1].frame
    assert roles["Kind"].tolist() == ["numbers"] * 3 + ["text"] * 3


def test_each_table_remembers_its_columns_until_a_new_file_takes_its_place():
    visit = with_table(awkward()).set(target="colour").set(left_out=["id", "site", MARKUP[0]])
    chosen = visit.click("Use in every lesson").link
    assert "<b>x</b> (your choice)" in visit.texts("caption")
    assert visit.set(source="iris").set(source="own").link == chosen
    visit.set(source="iris").upload("table", "other.csv", csv(awkward(60)))
    assert visit.link == {"data": "own", "table": "own"}
    assert visit.set(source="iris").set(source="own").link["table"] == "own"


def test_too_many_classes_are_refused_and_no_target_leaves_a_map():
    visit = with_table(awkward()).set(target="id")
    assert "at most 20 classes" in visit.warnings
    assert visit.set(target="").number("points") == 120
    visit.click("Use in every lesson")
    assert "needs classes" in visit.go("gradient_descent").warnings
    assert visit.go("clustering").animation and not visit.warnings


def test_a_link_holds_no_names_and_tells_the_next_visitor_that_the_data_is_missing():
    visit = with_table(awkward()).set(across=MARKUP[0]).set(positive=MARKUP[3])
    link = visit.click("Use in every lesson").link
    assert link == {"data": "own-5-0-e-1-2", "table": "own-5-0-e-1-2"}
    for slug, query in {
        "your_data": link,
        "point_clouds": link,
        "thresholds": {"source": "table", "scores": "own"},
    }.items():
        other = Visit(slug, **query)
        assert other.texts("info").count("the data is not included") == 1
        assert other.readouts() == Visit(slug, **other.link).readouts()
        assert "own" not in str(other.link)


def test_the_main_story_carries_the_students_names_and_its_snippets_run(folder):
    (folder / "mine.csv").write_bytes(csv(awkward()))
    visit = with_table(awkward()).set(across=MARKUP[0]).set(positive=MARKUP[3])
    assert_snippet_agrees(visit.click("Use in every lesson"))
    for slug in ("point_clouds", "gradient_descent"):
        picture = panel(visit.go(slug))
        assert (picture.x_label, picture.y_label) == tuple(f"{n} (scaled)" for n in MARKUP[:2])
        assert [key.label for key in picture.legend[:2]] == [MARKUP[4], MARKUP[3]]
        assert "by the columns “<b>x</b>” and “$a$”" in visit.texts("caption")
        assert_snippet_agrees(visit)
    assert_snippet_agrees(visit.go("thresholds"))
    assert "by all 3 features" in visit.texts("caption")


def test_the_links_take_the_table_to_the_lessons_that_can_use_it():
    visit = with_table(awkward()).set(scene="lessons")
    assert visit.follow(":violet[**Point clouds**]").link == {"data": "own"}
    visit.go("your_data").set(target="")
    assert [link.slug for link in visit.view.items(Link)] == ["clustering"]


@pytest.mark.parametrize("slug", [lesson.slug for lesson in LESSONS if lesson.uses_cloud])
def test_every_lesson_draws_twenty_classes_on_awkward_scales(slug):
    visit = with_table(awkward(classes=[f"k{i:02}" for i in range(20)])).click(
        "Use in every lesson"
    )
    scenes = visit.go(slug).lesson.scenes
    for scene in scenes:
        assert (visit.set(scene=scene.key) if len(scenes) > 1 else visit).animation, scene.key
        assert not visit.warnings, scene.key


def test_new_rows_that_lack_a_feature_are_explained():
    visit = with_table(awkward()).set(scene="predict")
    visit.upload("new_rows", "new.csv", csv(awkward(9).drop(columns="colour")))
    assert "lack “colour”" in visit.warnings and downloads(visit) == ["Notebook"]
    assert visit.upload("new_rows", "new.csv", csv(awkward(9).iloc[:, :-1])).number("new") == 9


def test_the_notebook_gives_the_downloaded_predictions(folder):
    new = csv(awkward(9).iloc[:, :-1])
    (folder / "mine.csv").write_bytes(csv(awkward()))
    (folder / "new.csv").write_bytes(new)
    visit = with_table(awkward()).set(scene="predict").upload("new_rows", "new.csv", new)
    saved = pd.read_csv(io.BytesIO(visit.set(model="forest").download("Predictions")))
    names = {}
    for cell in json.loads(visit.download("Notebook"))["cells"]:
        if cell["cell_type"] == "code":
            exec(cell["source"], names)
    assert len(saved) == 9 and np.allclose(saved.iloc[:, -2:], names["predictions"].iloc[:, -2:])
    assert_snippet_agrees(visit)
    assert downloads(visit.set(target="")) == ["Notebook"] and "model" not in visit.link
    assert_snippet_agrees(visit)


def test_reading_the_settings_fits_no_model(monkeypatch):
    monkeypatch.delattr(geometry, "scores")
    assert "model" in read_settings(LESSON, {"scene": "predict"}).asked


def test_a_map_is_shown_only_with_the_settings_that_made_it():
    (run,) = render(LESSON, {"scene": "umap"}).items(RunUmap)
    assert run.key is None and run.points().shape == (150, 4)
    layouts = np.random.default_rng(0).uniform(-1, 1, (2, 150, 2))
    uploads = {umap.SLOT: umap.Mapped(run.request, umap.Result(layouts, (0, 1), 15, 0.5))}
    mapped = render(LESSON, {"scene": "umap"}, uploads)
    assert mapped.readouts()["trust"] == "0.500" and not mapped.items(RunUmap)
    for other in ({"k": 30}, {"table": "wine"}, {"table": "iris-4-n-3"}):
        view = render(LESSON, {"scene": "umap", **other}, uploads)
        assert "trust" not in view.readouts() and view.items(RunUmap)
