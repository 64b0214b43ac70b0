"""The scene in which the student places the line."""

from dataclasses import dataclass, replace

from mlviz.course.cache import cached
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import choice, flag, random_seed
from mlviz.figures.animation import Animation
from mlviz.figures.own_line import own_line_scene
from mlviz.maths import clouds, line_trial, logistic

TEST_POINTS = 200
FEATURES, FRUITS = ("Size x₁", "Softness x₂"), ("plum (class 0)", "apricot (class 1)")
RECIPES = {
    "apart": clouds.Recipe(gap=3.2, spread=0.7),
    "overlap": clouds.Recipe(gap=1.6),
    "ring": clouds.Recipe("circles", gap=2.6, spread=0.5),
}


@dataclass(frozen=True)
class Settings:
    pattern: str = choice(
        "The two classes",
        {"apart": "Lie apart", "overlap": "Overlap", "ring": "Form two rings"},
        style="radio",
    )
    tested: bool = flag("Show test points", help="New points, which you did not see at first.")
    fitted: bool = flag("Show the fitted line", help="The line that the computer finds.")
    sample: int = random_seed("Sample number")

    @property
    def each(self) -> int:
        """The training points of one class. Ten are often too few to show an overlap."""
        return 10 if self.pattern == "apart" else 20

    @property
    def recipe(self) -> clouds.Recipe:
        return replace(RECIPES[self.pattern], size=2 * self.each + TEST_POINTS, seed=self.sample)

    def cloud(self) -> clouds.Cloud:
        cloud = line_trial.with_few_for_training(clouds.generate(self.recipe), self.each)
        return replace(cloud, feature_names=FEATURES, class_names=FRUITS)


@cached
def draw(s: Settings) -> Animation:
    cloud = s.cloud()
    return own_line_scene(cloud, logistic.fit(*cloud.training) if s.fitted else None, s.tested)


def snippet(now: Moment[Settings]) -> str:
    r = now.settings.recipe
    recipe = f"{r.shape!r}, gap={r.gap}, size={r.size}, spread={r.spread}, seed={r.seed}"
    return f"""
        import numpy as np

        from mlviz.figures.point_clouds import cloud_scene
        from mlviz.maths import clouds, line_trial, logistic

        cloud = clouds.generate(clouds.Recipe({recipe}))
        cloud = line_trial.with_few_for_training(cloud, {now.settings.each})
        angle, offset = np.radians({now.position["angle"]:g}), {now.position["offset"]:g}
        line = logistic.Model(np.array([np.cos(angle), np.sin(angle)]), -offset)

        X, y = cloud.training
        wrong = (line.logits(X) >= 0) != y
        print("mistakes:", wrong.sum())
        print(f"training_accuracy: {{1 - wrong.mean():.1%}}")
        cloud_scene(cloud, line)
        """


SCENE = Scene(
    "own",
    "Your own line",
    "Drag the two knobs to turn and slide the line. How few mistakes can you make?",
    Settings,
    draw,
    snippet,
)
