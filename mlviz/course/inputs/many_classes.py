"""The choice between the current data set and generated clouds with several classes."""

from collections.abc import Mapping, Sequence
from typing import Unpack

from mlviz.course import links
from mlviz.course.form import Form
from mlviz.course.inputs import dataset
from mlviz.course.inputs.cloud import SPREAD_HELP
from mlviz.course.inputs.dataset import Dataset, current_data
from mlviz.course.settings import Placing, choice, composite, number, random_seed
from mlviz.maths import multiclass

_LABELS = {"current": "The current data", "blobs": "Round clouds", "pinwheel": "A pinwheel"}


def many_classes(
    sources: Sequence[str],
    classes: int,
    spread: float = 1.0,
    suggest: Mapping[str, object] | None = None,
    needs_labels: bool = True,
    **placing: Unpack[Placing],
) -> Dataset:
    """Opens on the first of `sources`, unless the student has chosen data of their own."""

    def read(form: Form) -> Dataset:
        if sources[0] != "current" and links.has_chosen_cloud(form.query):
            form.query.setdefault("points", "current")
        source = form.ask(choice("Points", {key: _LABELS[key] for key in sources}), "points")
        if source == "current":
            return form.ask(current_data(suggest, multiclass=True, needs_labels=needs_labels))
        with form.within(dataset.FOLD):
            recipe = (
                form.ask(number("Classes", 2, 6, classes, 1), "classes"),
                form.ask(
                    number("Spread", 0.2, 2.5, spread, 0.1, "%.1f", help=SPREAD_HELP), "scatter"
                ),
                form.ask(random_seed(), "points_seed"),
            )
        code = f"from mlviz.maths import multiclass\n\ncloud = multiclass.{source}{recipe}"
        return Dataset(getattr(multiclass, source)(*recipe), code, None)

    return composite(read, **placing)
