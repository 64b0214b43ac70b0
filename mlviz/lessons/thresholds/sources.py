"""The course's own models, as sources of scores to judge."""

from dataclasses import dataclass
from functools import partial

from mlviz.course.form import Form
from mlviz.course.inputs.dataset import current_data
from mlviz.course.items import Text
from mlviz.course.settings import choice, group, ladder
from mlviz.course.text import join
from mlviz.data import samples
from mlviz.lessons.classifiers import models
from mlviz.lessons.titanic.model import Model, study
from mlviz.maths import classifiers, clouds, scored
from mlviz.maths.model_kinds import KINDS
from mlviz.maths.scored import Scored

_RARE_EVENTS = clouds.Recipe(gap=4.0, size=200_000, balance=0.001)
_CANCER_L2 = 0.05


@dataclass(frozen=True)
class Source:
    score: "partial[Scored]"
    """Called only when the scene is not cached, which is keyed on its function and arguments."""
    code: str
    """Python that leaves the same `Scored` in the variable `scores`."""


def current(form: Form) -> Source:
    data = form.ask(current_data(all_features=True))
    # Many features can separate a small table, and unpenalised scores would all be 0 or 1.
    l2 = 0.01 if data.cloud.X.shape[1] > 2 else 0.0
    return Source(partial(scored.score_cloud, data.cloud, l2), _logistic_code(data.code, l2))


def rare_events(form: Form) -> Source:
    code = f"from mlviz.maths import clouds\n\ncloud = clouds.generate(clouds.{_RARE_EVENTS!r})"
    return Source(partial(_score_rare_events), _logistic_code(code))


def breast_cancer(form: Form) -> Source:
    code = "from mlviz.data import samples\n\ncloud = samples.breast_cancer()"
    return Source(partial(score_breast_cancer), _logistic_code(code, _CANCER_L2))


def titanic(form: Form) -> Source:
    model = form.ask(group(Model))
    return Source(partial(_score_titanic, model), f"{model.code()}\nscores = study.scores()")


def any_classifier(form: Form) -> Source:
    model = form.ask(choice("Model", models.NAMES, models.USUAL_MODEL), "model")
    kind = KINDS[model]
    value = form.ask(ladder(kind.label, kind.ladder, kind.usual), kind.key)
    if model.endswith("svm"):
        form.add(Text("This model's score puts the points in order, but is not a probability."))
    data = form.ask(models.DATA)
    code = (
        "from mlviz.maths import classifiers, scored\n\n"
        f'scores = classifiers.score(cloud, "{model}", {value})'
    )
    return Source(partial(classifiers.score, data.cloud, model, value), join(data.code, code))


def _logistic_code(cloud_code: str, l2: float = 0.0) -> str:
    return join(
        cloud_code, f"from mlviz.maths import scored\n\nscores = scored.score_cloud(cloud, l2={l2})"
    )


def _score_rare_events() -> Scored:
    return scored.score_cloud(clouds.generate(_RARE_EVENTS))


def score_breast_cancer() -> Scored:
    return scored.score_cloud(samples.breast_cancer(), _CANCER_L2)


def _score_titanic(model: Model) -> Scored:
    return study(model).scores()
