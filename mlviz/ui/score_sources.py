"""Logistic models whose scores the thresholds page can judge."""

from dataclasses import dataclass
from functools import partial

from mlviz.data import samples
from mlviz.maths import clouds, scored
from mlviz.maths.scored import Scored
from mlviz.ui import dataset, notes

_RARE_EVENTS = clouds.Recipe(gap=4.0, size=200_000, balance=0.001)
_CANCER_L2 = 0.05


@dataclass(frozen=True)
class Source:
    score: "partial[Scored]"
    """Called only when the scene is not cached, which is keyed on its function and arguments."""
    code: str
    """Python that leaves the same `Scored` in the variable `scores`."""


def logistic_code(cloud_code: str, l2: float = 0.0) -> str:
    return notes.join(
        cloud_code, f"from mlviz.maths import scored\n\nscores = scored.score_cloud(cloud, l2={l2})"
    )


def current_data() -> Source:
    data = dataset.current(all_features=True)
    # Many features can separate a small table, and unpenalised scores would all be 0 or 1.
    l2 = 0.01 if data.cloud.X.shape[1] > 2 else 0.0
    return Source(partial(scored.score_cloud, data.cloud, l2), logistic_code(data.code, l2))


def rare_events() -> Source:
    code = f"from mlviz.maths import clouds\n\ncloud = clouds.generate(clouds.{_RARE_EVENTS!r})"
    return Source(partial(_score_rare_events), logistic_code(code))


def breast_cancer() -> Source:
    code = "from mlviz.data import samples\n\ncloud = samples.breast_cancer()"
    return Source(partial(_score_breast_cancer), logistic_code(code, _CANCER_L2))


def _score_rare_events() -> Scored:
    return scored.score_cloud(clouds.generate(_RARE_EVENTS))


def _score_breast_cancer() -> Scored:
    return scored.score_cloud(samples.breast_cancer(), _CANCER_L2)
