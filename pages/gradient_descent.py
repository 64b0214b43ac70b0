import numpy as np
import streamlit as st

from mlviz.drawing.numerals import number
from mlviz.figures.animation import Animation
from mlviz.figures.descent import descent_scene, surface_scene
from mlviz.maths import landscape, logistic
from mlviz.maths.clouds import Cloud
from mlviz.ui import cloud_controls, dataset, notes, player, settings, shell, state
from mlviz.ui.cache import heavy

RATES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 30.0, 100.0)
STEPS = (1, 10, 30, 100, 200, 300, 500, 1000)
PENALTIES = (0.0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 4.0)
METHODS = {"batch": "Batch: all points", "mini": "Mini-batch: 16", "stochastic": "Stochastic: 1"}
BATCH_SIZES = {"batch": None, "mini": 16, "stochastic": 1}
START = (-1.0, 1.5, -1.0, 1.3)  # a point on the line, then β


@heavy
def scene(view: str, cloud: Cloud, foot: tuple[float, float], run: dict) -> Animation:
    survey = landscape.survey(cloud, logistic.descend(*cloud.training, **run), run["l2"])
    return surface_scene(survey) if view == "surface" else descent_scene(survey, foot)


def move_start(gesture: player.Gesture) -> None:
    foot, tip = gesture.points
    state.jump(start=np.clip([*foot, *(tip - foot)], -100, 100).round(2).tolist(), step=None)


shell.begin()
view = shell.scenes(
    {
        "views": (
            "Four views",
            "Press play. Then drag the purple line and arrow to beat the descent.",
        ),
        "surface": ("3-D surface", "Press play, and drag the surface to turn it."),
    }
)
with st.sidebar:
    rate = settings.ladder("rate", "Learning rate η", RATES, 0.3)
    steps = settings.ladder("steps", "Steps", STEPS, 500)
    l2 = settings.ladder("l2", "L2 penalty λ", PENALTIES, 0.0)
    method = settings.choice("method", "Points in each step", METHODS)
data = dataset.current()

x1, x2, b1, b2 = settings.coordinates("start", 4, reach=100) or START
start = [b1, b2, round(-b1 * x1 - b2 * x2, 4)]
run = {"rate": rate, "steps": steps, "l2": l2, "batch_size": BATCH_SIZES[method], "start": start}
animation = scene(view, data.cloud, (x1, x2), run)
step = int(player.show(animation, on={"start": move_start})["step"])

early, late, end = (animation.readouts({"step": at}) for at in (steps // 10, steps // 2, steps))
figure = "surface_scene" if view == "surface" else "descent_scene"
notes.show(
    experiments=[
        notes.Experiment(
            "A rate that is too high",
            "The learning rate sets the length of a step. Will a rate 100 times larger reach the "
            "lowest loss 100 times sooner?",
            {"rate": 30, "steps": 30, **cloud_controls.OVERLAPPING},
            "No. The steps are so long that they jump across the valley, and the loss leaps up "
            f"and down. It ends at {end['loss']}, while the minimum is {end['least_loss']}.",
            play=True,
        ),
        notes.Experiment(
            "Separable clouds",
            "Once every point is on the right side, does the descent stop?",
            {"steps": 1000, "rate": 1, **cloud_controls.SEPARABLE},
            "No, the loss keeps falling, because a steeper sigmoid always fits a little better. "
            f"The steepness ‖β‖ grows from {early['norm']} at step {steps // 10} to {end['norm']} "
            "at the end.",
            play=True,
        ),
        notes.Experiment(
            "L2 cures it",
            "An L2 penalty adds to the loss when the sigmoid gets steep. With clouds that a line "
            "separates, does the steepness ‖β‖ still grow for ever?",
            {"steps": 1000, "rate": 1, "l2": 0.01, **cloud_controls.SEPARABLE},
            f"No, the steepness settles: it is {late['norm']} at step {steps // 2} and "
            f"{end['norm']} at the end. The loss now has a minimum, the dashed green line, and "
            "its curve comes to rest there.",
            play=True,
        ),
    ],
    maths=rf"""
        Logistic regression turns the score $z = \langle \beta, x \rangle + \beta_0$ into a
        probability with the sigmoid, $h(x) = \sigma(z) = 1 / (1 + e^{{-z}})$. The chance that it
        gives to a label is $h^y (1 - h)^{{1 - y}}$. Making the training labels as likely as
        possible means minimising the log loss, here with an L2 penalty:

        $$L(\theta) = -\frac1n \sum_i \Big( y_i \log h(x_i) + (1 - y_i) \log\big(1 - h(x_i)\big)
        \Big) + \frac\lambda2 \lVert \beta \rVert^2.$$

        Because $\sigma' = \sigma (1 - \sigma)$, the gradient is simple. Each point pulls in
        proportion to its error:

        $$\nabla_\beta L = \frac1n \sum_i \big(h(x_i) - y_i\big)\, x_i + \lambda \beta, \qquad
        \frac{{\partial L}}{{\partial \beta_0}} = \frac1n \sum_i \big(h(x_i) - y_i\big).$$

        Gradient descent repeats $\theta \leftarrow \theta - \eta\, \nabla L$, now with
        $\eta = {rate:g}$ and $\lambda = {l2:g}$, from $\beta = ({number(b1)}, {number(b2)})$. A
        mini-batch step takes the sums over a few points only, which is cheaper and noisier.

        **Reading the contours.** $\theta$ has three numbers and the page has two dimensions. The
        contours hold $\beta_0$ at its value in the optimum (or at the last step, if there is no
        optimum), and the path is the descent's shadow on that slice. So it need not cross them at
        right angles. Every step is computed live; the frames between two steps are interpolated.
    """,
    code=[logistic.gradient, logistic.descend],
    snippet=notes.join(
        data.code,
        f"""
        from mlviz.figures.descent import {figure}
        from mlviz.maths import landscape, logistic

        descent = logistic.descend(
            *cloud.training, rate={rate}, steps={steps}, l2={l2},
            batch_size={BATCH_SIZES[method]}, start={start},
        )
        print(f"loss: {{descent.losses[{step}]:.3f}}")
        {figure}(landscape.survey(cloud, descent, l2={l2}))
        """,
    ),
    question=notes.Question(
        "You double both β and β₀. What changes?",
        {
            "The line moves": "The line is where z = 0, and 2z = 0 in the same places.",
            "The probabilities, but not the line": "Every score doubles, so the sigmoid gets "
            "steeper and the model surer. So the loss can fall while accuracy stands still.",
            "Nothing": "The predictions stay, but σ(2z) is not σ(z), so the loss changes.",
        },
        right=1,
    ),
)
