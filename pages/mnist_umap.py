import streamlit as st

from mlviz.drawing import numerals
from mlviz.maths import convnet, umap_layout
from mlviz.maths.maps import separability, trustworthiness
from mlviz.ui import notes, shell
from mlviz.ui.scenes.mnist_umap import choices, findings, live, maps, vector

SCENES = {
    "atlas": ("Atlas", "Press play. Then zoom in, click a dot or lasso a region."),
    "both": ("Side by side", "Lasso a muddled region on one map and find it on the other."),
    "methods": ("Three maps", "Press play. The same images give three different pictures."),
    "vector": ("Image to vector", "Drag across the image and watch it become 784 numbers."),
    "run": ("Live UMAP", "Choose your own settings, run UMAP and watch the map form."),
}


def fours_and_nines() -> str:
    pixels, features = findings.mistaken_for_each_other(4, 9)
    return (
        f"Yes, they end as two islands. By their pixels, {pixels} fours and nines have the other "
        f"digit as their nearest neighbour. By the network's features, only {features} do."
    )


def cluster_sizes() -> str:
    in_space, on_map = findings.relative_spread(1, 0)
    return (
        f"The zeros vary more. On the map the ones spread {on_map:.1f} times as far as the zeros, "
        f"but measured on all 784 pixels they spread only {in_space:.1f} times as far. Do not "
        "trust a cluster's size on a map."
    )


def hard_clothes() -> str:
    name, missed, errors = findings.most_troublesome("fashion")
    return (
        f"The red errors gather where two clusters still touch. “{name}” is the hardest class, "
        f"with {missed} of the {errors} errors."
    )


shell.begin()
scene = shell.scenes(SCENES)
with st.sidebar:
    name = choices.image_set()

if scene == "vector":
    snippet = vector.show(name)
elif scene == "run":
    snippet = live.show(name)
else:
    snippet = maps.show(scene, name)

accuracy = numerals.percent(1 - choices.collection(name).wrong.mean(), 2)
notes.show(
    experiments=[
        notes.Experiment(
            "Fours and nines",
            "Fours and nines differ by only a few pixels, so they lie together on the map. Can "
            "the network pull them apart?",
            {"classes": [4, 9]},
            fours_and_nines,
            play=True,
        ),
        notes.Experiment(
            "How a map misleads",
            "On the map of the pixels, the ones spread further than the zeros. Which digit "
            "really varies more?",
            {"classes": [0, 1]},
            cluster_sizes,
        ),
        notes.Experiment(
            "Harder images",
            "The same kind of network is trained on pictures of clothes. Where on the map will "
            "its errors lie?",
            {"data": "fashion", "colour": "error"},
            hard_clothes,
            play=True,
        ),
    ],
    maths=rf"""
        An image is a point $x \in [0, 1]^{{784}}$ and its label a one-hot vector
        $y \in \{{0, 1\}}^{{10}}$. A ConvNet is a change of coordinates $\varphi$ followed by a
        linear model:

        $$\Pr(k \mid x) = \operatorname{{softmax}}\big(W \varphi(x) + b\big)_k, \qquad
        \varphi(x) \in \mathbb{{R}}^{{64}}.$$

        Training bends $\varphi$ until that linear model works. This network learnt from 60,000
        training images, and scores {accuracy} on the 10,000 test images that you see here.

        **Judging a space.** Soft-max regression and a vote of the 10 nearest neighbours are fitted
        to the even-numbered test images and scored on the odd-numbered ones. Both use all 784 or
        64 dimensions and all ten classes, so no map and no hidden class can change them.

        **UMAP** joins each point to its `n_neighbors` nearest with weights $w_{{ij}}$. It then
        moves points $u_i$ in the plane so that
        $q_{{ij}} = 1 / (1 + a\,\lVert u_i - u_j \rVert^{{2b}})$ matches them, by descent on

        $$-\sum_{{i \ne j}} w_{{ij}} \log q_{{ij}} + (1 - w_{{ij}}) \log (1 - q_{{ij}}).$$

        The first term pulls neighbours together and the second pushes the rest apart; `min_dist`
        sets $a$ and $b$. It never sees a label: the colours are added afterwards.

        **Judging a map.** Let $r_{{ij}}$ be the rank of $j$ among the true neighbours of $i$, and
        $N_i$ the $k = 15$ neighbours of $i$ on the map. The trustworthiness is

        $$1 - \frac{{2}}{{nk\,(2n - 3k - 1)}} \sum_i \sum_{{j \in N_i}} \max(0,\; r_{{ij}} - k).$$

        **How a UMAP picture can mislead**

        - Sizes mean little: distances are rescaled round every point.
        - Gaps mean little: beyond its neighbours, all points count as equally far.
        - Islands can be invented: a small `n_neighbors` tears one class into pieces.
        - The axes mean nothing, and another seed gives another picture.

        Maps and scores are precomputed, except in Live UMAP. UMAP and t-SNE work on the 50 leading
        principal components. Each of their feature maps started from its pixel map, so clusters
        keep their places. Frames between two maps are interpolation, not layers of the network.
    """,
    code=[convnet.forward, umap_layout.connect, umap_layout.lay_out, separability, trustworthiness],
    snippet=snippet,
    question=notes.Question(
        "On a UMAP map, cluster A is twice as far from B as from C. What holds in the full space?",
        {
            "A is twice as far from B as from C": "UMAP keeps neighbours, not long distances. "
            "Another seed or setting can change that ratio.",
            "A linear model can separate A from B": "UMAP is not linear: two rings, one inside the "
            "other, also come out as two islands.",
            "Very little: measure it there": "The map says who is next to whom. That is why the "
            "accuracies here are measured in the full spaces.",
        },
        right=2,
    ),
)
