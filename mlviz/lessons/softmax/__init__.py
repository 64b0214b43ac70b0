"""What if there are more than two classes? A score for each, and soft-max to weigh them."""

from dataclasses import dataclass
from typing import Any

from mlviz.course import links
from mlviz.course.cache import heavy
from mlviz.course.lesson import Gesture, Lesson, Moment, Scene
from mlviz.course.links import Change
from mlviz.course.settings import choice, coordinates, ladder, number, random_seed
from mlviz.course.text import join
from mlviz.data import samples
from mlviz.figures.animation import Animation
from mlviz.figures.softmax import point_scene, regions_scene, two_class_scene
from mlviz.lessons.softmax import flower
from mlviz.maths import logistic, multiclass, softmax
from mlviz.maths.clouds import Cloud

SOURCES = {"generated": "Generated", "iris": "Iris petals"}
RATES = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)
STEPS = (1, 10, 30, 100, 200, 500)


def _is_generated(s: Any) -> bool:
    return s.points == "generated"


@dataclass(frozen=True)
class Settings:
    points: str = choice("Points", SOURCES, style="radio")
    classes: int = number("Classes", 3, 6, 4, 1, when=_is_generated)
    spread: float = number(
        "Spread",
        0.2,
        2.5,
        1.0,
        0.1,
        "%.1f",
        when=_is_generated,
        help="How widely the points of each class scatter.",
    )
    seed: int = random_seed(when=_is_generated)
    rate: float = ladder("Learning rate η", RATES, 0.1, help="How long each step of training is.")
    steps: int = ladder("Steps", STEPS, 200, help="How many steps gradient descent takes.")

    @property
    def recipe(self) -> tuple[int, float, int]:
        return self.classes, self.spread, self.seed

    def cloud(self) -> Cloud:
        return multiclass.blobs(*self.recipe) if _is_generated(self) else samples.iris_petals()


@dataclass(frozen=True)
class PointSettings(Settings):
    point: tuple[float, ...] = coordinates("The purple point", 2, 50, (0.9, 0.9))


@dataclass(frozen=True)
class TwoClassSettings(Settings):
    points: str = "generated"
    classes: int = 2


def train(s: Settings) -> tuple[Cloud, softmax.Descent]:
    cloud = s.cloud()
    return cloud, softmax.descend(*cloud.training, len(cloud.class_names), s.rate, s.steps)


@heavy
def regions(s: Settings) -> Animation:
    return regions_scene(*train(s))


@heavy
def one_point(s: PointSettings) -> Animation:
    cloud, descent = train(s)
    return point_scene(cloud, descent.thetas[-1], s.point)


@heavy
def two_classes(s: TwoClassSettings) -> Animation:
    cloud, descent = train(s)
    return two_class_scene(cloud, descent, logistic.descend(*cloud.training, 2 * s.rate, s.steps))


def move_point(now: Moment[PointSettings], gesture: Gesture) -> Change:
    return links.change(point=gesture.points[0].clip(-50, 50).round(2).tolist())


def training_code(s: Settings) -> str:
    making = "from mlviz.data import samples\n\ncloud = samples.iris_petals()"
    if _is_generated(s):
        making = f"from mlviz.maths import multiclass\n\ncloud = multiclass.blobs{s.recipe}"
    classes = len(s.cloud().class_names)
    return join(
        making,
        f"""
        from mlviz.figures import softmax as figures
        from mlviz.maths import softmax

        descent = softmax.descend(*cloud.training, {classes}, {s.rate}, {s.steps})
        """,
    )


def regions_snippet(now: Moment[Settings]) -> str:
    return join(
        training_code(now.settings),
        f"""
        print(f"loss: {{descent.losses[{int(now.position["step"])}]:.3f}}")
        figures.regions_scene(cloud, descent)
        """,
    )


def one_point_snippet(now: Moment[PointSettings]) -> str:
    s, temperature = now.settings, now.position["temperature"]
    return join(
        training_code(s),
        f"""
        import numpy as np

        z = softmax.scores(descent.thetas[-1], np.array([{s.point}]))
        print(f"probability: {{softmax.probabilities(z, {temperature}).max():.1%}}")
        figures.point_scene(cloud, descent.thetas[-1], {s.point})
        """,
    )


def two_classes_snippet(now: Moment[TwoClassSettings]) -> str:
    s, step = now.settings, int(now.position["step"])
    return join(
        training_code(s),
        f"""
        from mlviz.maths import logistic

        other = logistic.descend(*cloud.training, rate={2 * s.rate}, steps={s.steps})
        print(f"difference_1: {{descent.thetas[{step}, 1, 0] - descent.thetas[{step}, 0, 0]:z.4f}}")
        print(f"beta_1: {{other.thetas[{step}, 0]:z.4f}}")
        figures.two_class_scene(cloud, descent, other)
        """,
    )


LESSON = Lesson(
    __file__,
    scenes=[
        Scene(
            "regions",
            "Regions",
            "Press play to train the model. Each class's score grows along its arrow.",
            Settings,
            regions,
            regions_snippet,
        ),
        Scene(
            "point",
            "One point",
            "Drag the purple point to see its probabilities. Then change the temperature.",
            PointSettings,
            one_point,
            one_point_snippet,
            on={"point": move_point},
        ),
        Scene(
            "two",
            "Two classes",
            "Press play to train both models, and compare the table's last two rows.",
            TwoClassSettings,
            two_classes,
            two_classes_snippet,
        ),
        flower.SCENE,
    ],
    code=[softmax.probabilities, softmax.cross_entropy, softmax.descend],
    own_call="`mlviz.boundary(model, X, y)` on any fitted scikit-learn classifier",
)
