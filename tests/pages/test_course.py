"""What holds for every scene of every lesson."""

import contextlib
import io

import plotly.graph_objects as go
import pytest

from mlviz.figures.animation import leaves
from mlviz.ui.lessons import LESSONS
from tests.visit import Visit

each_lesson = pytest.mark.parametrize("slug", [lesson.slug for lesson in LESSONS])
MOST_BYTES = 3_000_000
MOST_BYTES_IN_THE_PLANE = 500_000
WITH_IMAGES = {"mnist_umap", "convnet", "wavelets", "smoothness", "segmentation", "attention"}


def scenes(slug):
    first = Visit(slug)
    keys = first.app.session_state["mlviz_state"].scenes
    return [first, *(Visit(slug, scene=key) for key in keys[1:])]


@each_lesson
def test_every_scene_opens_on_a_compact_and_valid_picture(slug):
    for visit in scenes(slug):
        assert visit.animations and not visit.warnings, visit.link
        sent = {p.digest: len(p.content) for a in visit.animations.values() for p in a.parcels}
        assert sum(sent.values()) < (MOST_BYTES if slug in WITH_IMAGES else MOST_BYTES_IN_THE_PLANE)
        assert len(visit.animation.description) > 20
        for view in leaves(visit.animation.view):
            go.Figure([dict(trace) for trace in getattr(view, "traces", ())])


@each_lesson
def test_every_experiment_ends_on_a_picture_and_an_outcome(slug):
    done = set()
    for visit in scenes(slug):
        link = visit.link
        assert 2 <= len(visit.experiments) <= 3
        for title in sorted(set(visit.experiments) - done):
            done.add(title)
            trial = Visit(slug, **link)
            outcome = trial.experiment(title)
            assert trial.animations
            assert not {"nan", "undefined", "None"} & set(outcome.replace(".", " ").split())


@each_lesson
def test_every_snippet_prints_the_numbers_on_the_page(slug):
    for visit in scenes(slug):
        snippet = visit.tab("The code").app.code[-1].value
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(snippet, {})
        printed = dict(line.split(": ", 1) for line in output.getvalue().splitlines())
        shown = {name: text.replace("−", "-") for name, text in visit.readouts().items()}
        assert printed, visit.link
        assert printed == {name: shown.get(name) for name in printed}, visit.link


@each_lesson
def test_the_self_check_has_one_right_answer_and_explains_each(slug):
    visit = Visit(slug).tab("The maths")
    assert any("](glossary?term=" in text.value for text in visit.app.markdown)
    verdicts = []
    for answer in visit.tab("Check yourself").app.main.radio[-1].options:
        visit.app.main.radio[-1].set_value(answer)
        main = visit.tab("Check yourself").app.main
        verdicts.append([*main.success, *main.warning][-1].value)
    assert sum(verdict.startswith("**Right.**") for verdict in verdicts) == 1
    assert all(len(verdict) > 30 for verdict in verdicts)
