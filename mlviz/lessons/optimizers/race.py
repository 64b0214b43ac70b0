"""The race of the optimizers, on a map and on the surface itself."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from mlviz.course import links
from mlviz.course.cache import cached
from mlviz.course.inputs.dataset import Dataset, current_data
from mlviz.course.lesson import Gesture, Moment, Scene
from mlviz.course.links import Change
from mlviz.course.settings import choice, choices, coordinates, depending, ladder
from mlviz.course.text import join
from mlviz.errors import InputError
from mlviz.figures.animation import Animation
from mlviz.figures.optimizers import METHODS, race_scene
from mlviz.maths import optimizers, surfaces
from mlviz.maths.clouds import Cloud

SURFACES = {
    "valley": "A narrow valley",
    "bowl": "A bowl",
    "saddle": "A saddle",
    "rosenbrock": "Rosenbrock's banana",
    "minima": "Several minima",
    "loss": "Log loss of your data",
}
RUNNERS = {name: label for name, (label, _, _) in METHODS.items()}
RATES = (0.0003, 0.001, 0.003, 0.01, 0.03, 0.05, 0.08, 0.099, 0.105, 0.2, 0.5, 1.0, 2.0, 10.0)
ADAPTIVE_RATES = (0.01, 0.03, 0.1, 0.2, 0.5, 1.0, 3.0)
STEPS = (1, 10, 30, 100, 200, 500)


def _rate(s: Any) -> float:
    stable = surfaces.LOG_LOSS_RATE if s.surface == "loss" else surfaces.named(s.surface).rate
    return ladder("Learning rate η", RATES, stable, help="Plain descent and momentum use this.")


@dataclass(frozen=True)
class Settings:
    surface: str = choice("Surface", SURFACES)
    methods: tuple[str, ...] = choices("Optimizers", RUNNERS)
    rate: float = depending(_rate)
    adaptive_rate: float = ladder(
        "Rate α", ADAPTIVE_RATES, 0.1, help="AdaGrad, RMSProp and Adam use this in place of η."
    )
    steps: int = ladder("Steps", STEPS, 100)
    data: Dataset | None = current_data(when=lambda s: s.surface == "loss")
    start: tuple[float, ...] = coordinates("Where the race starts", 2, 1e3)

    @property
    def source(self) -> str | Cloud:
        return self.data.cloud if self.data else self.surface

    @property
    def rates(self) -> dict[str, float]:
        return {
            name: self.adaptive_rate if name in optimizers.ADAPTIVE else self.rate
            for name in self.methods
        }


def _surface(source: str | Cloud) -> surfaces.Surface:
    return surfaces.named(source) if isinstance(source, str) else surfaces.log_loss(source)


def _start_on(surface: surfaces.Surface, chosen: tuple[float, ...]) -> tuple[float, ...]:
    """A start that was chosen on another surface may lie off this one's map."""
    low, high = np.reshape(surface.box, (2, 2)).T
    return chosen if chosen and np.all((low <= chosen) & (chosen <= high)) else surface.start


@cached
def _landmarks(source: str | Cloud) -> list[surfaces.Stationary]:
    # The log loss is convex, so a single search finds its one minimum.
    return surfaces.stationary_points(_surface(source), 5 if isinstance(source, str) else 1)


@cached
def _race(
    source: str | Cloud, start: tuple[float, ...], steps: int, rates: dict[str, float], solid: bool
) -> Animation:
    surface = _surface(source)
    start = _start_on(surface, start)
    runs = {name: optimizers.run(name, surface, start, steps, rate) for name, rate in rates.items()}
    return race_scene(surface, runs, _landmarks(source), solid)


def draw(s: Settings, solid: bool) -> Animation:
    if not s.methods:
        raise InputError("No optimizer is in the race. Choose at least one.")
    return _race(s.source, s.start, s.steps, s.rates, solid)


def move_start(now: Moment[Settings], gesture: Gesture) -> Change:
    return links.jump(start=gesture.points[0].round(2).tolist(), step=None).and_play()


def snippet(now: Moment[Settings], solid: bool) -> str:
    s, step = now.settings, int(now.position["step"])
    first, start = s.methods[0], _start_on(_surface(s.source), s.start)
    making = f"surface = surfaces.named({s.surface!r})"
    if s.data:
        making = f"{s.data.code}\nsurface = surfaces.log_loss(cloud)"
    return join(
        """
        from mlviz.figures.optimizers import race_scene
        from mlviz.maths import optimizers, surfaces
        """,
        making,
        f"""
        rates = {s.rates}
        runs = {{
            name: optimizers.run(name, surface, start={start}, steps={s.steps}, rate=rate)
            for name, rate in rates.items()
        }}
        print(f"{first}: {{runs['{first}'].losses[:{step + 1}][-1]:.3f}}")
        race_scene(surface, runs, surfaces.stationary_points(surface), solid={solid})
        """,
    )


def _scene(key: str, label: str, instruction: str, solid: bool) -> Scene[Settings]:
    picture, code = partial(draw, solid=solid), partial(snippet, solid=solid)
    return Scene(key, label, instruction, Settings, picture, code, on={"start": move_start})


SCENES = [
    _scene(
        "race",
        "The race",
        "Press play to start the race, or click the map to start it from there.",
        solid=False,
    ),
    _scene("solid", "In 3-D", "Press play, and drag the surface to turn it.", solid=True),
]
