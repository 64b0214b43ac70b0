"""The current cloud's random forest, taken apart into wavelets."""

import streamlit as st

from mlviz.figures.animation import Animation
from mlviz.figures.forest_wavelets import assembly
from mlviz.maths.clouds import Cloud
from mlviz.maths.forest_wavelets import study
from mlviz.ui import dataset, notes, player, settings
from mlviz.ui.cache import heavy

NOISY_MOONS: dict[str, object] = {"shape": "moons", "noise": 0.05}


@heavy
def scene(cloud: Cloud, trees: int, depth: int, seed: int) -> Animation:
    return assembly(*(study(cloud, trees, depth, seed, shuffled) for shuffled in (False, True)))


def show() -> str:
    with st.sidebar:
        trees = settings.number("trees", "Trees", 1, 10, 5, 1)
        depth = settings.number("depth", "Depth", 1, 20, 15, 1)
        seed = settings.seed("forest", "Forest seed")
        st.caption("Compare α only at equal numbers of points and equal forest settings.")
    data = dataset.current(suggest=NOISY_MOONS, multiclass=True)
    player.show(scene(data.cloud, trees, depth, seed))
    return notes.join(
        data.code,
        f"""
        from mlviz.figures.forest_wavelets import assembly
        from mlviz.maths.forest_wavelets import study

        real = study(cloud, trees={trees}, depth={depth}, seed={seed})
        shuffled = study(cloud, trees={trees}, depth={depth}, seed={seed}, shuffled=True)
        print(f"alpha: {{real.decay.alpha:.2f}}")
        print(f"alpha-shuffled: {{shuffled.decay.alpha:.2f}}")
        assembly(real, shuffled)
        """,
    )


def noise_comes_last() -> str:
    animation = player.shown()["main"]
    (best, at_best), (every, at_end) = (
        (terms, animation.readouts({"terms": terms})) for _, terms in animation.axes[0].stops
    )
    return (
        f"No. The green test error is least with {best:,.0f} terms, where the accuracy is "
        f"{at_best['accuracy']}. The later terms cut thin strips round the wrong labels, and with "
        f"all {every:,.0f} it is {at_end['accuracy']}."
    )
