"""Can a line tell two clouds apart? The fitted line, at every gap between the classes."""

from dataclasses import dataclass, replace

import numpy as np

from mlviz.course.cache import cached, elsewhere, heavy
from mlviz.course.form import Form
from mlviz.course.inputs import cloud, dataset, table_choice
from mlviz.course.inputs.cloud import GAP_STEP, WIDEST_GAP, Generated
from mlviz.course.inputs.table_choice import TableChoice
from mlviz.course.items import PICTURE, Item, Text
from mlviz.course.lesson import Lesson, Moment, Scene
from mlviz.course.settings import composite
from mlviz.course.text import join
from mlviz.drawing.numerals import percent
from mlviz.figures.animation import Animation
from mlviz.figures.point_clouds import gap_scene
from mlviz.figures.tables import apart_scene
from mlviz.lessons.point_clouds import own_line, pens
from mlviz.maths import checks, clouds, gap_sweep, line_trial, separability, tabular

GAPS = np.arange(0, WIDEST_GAP + GAP_STEP / 2, GAP_STEP).round(1)
EXTRA_GAPS = np.arange(61) / 10


def read_data(form: Form) -> Generated | TableChoice:
    """The current data set. Here it is the subject, so its controls do not fold away."""
    table = table_choice.read(form, dataset.KEY)
    form.add(dataset.source_menu(form, table))
    if table is None:
        return cloud.read(form, gap_is_live=True)
    form.add(*dataset.table_menus(table))
    return table


@dataclass(frozen=True)
class Settings:
    data: Generated | TableChoice = composite(read_data)


@heavy
def bayes_curve(recipe: clouds.Recipe) -> np.ndarray:
    return np.array([clouds.bayes_accuracy(replace(recipe, gap=gap)) for gap in GAPS])


@cached
def generated_scene(data: Generated) -> Animation:
    sweep = elsewhere(gap_sweep.sweep, GAPS, data.at(GAPS[0]).cloud(), data.at(GAPS[-1]).cloud())
    bayes = bayes_curve(replace(data.recipe, size=0, seed=0))
    return gap_scene(sweep, bayes, clouds.Recipe().gap, pens.ERASER_RADIUS)


@heavy
def table_scene(points: clouds.Cloud) -> Animation:
    checks.both_classes(points.training[1])
    opened = tabular.moved_apart(points, EXTRA_GAPS[-1])
    return apart_scene(gap_sweep.sweep(EXTRA_GAPS, points, opened))


def draw(s: Settings) -> Animation:
    if isinstance(s.data, Generated):
        return generated_scene(s.data)
    return table_scene(dataset.of_table(s.data)[0].cloud)


def instruction(s: Settings) -> str:
    if isinstance(s.data, Generated):
        return "Drag the clouds apart and watch the line's accuracy, or add points of your own."
    return "See how well a line does on this table. Then drag its classes further apart."


def sidebar(now: Moment[Settings]) -> list[Item]:
    data = now.settings.data
    if isinstance(data, Generated):
        return [*now.controls(), dataset.download(lambda: data.at(now.position["gap"]).cloud())]
    return [*now.controls(), dataset.of_table(data)[1]]


def main(now: Moment[Settings]) -> list[Item]:
    data = now.settings.data
    if isinstance(data, Generated) and data.edits:
        remark = "The Bayes accuracy is worked out for the generated cloud, without your edits."
        return [PICTURE, Text(remark)]
    return [PICTURE]


def cloud_code(now: Moment[Settings]) -> str:
    """Python that makes the `cloud` in view."""
    data = now.settings.data
    if isinstance(data, Generated):
        return data.at(now.position["gap"]).code()
    code, extra = dataset.of_table(data)[0].code, now.position["extra_gap"]
    return join(code, f"cloud = tabular.moved_apart(cloud, {extra})") if extra else code


def snippet(now: Moment[Settings]) -> str:
    return join(
        cloud_code(now),
        """
        from mlviz.figures.point_clouds import cloud_scene
        from mlviz.maths import logistic, metrics, separability

        model = logistic.fit(*cloud.training)
        X, y = cloud.test
        print(f"accuracy: {metrics.confusion(y, model.logits(X), 0).accuracy:.1%}")
        print("separable:", "Yes" if separability.separable(*cloud.training) else "No")
        cloud_scene(cloud, model)
        """,
    )


def bayes_here(now: Moment[Settings | own_line.Settings]) -> str:
    if isinstance(now.settings, own_line.Settings):
        bayes = percent(clouds.bayes_accuracy(now.settings.recipe))
    elif isinstance(now.settings.data, Generated):
        bayes = now.readouts()["bayes"]
    else:
        return "For a real table nobody knows the densities, so it cannot be worked out."
    return f"Here it comes to {bayes}."


LESSON = Lesson(
    __file__,
    scenes=[
        Scene(
            "clouds",
            "Two clouds",
            instruction,
            Settings,
            draw,
            snippet,
            on=pens.HANDLERS,
            sidebar=sidebar,
            main=main,
        ),
        own_line.SCENE,
    ],
    code=[clouds.generate, line_trial.mistakes, separability.solve],
    facts={"bayes_here": bayes_here},
    own_call="`mlviz.boundary(model, X, y)` on any fitted scikit-learn classifier",
)
