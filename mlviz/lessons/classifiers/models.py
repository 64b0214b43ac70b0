"""All the models side by side, and one of them opened."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from mlviz.course import links
from mlviz.course.cache import heavy
from mlviz.course.inputs.dataset import Dataset, current_data
from mlviz.course.items import Item, Link
from mlviz.course.lesson import Gesture, Moment, Scene
from mlviz.course.links import Change
from mlviz.course.settings import choice, coordinates
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.classifiers import gallery_scene, model_scene
from mlviz.maths import classifiers
from mlviz.maths.model_kinds import KINDS

NAMES = {model: kind.name for model, kind in KINDS.items()}
USUAL_MODEL = "rbf_svm"
DATA = current_data(suggest={"shape": "moons", "spread": 1.6, "size": 500})


@dataclass(frozen=True)
class Gallery:
    data: Dataset = DATA


@dataclass(frozen=True)
class Opened:
    model: str = choice("Model", NAMES, USUAL_MODEL, style="radio")
    data: Dataset = DATA
    point: tuple[float, ...] = coordinates(
        "The point whose neighbours vote", 2, 1e15, when=lambda s: s.model == "neighbours"
    )


@heavy
def gallery(s: Gallery) -> Animation:
    return gallery_scene(classifiers.compare(s.data.cloud))


@heavy
def opened(s: Opened) -> Animation:
    return model_scene(classifiers.study(s.data.cloud, s.model), s.point or None)


def open_model(model: str, now: Moment[Gallery], gesture: Gesture) -> Change:
    return links.jump(scene="model", model=model)


def move_point(now: Moment[Opened], gesture: Gesture) -> Change:
    return links.change(point=[float(f"{value:.5g}") for value in gesture.points[0]])


def sidebar(now: Moment[Opened]) -> list[Item]:
    main_setting = {key: f"{value:g}" for key, value in now.position.items()}
    source = {"source": "classifier", "model": now.settings.model}
    query = links.cloud_of(now.link) | source | main_setting
    link = Link("Choose its threshold", "thresholds", query, "tune", is_button=True)
    return [*now.controls(), link]


def gallery_snippet(now: Moment[Gallery]) -> str:
    return join(
        now.settings.data.code,
        f"""
        from mlviz.figures.classifiers import gallery_scene
        from mlviz.maths import classifiers

        studies = classifiers.compare(cloud)
        for study in studies:
            print(f"{{study.model}}: {{study.test_accuracy[{int(now.position["level"]) - 1}]:.1%}}")
        gallery_scene(studies)
        """,
    )


def opened_snippet(now: Moment[Opened]) -> str:
    s = now.settings
    return join(
        s.data.code,
        f"""
        from mlviz.figures.classifiers import model_scene
        from mlviz.maths import classifiers

        study = classifiers.study(cloud, "{s.model}")
        at = study.values.index({now.position[KINDS[s.model].key]:g})
        print(f"training_accuracy: {{study.training_accuracy[at]:.1%}}")
        print(f"accuracy: {{study.test_accuracy[at]:.1%}}")
        model_scene(study{f", {s.point}" if s.point else ""})
        """,
    )


SCENES: list[Scene[Any]] = [
    Scene(
        "gallery",
        "Side by side",
        "Drag the slider to change the complexity. Click a picture to see how its model works.",
        Gallery,
        gallery,
        gallery_snippet,
        on={model: partial(open_model, model) for model in KINDS},
    ),
    Scene(
        "model",
        "One model",
        "Drag the slider to change the model's main setting, and watch how its boundary changes.",
        Opened,
        opened,
        opened_snippet,
        on={"point": move_point},
        sidebar=sidebar,
    ),
]
