"""Any of the models as the source of scores on the thresholds page."""

from functools import partial

import streamlit as st

from mlviz.maths import classifiers
from mlviz.maths.model_kinds import KINDS
from mlviz.ui import dataset, notes, settings
from mlviz.ui.scenes.classifiers.models import MOONS, NAMES
from mlviz.ui.score_sources import Source


def any_classifier() -> Source:
    model = settings.choice("model", "Model", NAMES, "rbf_svm")
    kind = KINDS[model]
    value = settings.ladder(kind.key, kind.label, kind.ladder, kind.usual)
    if model.endswith("svm"):
        st.caption("The score is σ(f(x)). It ranks the points, but is not a probability.")
    data = dataset.current(suggest=MOONS)
    code = (
        "from mlviz.maths import classifiers, scored\n\n"
        f'scores = classifiers.score(cloud, "{model}", {value})'
    )
    return Source(partial(classifiers.score, data.cloud, model, value), notes.join(data.code, code))
