import numpy as np
import streamlit as st
from mlviz.ui.cache import cached, heavy

from mlviz.figures.animation import Animation
from mlviz.figures.clustering import choice_scene, kmeans_scene, shapes_scene
from mlviz.maths import clustering, kmeans
from mlviz.maths.clouds import Cloud
from mlviz.ui import dataset, many_classes, notes, player, settings, shell, state

STARTS = {"random": "Random points", "plus": "k-means++", "clicked": "Where I click"}
MOONS = {"shape": "moons", "spread": 0.5}
# Two centres in one blob, and one between two others.
BAD_START = (-3.0, -3.5, -1.0, -3.5, 4.0, -3.5, 1.0, 1.0, -4.0, 2.5)
REACH = 1e3


@cached
def steps(cloud: Cloud, centres: list[list[float]], reveal: bool, clickable: bool) -> Animation:
    run = kmeans.run(cloud.X, centres)
    return kmeans_scene(cloud, run, best_run(cloud, len(centres)), reveal, clickable)


@heavy
def best_run(cloud: Cloud, k: int) -> kmeans.Run:
    return kmeans.best_run(cloud.X, k)


@heavy
def choice(cloud: Cloud, reveal: bool) -> Animation:
    return choice_scene(cloud, clustering.choose_k(cloud.X), reveal)


@heavy
def shapes(cloud: Cloud, k: int, neighbours: int, reveal: bool) -> Animation:
    return shapes_scene(cloud, clustering.compare(cloud.X, k, neighbours), reveal)


