"""What holds for every scene of every lesson."""

import contextlib
import io
import random

import numpy as np
import plotly.graph_objects as go
import pytest

from mlviz import lessons
from mlviz.course import kinds
from mlviz.course.catalogue import LESSONS
from mlviz.course.reference import list_settings
from mlviz.course.render import render
from mlviz.figures.animation import leaves
from tests.visit import Visit, scenes

pytestmark = pytest.mark.parametrize("slug", [lesson.slug for lesson in LESSONS])
MOST_BYTES = 3_000_000
MOST_BYTES_IN_THE_PLANE = 500_000
WITH_IMAGES = {"mnist_umap", "convnet", "wavelets", "smoothness", "segmentation", "attention"}
NONSENSE = ["", "nan", "inf", "-1", "0", "1e999", "9" * 400, "1,2", "0,0,0,0", "<b>x</b>", "١٢"]
NONSENSE += ["eJw"]
ROUNDS = 2


def test_every_scene_opens_on_a_compact_and_valid_picture(slug):
    for visit in scenes(slug):
        assert visit.animation and not visit.warnings, visit.link
        sent = sum(len(parcel.content) for parcel in visit.animation.parcels)
        assert sent < (MOST_BYTES if slug in WITH_IMAGES else MOST_BYTES_IN_THE_PLANE)
        assert len(visit.animation.description) > 20
        assert not visit.animation.needs_plotly
        for view in leaves(visit.animation.view):
            for trace in go.Figure([dict(trace) for trace in getattr(view, "traces", ())]).data:
                # The player's plotly.js holds no other kinds.
                assert trace.type in ("contour", "heatmap") or trace.mode == "lines"
                if trace.type == "contour":
                    assert all(np.allclose(np.diff(axis, 2), 0) for axis in (trace.x, trace.y))


def test_a_views_link_gives_the_same_view(slug):
    for visit in scenes(slug):
        again = render(visit.lesson, visit.link)
        assert again.link == visit.link
        assert again.animation.parcels == visit.animation.parcels


def test_every_experiment_ends_on_a_picture_and_an_outcome(slug):
    titles = Visit(slug).experiments
    assert 2 <= len(titles) <= 3
    for title in titles:
        visit = scenes(slug)[-1]
        asked_for = visit.view.opening(title)
        outcome = visit.experiment(title)
        assert visit.animation
        assert asked_for.items() <= visit.visitor.query().items()
        assert not {"nan", "undefined", "None"} & set(outcome.replace(".", " ").split())


def test_every_snippet_prints_the_numbers_on_the_page(slug):
    for visit in scenes(slug):
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(visit.view.snippet(), {})
        printed = dict(line.split(": ", 1) for line in output.getvalue().splitlines())
        shown = {name: text.replace("−", "-") for name, text in visit.readouts().items()}
        assert printed, visit.link
        assert printed == {name: shown.get(name) for name in printed}, visit.link


def test_the_one_call_in_the_code_gives_the_same_picture(slug):
    for visit in scenes(slug):
        imports, _, call = visit.view.call().partition("\n\n")
        exec(imports, made := {})
        figure = eval(call, made)
        assert figure.parcels == visit.animation.parcels
        assert figure.readouts() == visit.readouts()


def test_the_maths_has_its_numbers_and_links_to_the_glossary(slug):
    for visit in scenes(slug):
        maths = visit.view.maths()
        assert "](glossary?term=" in maths and "\\now" not in maths
        assert "def " in visit.view.source()


def test_each_question_has_one_right_answer_and_explains_each(slug):
    asking = [step for step in lessons.load(slug).steps.values() if step.answers]
    assert any(step.id.startswith("q") for step in asking)
    for step in asking:
        assert sum(answer.is_right for answer in step.answers) == 1
        assert all(len(answer.reason) > 30 for answer in step.answers)


def test_every_setting_in_use_can_be_listed_without_drawing(slug):
    listed = {entry.key for entry in list_settings(lessons.load(slug))}
    for visit in scenes(slug):
        axes = {axis.key for axis in visit.animation.axes}
        assert visit.view.form.asked.keys() - axes - {"scene"} <= listed


def extreme(control, rng):
    """Sliders go mostly to one of their ends."""
    match control.setting:
        case kinds.Slider() | kinds.WholeNumber():
            return rng.choice([control.setting.low, control.setting.high, control.value])
        case kinds.Toggle():
            return not control.value
        case kinds.Words(most=most):
            return rng.choice(["", " ", "é" * most, "W" * most, "<b>'\"{x}\\ $a$ 🙂"])
        case kinds.Choices(labels=labels):
            return rng.sample(list(labels), rng.choice([0, 1, len(labels)]))
    options = list(getattr(control.setting, "rungs", None) or control.setting.labels)
    return rng.choice([options[0], options[-1], rng.choice(options)])


def test_random_and_extreme_controls(slug):
    rng = random.Random(slug)
    for _ in range(ROUNDS):
        for visit in scenes(slug):
            for _ in range(2):
                usable = [c for c in visit.controls.values() if not c.setting.disabled]
                some = [c for c in usable if c.name != "scene" and rng.random() < 0.5]
                visit.set(**{control.name: extreme(control, rng) for control in some})
            assert visit.animation or visit.warnings, visit.link
            if visit.animation:
                assert visit.view.maths() and visit.view.snippet()


def test_nonsense_in_a_link(slug):
    rng = random.Random(slug)
    for plain in scenes(slug):
        scene, keys = plain.view.scene.key, sorted(plain.view.form.asked.keys() - {"scene"})
        # Nothing is nonsense as free text.
        strict = [key for key in keys if not isinstance(plain.view.form.asked[key], kinds.Words)]
        fallen_back = Visit(slug, scene=scene, **dict.fromkeys(strict, "?!"))
        assert fallen_back.readouts() == plain.readouts()
        for _ in range(ROUNDS):
            visit = Visit(slug, scene=scene, **{key: rng.choice(NONSENSE) for key in keys})
            assert visit.animation or visit.warnings, visit.link
