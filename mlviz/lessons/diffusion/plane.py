"""The four scenes in the plane, on the student's own cloud."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlviz.course import links
from mlviz.course.cache import cached, heavy
from mlviz.course.inputs.dataset import Dataset, current_data
from mlviz.course.items import Item, Link, Text
from mlviz.course.lesson import Gesture, Moment, Scene
from mlviz.course.links import Change
from mlviz.course.settings import coordinates, ladder
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.diffusion.arrows import arrows_scene
from mlviz.figures.diffusion.dissolving import TIMES, dissolving_scene
from mlviz.figures.diffusion.particles import Way, particles_scene
from mlviz.maths import diffusion, plane_denoiser
from mlviz.maths.clouds import Cloud

PARTICLES, MOST_POINTS, USUAL_STEPS = 2000, 500, 20
_REACH = 50.0
_HOW_TO_DRAW = Text("That opens an empty plane. Draw on it, and then come back to this lesson.")


def _data() -> Dataset:
    return current_data({"shape": "moons", "spread": 0.5}, needs_labels=False)


def _known() -> int:
    remark = "The arrows and the network know only this many of the cloud's training points."
    return ladder("Training points", (3, 5, 10, 20, 50, 100, 200, MOST_POINTS), 50, help=remark)


@dataclass(frozen=True)
class Dissolving:
    data: Dataset = _data()


@dataclass(frozen=True)
class Arrows:
    known: int = _known()
    place: tuple[float, ...] = coordinates("The noisy point", 2, _REACH, (-1.2, 1.4))
    data: Dataset = _data()


@dataclass(frozen=True)
class Sampling:
    steps: int = ladder("Steps", (1, 2, 3, 5, 10, 20, 40), USUAL_STEPS)
    data: Dataset = _data()


@dataclass(frozen=True)
class Learning:
    known: int = _known()
    training: int = ladder("Steps of training", (1, 30, 100, 300, 1000), 1000)
    data: Dataset = _data()


def _points(cloud: Cloud, most: int) -> np.ndarray:
    return plane_denoiser.examples(plane_denoiser.centred(cloud), most)


def _which(points: np.ndarray, cloud: Cloud) -> str:
    count = cloud.train.sum()
    if len(points) < count:
        return f"{len(points):,} of the cloud's {count:,} training points"
    return f"the cloud's {count:,} training points" if count > 1 else "one training point"


@heavy
def draw_dissolving(s: Dissolving) -> Animation:
    cloud = plane_denoiser.centred(s.data.cloud)
    noise = diffusion.pure_noise(cloud.X.shape, seed=1)
    noisy = (diffusion.add_noise(cloud.X, noise, time) for time in TIMES)
    alike = [diffusion.like_neighbours(places, cloud.y) for places in noisy]
    return dissolving_scene(cloud, noise, np.array(alike))


@cached
def draw_arrows(s: Arrows) -> Animation:
    return arrows_scene(_points(s.data.cloud, s.known), np.array(s.place))


@heavy
def draw_sampling(s: Sampling) -> Animation:
    points = _points(s.data.cloud, MOST_POINTS)
    exact, times = diffusion.exact_denoiser(points), diffusion.countdown(s.steps)
    start = diffusion.pure_noise((PARTICLES, 2), seed=1)
    steady = diffusion.walk_back(exact, start, times)
    shaken = diffusion.walk_back(exact, start, times, np.random.default_rng(2))
    ways = [
        Way("steady", "Deterministic: no fresh noise", exact, steady, trails=5),
        Way("shaken", "Random: fresh noise at each step", exact, shaken, trails=1),
    ]
    remark = f"{PARTICLES:,} particles follow the exact arrows of {_which(points, s.data.cloud)}."
    return particles_scene(points, ways, remark, "progress")


@heavy
def draw_learning(s: Learning) -> Animation:
    points = _points(s.data.cloud, s.known)
    start, times = diffusion.pure_noise((PARTICLES, 2), seed=1), diffusion.countdown(USUAL_STEPS)

    def way(name: str, title: str, denoiser: diffusion.Denoiser) -> Way:
        walk = diffusion.walk_back(denoiser, start, times, np.random.default_rng(2))
        return Way(name, title, denoiser, walk)

    ways = [
        way("exact", "The exact arrows", diffusion.exact_denoiser(points)),
        way("learned", "A network's arrows", plane_denoiser.learn(points, s.training)),
    ]
    remark = f"Both kinds of arrow come from {_which(points, s.data.cloud)}."
    return particles_scene(points, ways, remark, "way")


def _move_place(now: Moment[Arrows], gesture: Gesture) -> Change:
    return links.change(place=np.clip(gesture.points[0], -_REACH, _REACH).round(2).tolist())


def _sidebar(now: Moment[Any]) -> list[Item]:
    if now.settings.data.recipe is None:
        return [*now.controls()]
    empty = {"size": "0"} | {key: text for key, text in now.link.items() if key == "drawn"}
    return [
        *now.controls(),
        Link("Draw your own shape", "point_clouds", empty, "draw", needs_app=True),
        _HOW_TO_DRAW,
    ]


def _opening(data: Dataset) -> str:
    return join(
        data.code,
        """
        import numpy as np

        from mlviz.maths import diffusion, plane_denoiser

        cloud = plane_denoiser.centred(cloud)
        """,
    )


def _dissolving_snippet(now: Moment[Dissolving]) -> str:
    return join(
        _opening(now.settings.data),
        f"""
        kept, added = diffusion.mixture({now.position["time"]})
        noisy = kept * cloud.X + added * diffusion.pure_noise(cloud.X.shape, seed=1)
        print(f"kept: {{kept:.2f}}")
        print(f"added: {{added:.2f}}")
        print(f"alike: {{diffusion.like_neighbours(noisy, cloud.y):.0%}}")
        """,
    )


def _arrows_snippet(now: Moment[Arrows]) -> str:
    s = now.settings
    return join(
        _opening(s.data),
        f"""
        from scipy.special import softmax

        points, place = plane_denoiser.examples(cloud, {s.known}), np.array({s.place})
        kept, added = diffusion.mixture({now.position["level"]})
        votes = softmax(-((place - kept * points) ** 2).sum(axis=1) / (2 * added**2))
        arrow = kept * votes @ points - place
        print(f"largest: {{votes.max():.1%}}")
        """,
    )


def _walk_snippet(now: Moment[Any], most: int, denoiser: str, steps: int, readout: str) -> str:
    (percent,) = now.position.values()
    return join(
        _opening(now.settings.data),
        f"""
        points = plane_denoiser.examples(cloud, {most})
        denoiser = {denoiser}
        start, times = diffusion.pure_noise(({PARTICLES}, 2), seed=1), diffusion.countdown({steps})
        walk = diffusion.walk_back(denoiser, start, times, np.random.default_rng(2))
        landed = diffusion.copies(walk.places[{round(percent * steps / 100)}], points)
        print(f"{readout}: {{landed.mean():.1%}}")
        """,
    )


def _sampling_snippet(now: Moment[Sampling]) -> str:
    denoiser = "diffusion.exact_denoiser(points)"
    return _walk_snippet(now, MOST_POINTS, denoiser, now.settings.steps, "shaken_landed")


def _learning_snippet(now: Moment[Learning]) -> str:
    denoiser = f"plane_denoiser.learn(points, steps={now.settings.training})"
    return _walk_snippet(now, now.settings.known, denoiser, USUAL_STEPS, "learned_landed")


DISSOLVING = Scene(
    "noise",
    "Adding noise",
    "Drag the time, and watch your cloud dissolve.",
    Dissolving,
    draw_dissolving,
    _dissolving_snippet,
    sidebar=_sidebar,
)
ARROWS = Scene(
    "arrows",
    "The way back",
    "Drag the purple point, and then the time.",
    Arrows,
    draw_arrows,
    _arrows_snippet,
    on={"place": _move_place},
    sidebar=_sidebar,
)
SAMPLING = Scene(
    "sampling",
    "Sampling",
    "Press play. Then try it with fewer steps.",
    Sampling,
    draw_sampling,
    _sampling_snippet,
    sidebar=_sidebar,
)
LEARNING = Scene(
    "learning",
    "Copies or new",
    "Press play, and see where the particles land.",
    Learning,
    draw_learning,
    _learning_snippet,
    sidebar=_sidebar,
)