def clicked_centres() -> list[list[float]]:
    values = settings.coordinates("centres", None, REACH) or ()
    pairs = np.reshape(values[: len(values) // 2 * 2], (-1, 2))
    return pairs[-clustering.MOST_CLUSTERS :].tolist()


def add_centre(gesture: player.Gesture) -> None:
    centre = gesture.points[0].clip(-REACH, REACH).round(2).tolist()
    state.jump(centres=[*clicked_centres(), centre][-clustering.MOST_CLUSTERS :], step=None)


def clusters(default: int, key: str = "k") -> int:
    return settings.number(key, "Clusters k", 1, clustering.MOST_CLUSTERS, default, 1)


def first_centres(cloud: Cloud, start: str) -> tuple[list[list[float]], str]:
    """The centres to start from, and Python that gives them."""
    if start == "clicked":
        centres = clicked_centres()
        st.caption("Click to add a centre." if centres else "Click to place your first centre.")
        st.button("Clear my centres", on_click=state.jump, kwargs={"centres": None, "step": None})
        centres = centres or kmeans.start(cloud.X, 1).tolist()
        return centres, str(centres)
    k = clusters(max(2, min(len(cloud.class_names), clustering.MOST_CLUSTERS)))
    seed = settings.seed("start_seed", "Seed of the start")
    code = f"kmeans.start(cloud.X, {k}, seed={seed}, plus_plus={start == 'plus'})"
    return kmeans.start(cloud.X, k, seed, start == "plus").tolist(), code


shell.begin()
view = shell.scenes(
    {
        "kmeans": ("k-means", "Press play: assign, update, and again."),
        "choose": ("How many?", "Drag k, and look for the elbow."),
        "shapes": ("Moons and rings", "Drag the radius, and watch the links join up."),
    }
)
controls = st.sidebar.container()
if view == "shapes":
    data = dataset.current(suggest=MOONS, multiclass=True, needs_labels=False)
else:
    data = many_classes.choose(("blobs", "current"), classes=5, spread=0.7, needs_labels=False)
cloud = data.cloud
with controls:
    unlabelled = len(cloud.class_names) < 2
    reveal = settings.flag("reveal", "Reveal the labels", disabled=unlabelled) and not unlabelled
    if view == "kmeans":
        start = settings.choice("start", "Start from", STARTS)
        centres, centres_code = first_centres(cloud, start)
    elif view == "shapes":
        k = clusters(2, "groups")
        neighbours = settings.number("neighbours", "Neighbours for spectral", 1, 20, 8, 1)

if view == "kmeans":
    animation = steps(cloud, centres, reveal, start == "clicked")
    player.show(animation, on={"centre": add_centre})
    ending = f"""
        best = kmeans.best_run(cloud.X, {len(centres)})
        print(f"best: {{best.inertia:.1f}}")
        run = kmeans.run(cloud.X, {centres_code})
        figures.kmeans_scene(cloud, run, best, reveal={reveal})
        """
elif view == "choose":
    animation = choice(cloud, reveal)
    shown = int(player.show(animation)["clusters"])
    ending = f"""
        choice = clustering.choose_k(cloud.X)
        print(f"inertia: {{choice.runs[{shown - 1}].inertia:.1f}}")
        figures.choice_scene(cloud, choice, reveal={reveal})
        """
else:
    animation = shapes(cloud, k, neighbours, reveal)
    frame = animation.axes[0].frame(player.show(animation)["radius"])
    ending = f"""
        found = clustering.compare(cloud.X, k={k}, neighbours={neighbours})
        print(f"found: {{found.dbscan[{frame}].max() + 1}}")
        figures.shapes_scene(cloud, found, reveal={reveal})
        """


def at(name: str, **position: float) -> str:
    return animation.readouts(position)[name]


notes.show(
    experiments=[
        notes.Experiment(
            "A bad start",
            "Two centres begin in the same blob. Will one of them find its way out?",
            {"points": "blobs", "start": "clicked", "centres": BAD_START},
            lambda: (
                "No. They split that blob, while another centre has to serve two blobs. The "
                "inertia, the sum of squared distances to the centres, sticks at "
                f"{at('inertia', step=1e3)}, where a better start gives {at('best')}."
            ),
            play=True,
        ),
        notes.Experiment(
            "More is always better?",
            "There are five blobs. Which number of centres, k, leaves the points nearest to "
            "their centres (the lowest inertia)?",
            {"scene": "choose", "points": "blobs", "clusters": 1},
            lambda: (
                f"The largest k does: the inertia is {at('inertia', clusters=5)} at k = 5 and "
                f"{at('inertia', clusters=10)} at k = 10, although that cuts the blobs in two. "
                "The silhouette measures how well clusters stand apart, and it peaks at k = 5."
            ),
            play=True,
        ),
        notes.Experiment(
            "A ring in a ring",
            "Both rings have the same centre. Which methods can tell them apart?",
            {"scene": "shapes", "shape": "circles", "spread": 0.5, "reveal": True},
            lambda: (
                "DBSCAN and spectral clustering can, because they follow links between near "
                f"points. Their agreement with the true labels (ARI) is {at('dbscan')} and "
                f"{at('spectral')}, where 1 is perfect. k-means ({at('kmeans')}) and the mixture "
                f"({at('mixture')}) cut across both rings."
            ),
        ),
    ],
    maths=r"""
        Without labels, k-means looks for centres $c_1, \dots, c_k$ with the least inertia:

        $$J = \sum_i \lVert x_i - c_{a(i)} \rVert^2,$$

        where $a(i)$ is the cluster of point $i$. With the centres fixed, the best $a(i)$ is the
        nearest centre: **assign**. With the clusters fixed, the best centre is their mean:
        **update**. Neither step can raise $J$, so the run ends, though perhaps in a local minimum.
        k-means++ spreads the start, choosing each centre with a chance in proportion to its
        squared distance from those before.

        More clusters mean less inertia, so look for the elbow, where one more stops helping much.
        The silhouette is the mean of $(b - a) / \max(a, b)$, with $a$ a point's mean distance to
        its own cluster and $b$ to the next nearest.

        Each cluster of k-means is a convex Voronoi cell, and a Gaussian mixture's are ellipses, so
        neither can follow a curve. **DBSCAN** joins points within $\varepsilon$ of each other,
        through those that have at least 5 points that near, and leaves the rest as noise.
        **Spectral clustering** links each point to its nearest neighbours, takes the $k$
        eigenvectors of that graph's Laplacian that vary least along the links, and runs k-means
        on those: a new feature space with better geometry.

        The adjusted Rand index compares a grouping with the true labels; DBSCAN's noise counts
        as one more group. Everything here is computed live, on training and test points alike.
    """,
    code=[kmeans.assign, kmeans.update, kmeans.run, clustering.spectral],
    snippet=notes.join(
        data.code,
        """
        from mlviz.figures import clustering as figures
        from mlviz.maths import clustering, kmeans
        """,
        ending,
    ),
    question=notes.Question(
        "k-means stops because no point changes its cluster. What do you know?",
        {
            "The inertia is the lowest possible": "Another start may end lower. Only small "
            "changes are ruled out.",
            "Each centre is the mean of its nearest points": "That is exactly what makes both "
            "steps stand still.",
            "The clusters are the classes": "k-means never sees the labels, and classes need "
            "not be round blobs.",
        },
        right=1,
    ),
)
