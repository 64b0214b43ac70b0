"""All the models side by side, and one of them opened."""

from functools import partial

import streamlit as st

from mlviz.figures.animation import Animation
from mlviz.figures.classifiers import gallery_scene, model_scene
from mlviz.maths import classifiers
from mlviz.maths.clouds import Cloud
from mlviz.maths.model_kinds import KINDS
from mlviz.ui import dataset, notes, player, settings, state
from mlviz.ui.cache import heavy

MOONS: dict[str, object] = {"shape": "moons", "spread": 1.6, "size": 500}
NAMES = {model: kind.name for model, kind in KINDS.items()}


@heavy
def gallery(cloud: Cloud) -> Animation:
    return gallery_scene(classifiers.compare(cloud))


@heavy
def opened(cloud: Cloud, model: str, point: tuple[float, ...] | None) -> Animation:
    return model_scene(classifiers.study(cloud, model), point)


def show_gallery() -> str:
    data = dataset.current(suggest=MOONS)
    position = player.show(gallery(data.cloud), on={m: partial(_open, m) for m in KINDS})
    return notes.join(
        data.code,
        f"""
        from mlviz.figures.classifiers import gallery_scene
        from mlviz.maths import classifiers

        studies = classifiers.compare(cloud)
        for study in studies:
            print(f"{{study.model}}: {{study.test_accuracy[{int(position["level"]) - 1}]:.1%}}")
        gallery_scene(studies)
        """,
    )


def show_model() -> str:
    with st.sidebar:
        model = settings.choice("model", "Model", NAMES, "rbf_svm", style="radio")
    data = dataset.current(suggest=MOONS)
    point = settings.coordinates("point", 2, reach=1e15) if model == "neighbours" else None
    animation = opened(data.cloud, model, point)
    value = player.show(animation, on={"point": _move_point})[KINDS[model].key]
    if st.sidebar.button("Choose its threshold", icon=":material/tune:"):
        st.switch_page("pages/thresholds.py", query_params=_on_thresholds(model, value))
    return notes.join(
        data.code,
        f"""
        from mlviz.figures.classifiers import model_scene
        from mlviz.maths import classifiers

        study = classifiers.study(cloud, "{model}")
        at = study.values.index({value:g})
        print(f"training_accuracy: {{study.training_accuracy[at]:.1%}}")
        print(f"accuracy: {{study.test_accuracy[at]:.1%}}")
        model_scene(study{f", {point}" if point else ""})
        """,
    )


def _on_thresholds(model: str, value: float) -> dict[str, str]:
    cloud = {key: text for key, text in state.link().items() if key in state.CLOUD_KEYS}
    return cloud | {"source": "classifier", "model": model, KINDS[model].key: f"{value:g}"}


def _open(model: str, _: player.Gesture) -> None:
    state.jump(scene="model", model=model)


def _move_point(gesture: player.Gesture) -> None:
    state.change(point=[float(f"{value:.5g}") for value in gesture.points[0]])
