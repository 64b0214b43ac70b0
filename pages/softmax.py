import streamlit as st
from mlviz.ui.cache import heavy

from mlviz.data import samples
from mlviz.figures.animation import Animation
from mlviz.figures.softmax import point_scene, regions_scene, two_class_scene
from mlviz.maths import logistic, multiclass, softmax
from mlviz.maths.clouds import Cloud
from mlviz.ui import notes, player, settings, shell, state

RATES = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)
STEPS = (1, 10, 30, 100, 200, 500)
POINT = (0.9, 0.9)


@heavy
def scene(view: str, cloud: Cloud, rate: float, steps: int, point: tuple[float, ...]) -> Animation:
    descent = softmax.descend(*cloud.training, len(cloud.class_names), rate, steps)
    if view == "two":
        return two_class_scene(cloud, descent, logistic.descend(*cloud.training, 2 * rate, steps))
    if view == "point":
        return point_scene(cloud, descent.thetas[-1], point)
    return regions_scene(cloud, descent)


def choose_cloud(two_classes: bool) -> tuple[Cloud, str]:
    sources = {"generated": "Generated", "iris": "Iris petals"}
    if not two_classes and settings.choice("points", "Points", sources, style="radio") == "iris":
        return (
            samples.iris_petals(),
            "from mlviz.data import samples\n\ncloud = samples.iris_petals()",
        )
    classes = 2 if two_classes else settings.number("classes", "Classes", 3, 6, 4, 1)
    spread = settings.number("spread", "Spread", 0.2, 2.5, 1.0, 0.1, format="%.1f")
    recipe = (classes, spread, settings.seed())
    code = f"from mlviz.maths import multiclass\n\ncloud = multiclass.blobs{recipe}"
    return multiclass.blobs(*recipe), code


def move_point(gesture: player.Gesture) -> None:
    state.change(point=gesture.points[0].clip(-50, 50).round(2).tolist())


shell.begin()
view = shell.scenes(
    {
        "regions": ("Regions", "Press play: each class's score grows along its arrow."),
        "point": ("One point", "Drag the purple point, then the temperature."),
        "two": ("Two classes", "Press play, and compare the last two rows."),
    }
)
with st.sidebar:
    cloud, making = choose_cloud(two_classes=view == "two")
    rate = settings.ladder("rate", "Learning rate η", RATES, 0.1)
    steps = settings.ladder("steps", "Steps", STEPS, 200)
point = (settings.coordinates("point", 2, reach=50) if view == "point" else None) or POINT
animation = scene(view, cloud, rate, steps, point)
position = player.show(animation, on={"point": move_point})

step = int(position.get("step", 0))
ENDINGS = {
    "regions": f"""
        print(f"loss: {{descent.losses[{step}]:.3f}}")
        figures.regions_scene(cloud, descent)
        """,
    "point": f"""
        import numpy as np

        z = softmax.scores(descent.thetas[-1], np.array([{point}]))
        print(f"probability: {{softmax.probabilities(z, {position.get("temperature")}).max():.1%}}")
        figures.point_scene(cloud, descent.thetas[-1], {point})
        """,
    "two": f"""
        from mlviz.maths import logistic

        other = logistic.descend(*cloud.training, rate={2 * rate}, steps={steps})
        print(f"difference_1: {{descent.thetas[{step}, 1, 0] - descent.thetas[{step}, 0, 0]:z.4f}}")
        print(f"beta_1: {{other.thetas[{step}, 0]:z.4f}}")
        figures.two_class_scene(cloud, descent, other)
        """,
}


def at(name: str, **position: float) -> str:
    return animation.readouts(position)[name]


notes.show(
    experiments=[
        notes.Experiment(
            "Which irises get mixed up?",
            "The model must tell three species of iris apart by their petals alone. Which two "
            "will it confuse?",
            {"points": "iris", "rate": 1},
            lambda: (
                "It confuses versicolor and virginica, whose petals overlap. Of the test "
                f"flowers, it takes {at('cell_2_1', step=steps)} versicolor for virginica, and "
                f"{at('cell_1_2', step=steps)} virginica for versicolor. Setosa lies far from "
                "both."
            ),
            play=True,
        ),
        notes.Experiment(
            "Hot and cold",
            "Every score is divided by a number T, the temperature. As T goes from 0.1 to 100, "
            "when does the predicted class change?",
            {"scene": "point", "temperature": 0.1},
            lambda: (
                "The predicted class never changes, because dividing by T keeps the scores in "
                f"order. Only its probability falls, from {at('probability', temperature=0.1)} to "
                f"{at('probability', temperature=100)}."
            ),
            play=True,
        ),
        notes.Experiment(
            "An old friend",
            "With two classes, soft-max has six parameters and logistic regression three. "
            "Which fits better?",
            {"scene": "two", "step": 0},
            lambda: (
                "Neither: they draw the same line, and their probabilities differ only by "
                f"rounding ({at('gap', step=steps)}). Soft-max uses only the difference W₁ − W₀, "
                "which equals logistic regression's β."
            ),
            play=True,
        ),
    ],
    maths=r"""
        Give each of the $L$ classes a score of its own, $z = Wx + b$, and predict the class with
        the largest. Two classes tie on a hyperplane, so every region is a convex polygon. The
        arrows are the rows of $W$: each score grows fastest along its own.

        Soft-max turns the scores into probabilities:

        $$\Pr(k \mid x) = \frac{e^{z_k / T}}{\sum_j e^{z_j / T}}.$$

        The model is trained at the temperature $T = 1$. A lower $T$ sharpens the choice and a
        higher one evens it out. Adding a constant to every score changes nothing, so we take off
        the largest first, and $e^{1000}$ never arises.

        The loss is the cross-entropy, the mean of $-\log \Pr(y_i \mid x_i)$. With $e_i$ the one-hot
        label and $p_i$ the probabilities, its gradient again has each point pull by its error:

        $$\nabla_W L = \frac1n \sum_i (p_i - e_i)\, x_i^\top.$$

        **Two classes.** Dividing through by $e^{z_1}$ gives $\Pr(1 \mid x) = \sigma(z_1 - z_0)$:
        logistic regression with $\beta = W_1 - W_0$. Gradient descent moves the two rows in
        opposite directions, so their difference takes the steps of $\beta$ at twice the rate.
        Everything here is computed live.
    """,
    code=[softmax.probabilities, softmax.cross_entropy, softmax.descend],
    snippet=notes.join(
        making,
        f"""
        from mlviz.figures import softmax as figures
        from mlviz.maths import softmax

        descent = softmax.descend(*cloud.training, {len(cloud.class_names)}, {rate}, {steps})
        """,
        ENDINGS[view],
    ),
    question=notes.Question(
        "The scores are (2, 1, 0). You add 100 to each. What happens to the probabilities?",
        {
            "They stay the same": "Every exponential is multiplied by e¹⁰⁰, and so is their sum.",
            "They become nearly equal": "The scores look alike, but only their differences count.",
            "The first goes to 1": "That happens when the scores are multiplied, not shifted.",
        },
        right=0,
    ),
)
