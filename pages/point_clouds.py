from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st
from mlviz.ui.cache import cached, heavy
from mlviz.ui.cloud_controls import GAP_STEP, WIDEST_GAP, Generated

from mlviz.figures.animation import Animation
from mlviz.figures.point_clouds import gap_scene
from mlviz.maths import clouds, gap_sweep, separability
from mlviz.ui import (
    cloud_controls,
    dataset,
    drawn_points,
    helper,
    notes,
    player,
    shell,
    state,
    table_choice,
)
from mlviz.ui.scenes.your_data import fitted_line

GAPS = np.arange(0, WIDEST_GAP + GAP_STEP / 2, GAP_STEP).round(1)


@heavy
def bayes_curve(recipe: clouds.Recipe) -> np.ndarray:
    return np.array([clouds.bayes_accuracy(replace(recipe, gap=gap)) for gap in GAPS])


@cached
def scene(data: Generated) -> Animation:
    sweep = helper.run(gap_sweep.sweep, GAPS, data.cloud(gap=GAPS[0]), data.cloud(gap=GAPS[-1]))
    bayes = bayes_curve(replace(data.recipe, size=0, seed=0))
    return gap_scene(sweep, bayes, clouds.Recipe().gap, drawn_points.ERASER_RADIUS)


def show_generated() -> str:
    """Gives Python that makes the `cloud` in view."""
    with st.sidebar:
        data = cloud_controls.controls(gap_is_live=True)
    animation, visitor = scene(data), state.current()

    def in_view() -> Generated:
        # A download runs outside the script, and the gap may have moved since the last run.
        axis, text = animation.axes[0], visitor.scopes["cloud"].get("gap")
        gap = axis.value(axis.frame(float(text) if text else None))
        return replace(data, recipe=replace(data.recipe, gap=gap))

    player.show(animation, on=drawn_points.handlers(lambda: in_view().recipe))
    with st.sidebar:
        dataset.download_button(lambda: in_view().cloud())
    if data.edits:
        st.caption("The Bayes accuracy is that of the generated cloud, without your edits.")
    return in_view().code()


def experiment(
    title: str, question: str, values: Mapping[str, Any], outcome: str
) -> notes.Experiment:
    return notes.Experiment(
        title, question, values, lambda: outcome.format_map(animation.readouts(values))
    )


shell.begin()
table = table_choice.read("data")
with st.sidebar:
    dataset.source_menu(table)
    if table:
        dataset.table_menus(table)
if table:
    shell.instruct("See how well a line does on this table. Then drag its classes further apart.")
    making = fitted_line.show(table)
else:
    shell.instruct(
        "Drag the clouds apart and watch the line's accuracy, or add points of your own."
    )
    making = show_generated()

animation = player.shown()["main"]
bayes = animation.readouts(player.position(animation)).get("bayes")
bayes_here = f"Here it comes to {bayes}." if bayes else "For a table the densities are unknown."

notes.show(
    experiments=[
        experiment(
            "Would more data help?",
            "The clouds overlap. With 2,000 points, how near to 100% will the line come?",
            cloud_controls.OVERLAPPING | {"size": 2000},
            "The line gets only {accuracy} of the test points right. No model can expect more "
            "than {bayes} on new points, because more data does not remove the overlap.",
        ),
        experiment(
            "A ring round a ring",
            "One class is a ring inside the other, and they do not touch. How many points will a "
            "straight line get right?",
            {"shape": "circles", "spread": 0.7},
            "The line gets {accuracy} right, about as many as tossing a coin. The best possible "
            "boundary would get {bayes}, but it is a circle, and a line cannot bend.",
        ),
        experiment(
            "A few wrong labels",
            "The clouds are far apart, but one label in 50 is flipped. Can a line still put "
            "every point on its own side?",
            cloud_controls.SEPARABLE | {"noise": 0.02},
            "{separable}. A few triangles now lie deep among the circles, and a few circles "
            "among the triangles. The line still gets {accuracy} right.",
        ),
    ],
    maths=rf"""
        Each example is a point $x$ in a feature space, with a label $y \in \{{0, 1\}}$. A linear
        model predicts class 1 on one side of a hyperplane:

        $$z = \langle \beta, x \rangle + \beta_0 \ge 0.$$

        At every gap, the line is fitted by logistic regression to the training set (the solid
        points) and judged on the test set (the hollow ones). All of it is computed live.

        **The best possible.** If the true densities $p_0$, $p_1$ and shares $\pi_0$, $\pi_1$ were
        known, the best rule would choose the class with the larger $\pi_k\, p_k(x)$. It errs
        wherever the other class turns up anyway, so the Bayes accuracy is

        $$1 - \int \min\big(\pi_0\, p_0(x),\; \pi_1\, p_1(x)\big)\, dx.$$

        For two equal Gaussian clouds $d$ deviations apart this is $\Phi(d/2)$; for other shapes it
        is integrated on a grid. Label noise $\varepsilon$ turns an accuracy $a$ into
        $\varepsilon + (1 - 2\varepsilon)\,a$. {bayes_here} The Bayes accuracy is an
        expectation: on a finite test set a lucky line can score a little more.

        **Separable or not.** With $s_i = 2y_i - 1$, the training points are separable exactly when
        some $\theta$ satisfies

        $$s_i \big(\langle \beta, x_i \rangle + \beta_0\big) \ge 1 \quad \text{{for every }} i.$$

        These are linear inequalities, so a linear program either finds such a $\theta$ or proves
        that there is none.
    """,
    code=[clouds.generate, separability.solve],
    snippet=notes.join(
        making,
        """
        from mlviz.figures.point_clouds import cloud_scene
        from mlviz.maths import logistic, metrics, separability

        model = logistic.fit(*cloud.training)
        X, y = cloud.test
        print(f"accuracy: {metrics.confusion(y, model.logits(X), 0).accuracy:.1%}")
        print("separable:", "Yes" if separability.separable(*cloud.training) else "No")
        cloud_scene(cloud, model)
        """,
    ),
    question=notes.Question(
        "A line scores 75% on test points, and the Bayes accuracy is 76%. What would help most?",
        {
            "A more powerful model": "No model can expect to beat the Bayes accuracy, so there is "
            "one point to gain at most.",
            "More training points": "They bring the line nearer to the best one, which is only one "
            "point better.",
            "A new feature that moves the clouds apart": "The limit comes from the overlap in this "
            "feature space. Only a better space raises it.",
        },
        right=2,
    ),
)
