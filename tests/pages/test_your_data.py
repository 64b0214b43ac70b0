import contextlib
import io

import pandas as pd
import pytest

from mlviz.figures.animation import leaves
from mlviz.ui import table_choice, umap_worker
from mlviz.ui.lessons import LESSONS
from mlviz.ui.scenes.your_data import umap_map
from tests.own_tables import MARKUP, awkward, csv
from tests.visit import Visit

PATIENCE = 900  # a fresh install compiles umap first
SCORES = pd.DataFrame({"row": range(5), "score": [0.2, 0.5, 0.5, 0.9, None], "y": [0, 0, 1, 1, 1]})


def upload(visit, content, name="mine.csv"):
    uploaders = visit.app.main.file_uploader or visit.app.sidebar.file_uploader
    uploaders[0].set_value((name, content, "text/csv"))
    return visit.run()


def with_table(table):
    return upload(Visit("your_data"), csv(table))


def words(elements):
    return " ".join(element.value for element in elements).replace("\\", "").replace("\u2060", "")


def panel(visit):
    return next(view for view in leaves(visit.animation.view) if hasattr(view, "x_label"))


def assert_snippet_agrees(visit):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(visit.tab("The code").app.code[-1].value, {})
    printed = dict(line.split(": ", 1) for line in output.getvalue().splitlines())
    assert printed and printed.items() <= visit.readouts().items()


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


def test_an_upload_is_accounted_for_and_stays_the_same_on_a_rerun():
    visit = upload(Visit("your_data"), b"My study\n" + csv(awkward()))
    first = visit.readouts()
    assert visit.number("linear") > 0.85 and visit.number("baseline") == 0.5
    assert (
        "120 rows and 6 columns. Missing values: 1. Lines skipped: 1 (above the header: 1). "
        "Left out: id (like an ID), site (constant)."
    ) in words(visit.app.caption)
    assert visit.run().readouts() == first
    roles = visit.set(scene="preview").app.dataframe[1].value
    assert roles["Kind"].tolist() == ["numbers"] * 3 + ["text"] * 3


def test_a_refused_file_leaves_the_data_and_its_choices():
    visit = with_table(awkward()).set(target="colour")
    before = visit.link, visit.readouts()
    assert "paper.pdf: This file is a PDF" in upload(visit, b"%PDF-1.7", "paper.pdf").warnings
    assert (visit.link, visit.readouts()) == before


def test_pasted_text_can_be_corrected():
    visit = Visit("your_data", scene="preview")
    visit.app.text_area[0].set_value("1\t2\tkind\n−1,5\t3\ta\n2,5\t4\tb\n")
    assert visit.click("Load").app.dataframe[0].value.iloc[-2:, 0].tolist() == [-1.5, 2.5]
    assert visit.number("rows") == 3 and "first row looks like data" in words(visit.app.info)
    visit.app.number_input(key="table_header").set_value(1)
    assert visit.run().number("rows") == 2 and not visit.app.info


def test_too_many_classes_are_refused_and_no_target_leaves_a_map():
    visit = with_table(awkward()).set(target="id")
    assert "at most 20 classes" in visit.warnings
    assert visit.set(target="").number("points") == 120
    visit.click("Use in every lesson")
    assert "needs classes" in visit.go("gradient_descent").warnings
    assert visit.go("clustering").animations and not visit.warnings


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
        assert words(other.app.main.info).count("the data is not included") == 1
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
        assert "by the columns “<b>x</b>” and “$a$”" in words(visit.app.sidebar.caption)
        assert_snippet_agrees(visit)
    assert_snippet_agrees(visit.go("thresholds"))
    assert "by all 3 features" in words(visit.app.sidebar.caption)


def test_moving_a_tables_classes_apart_makes_them_separable():
    visit = Visit("point_clouds", data="iris", extra_gap=6)
    assert (visit.number("accuracy"), visit.readouts()["separable"]) == (1, "Yes")
    assert visit.readouts(extra_gap=0)["separable"] == "No"
    assert_snippet_agrees(visit)


@pytest.mark.parametrize("slug", [lesson.slug for lesson in LESSONS if lesson.uses_cloud])
def test_every_lesson_draws_twenty_classes_on_awkward_scales(slug):
    visit = with_table(awkward(classes=[f"k{i:02}" for i in range(20)])).click(
        "Use in every lesson"
    )
    for scene in visit.go(slug).app.session_state["mlviz_state"].scenes or [None]:
        assert (visit.set(scene=scene) if scene else visit).animations, scene
        assert not visit.warnings, scene


def test_thresholds_takes_an_outside_models_scores(folder):
    (folder / "mine.csv").write_bytes(csv(SCORES))
    visit = upload(Visit("thresholds", source="table"), csv(SCORES))
    assert [visit.number(name) for name in ("tp", "fp", "fn", "tn")] == [2, 1, 0, 1]
    assert "for lack of a label or a score: 1." in words(visit.app.sidebar.caption)
    assert_snippet_agrees(visit)
    assert visit.set(scores_positive="0").number("tp") == 1
    assert visit.link == {"source": "table", "scores": "own-2-1-0"}
    assert "needs a column of scores" in upload(visit, b"a,b\nx,y\nz,w\n").warnings
    assert visit.number("tp") == 1


def test_new_rows_that_lack_a_feature_are_explained():
    visit = with_table(awkward()).set(scene="predict")
    assert "lack “colour”" in upload(visit, csv(awkward(9).drop(columns="colour"))).warnings
    assert upload(visit, csv(awkward(9).iloc[:, :-1])).number("new") == 9


def test_umap_runs_in_the_worker(monkeypatch):
    monkeypatch.setattr(umap_worker, "why_off", lambda: None)
    visit = with_table(awkward()).set(scene="umap").click("Run UMAP")
    try:
        assert visit.app.session_state[umap_map._ATTEMPT].job.wait(PATIENCE)
    finally:
        umap_worker._shared.stop()
    assert visit.run().number("trust") > 0.9 and visit.number("points") == 120


@pytest.mark.parametrize("widget", ["positive", "across", "up"])
def test_a_late_pick_from_another_table_changes_nothing(monkeypatch, widget):
    bind, stores = table_choice.bind, {}

    def bind_and_note(name, value, store):
        stores[name] = store
        return bind(name, value, store)

    monkeypatch.setattr(table_choice, "bind", bind_and_note)
    visit = Visit("point_clouds", data="iris-4-1-f-0-1")
    stores[widget]("worst symmetry")
    assert visit.run().link["data"] == "iris-4-1-f-0-1"
