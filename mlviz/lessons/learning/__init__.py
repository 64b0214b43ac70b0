"""What is learning? A table of flowers becomes dots, and three simple models learn from them."""

from dataclasses import dataclass, replace

import numpy as np

from mlviz.course.cache import cached
from mlviz.course.lesson import Lesson, Moment, Scene
from mlviz.course.settings import choice, flag
from mlviz.course.text import join
from mlviz.figures import learning
from mlviz.figures.animation import Animation
from mlviz.lessons.learning import iris
from mlviz.maths import first_models

COUNTS = np.arange(3, 76)
SLOPES = np.arange(-20, 66) / 100
SHARES = np.arange(51) / 50


@dataclass(frozen=True)
class Settings:
    part: str = choice(
        "Part of the flower",
        {"petal": "Petal", "sepal": "Sepal"},
        style="buttons",
        help="Which part we measure. The sepals are the outer leaves of the bloom.",
    )


@dataclass(frozen=True)
class GeometrySettings:
    shuffled: bool = flag(
        "Shuffle the labels", help="The dots stay in place, and the labels are dealt out at random."
    )


@cached
def draw_table(s: Settings) -> Animation:
    return learning.table_scene(iris.flowers(s.part), iris.LISTED)


def table_snippet(now: Moment[Settings]) -> str:
    return join(
        iris.code(now.settings.part),
        f"""
        listed = {list(iris.LISTED)}
        others = [row for row in range(150) if row not in listed]
        dots = X[listed[:{int(now.position["rows"])}] + others[:{now.position["more"]:.0f}]]
        print("dots:", len(dots))
        """,
    )


@cached
def draw_training(s: Settings) -> Animation:
    flowers = iris.flowers(s.part)
    return learning.training_scene(flowers, COUNTS, first_models.train_on_more(flowers, COUNTS))


def _train_and_test(seen: float) -> str:
    return f"""
        from mlviz.maths import first_models

        centres = first_models.train(X[train][:{seen:.0f}], y[train][:{seen:.0f}])
        right = first_models.predict(centres, X[~train]) == y[~train]
        print(f"right: {{right.sum()}} of {{len(right)}}")
        """


def training_snippet(now: Moment[Settings]) -> str:
    return join(iris.code(now.settings.part), _train_and_test(now.position["seen"]))


@cached
def draw_inference(s: Settings) -> Animation:
    flowers = iris.flowers(s.part)
    centres = first_models.train(*flowers.training)
    answers = first_models.predict(centres, learning.new_flowers(flowers))
    return learning.inference_scene(flowers, centres, answers)


def inference_snippet(now: Moment[Settings]) -> str:
    return join(
        iris.code(now.settings.part),
        f"""
        from mlviz.maths import first_models

        centres = first_models.train(X[train], y[train])
        new_flower = np.array([{now.position["length"]}, {now.position["width"]}])
        print("species:", species[first_models.predict(centres, new_flower)])
        """,
    )


@cached
def draw_regression(s: Settings) -> Animation:
    flowers = iris.flowers(s.part)
    length, width = flowers.training[0].T
    return learning.regression_scene(flowers, first_models.tilt(length, width, SLOPES))


def regression_snippet(now: Moment[Settings]) -> str:
    return join(
        iris.code(now.settings.part),
        f"""
        length, width = X[train].T
        predicted = width.mean() + {now.position["slope"]} * (length - length.mean())
        print(f"error: {{np.abs(predicted - width).mean():.2f}} cm")
        """,
    )


@cached
def draw_clustering(s: Settings) -> Animation:
    flowers = iris.flowers(s.part)
    return learning.clustering_scene(flowers, first_models.group(flowers))


def clustering_snippet(now: Moment[Settings]) -> str:
    return join(
        iris.code(now.settings.part),
        f"""
        from mlviz.maths import first_models, kmeans

        run = kmeans.best_run(X, 3)  # it is not given the labels y
        rounds = [f"{{first_models.matched(groups, y)}} of 150" for groups in run.labels]
        print("matched:", ["no groups yet", *rounds][{now.position["round"]:.0f}])
        """,
    )


@cached
def draw_geometry(s: GeometrySettings) -> Animation:
    flowers, sepals = iris.flowers("petal"), iris.flowers("sepal").X
    if s.shuffled:
        flowers = replace(flowers, y=np.random.default_rng(0).permutation(flowers.y))
    spaces = np.array([(1 - share) * flowers.X + share * sepals for share in SHARES])
    trials = first_models.train_in_each(spaces, flowers)
    return learning.geometry_scene(flowers, SHARES, spaces, trials)


def geometry_snippet(now: Moment[GeometrySettings]) -> str:
    shuffle = ["y = np.random.default_rng(0).permutation(y)"] if now.settings.shuffled else []
    return join(
        iris.code("petal"),
        *shuffle,
        f"""
        share = {now.position["sepals"]}
        X = (1 - share) * X + share * table[["sepal length (cm)", "sepal width (cm)"]].to_numpy()
        """,
        _train_and_test(COUNTS[-1]),
    )


LESSON = Lesson(
    __file__,
    scenes=[
        Scene(
            "table",
            "Rows to dots",
            "Press play, and each row of the table becomes a dot.",
            Settings,
            draw_table,
            table_snippet,
        ),
        Scene(
            "training",
            "Training",
            "Press play. Each centre moves to the average of the flowers seen so far.",
            Settings,
            draw_training,
            training_snippet,
        ),
        Scene(
            "inference",
            "Inference",
            "Drag the two purple knobs to move a new flower. It gets the nearest centre's species.",
            Settings,
            draw_inference,
            inference_snippet,
        ),
        Scene(
            "regression",
            "Regression",
            "Drag the purple knob until the line predicts the widths well.",
            Settings,
            draw_regression,
            regression_snippet,
        ),
        Scene(
            "clustering",
            "No labels",
            "Press play, and the computer looks for three groups without knowing any species.",
            Settings,
            draw_clustering,
            clustering_snippet,
        ),
        Scene(
            "geometry",
            "Geometry",
            "Press play to measure the sepals instead of the petals. Do the species stay apart?",
            GeometrySettings,
            draw_geometry,
            geometry_snippet,
        ),
    ],
    code=[first_models.train, first_models.predict, first_models.tilt],
)
