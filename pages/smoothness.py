from mlviz.maths import forest_wavelets, probe
from mlviz.ui import notes, shell
from mlviz.ui.scenes.smoothness import forest, networks

SCENES = {
    "forest": (
        "A forest in pieces",
        "Press play: the first terms draw the boundary, and later ones the noise.",
    ),
    "probe": ("Layer by layer", "Drag through the layers. Do the classes become smoother?"),
    "svsl": ("SVSL", "Pull each class towards its centre in training. Does it help?"),
}
SHOW = {"forest": forest.show, "probe": networks.show_probe, "svsl": networks.show_svsl}

shell.begin()
scene = shell.scenes(SCENES)
snippet = SHOW[scene]()

notes.show(
    experiments=[
        notes.Experiment(
            "Noise comes last",
            "Three labels in twenty are wrong. We rebuild a forest one term at a time, the most "
            "important first. Is it best to use all the terms?",
            {"shape": "moons", "noise": 0.15, "terms": 1},
            forest.noise_comes_last,
            play=True,
        ),
        notes.Experiment(
            "Is depth enough?",
            "The smoothness α is high when the classes lie neatly apart. In a ConvNet that has "
            "not been trained, will α rise from layer to layer?",
            {"scene": "probe", "checkpoint": 0},
            networks.untrained_layers,
            play=True,
        ),
        notes.Experiment(
            "Asking for tight classes",
            "SVSL is an extra loss that pulls each class together at every layer. Will a network "
            "that is trained with it sort clothes better?",
            {"scene": "svsl", "images": "fashion"},
            lambda: networks.verdict("fashion"),
        ),
    ],
    maths=r"""
        A labelled data set is a function too: a point goes in and its one-hot label comes out.
        If a few big pieces describe it well, it is easy to learn.

        **The pieces.** A random forest of $J$ trees cuts the feature space into nested boxes. Let
        $E_\Omega$ be the mean label in the box $\Omega$, and $\Omega'$ its parent. Each box gives
        one geometric wavelet, the correction that it makes to its parent:

        $$\psi_\Omega(x) = \mathbf{1}_\Omega(x)\,(E_\Omega - E_{\Omega'}), \qquad
        \|\psi_\Omega\| = \|E_\Omega - E_{\Omega'}\|_2 \sqrt{n_\Omega / n}.$$

        A root's wavelet is its mean. Down a branch the corrections add up to the leaf's mean, so
        $\frac{1}{J}\sum_\Omega \psi_\Omega$ is exactly the forest's prediction. The $M$-term model
        keeps the $M$ largest. A box round one wrong label has $n_\Omega = 1$, so it comes late.

        **The number.** The RMS training error falls roughly like $M^{-\alpha}$. We fit the
        smoothness $\alpha$ on a log-log plot, over $M = 2, 12, \dots$ up to 992 or until every term
        is in. Even shuffled labels get some $\alpha$, because a forest can memorise them, and the
        fewer the points the more they get. So always read it beside theirs.

        **The name.** The $\tau$-sparsity is

        $$N_\tau = \frac{1}{J}\Big(\sum_\Omega \|\psi_\Omega\|^\tau\Big)^{1/\tau}.$$

        As $\tau$ falls, small wavelets count for more and $N_\tau$ shoots up, soonest for a rough
        function. If it stays bounded down to $\tau^*$ as the data grow, the function lies in a
        Besov space of smoothness $\alpha = 1/\tau^* - \frac12$. On a finite sample $\tau^*$ is hard
        to place, so we show the curve and take $\alpha$ from the error (Elisha and Dekel).

        **The Sparsity-Probe** (Ben-Shaul and Dekel) measures $\alpha$ with a layer's activations
        $g_j(x)$ as the features. It need not rise at every layer. The **mismatch** is the share of
        images whose nearest training class mean, in that layer, is not the class that the network
        predicts. Both are measured in the full space, not on the map.

        **SVSL**, the stochastic variability-simplification loss, asks for tight classes outright.
        Over $K$ layers and $C$ classes, with a batch's class means $m_{j,c}$ and counts $n_c$, it
        adds to the cross-entropy

        $$\frac{a}{KC} \sum_j \sum_c \frac{1}{n_c} \sum_{i \in c} \|g_j(x_i) - m_{j,c}\|^2.$$
    """,
    code={
        "forest": [forest_wavelets.decompose, forest_wavelets.smoothness, forest_wavelets.sparsity],
        "probe": [probe.layer_smoothness, probe.nearest_centre, probe.ncc_mismatch],
        "svsl": [probe.svsl_penalty],
    }[scene],  # type: ignore[arg-type]
    snippet=snippet,
    question=notes.Question(
        "The same images and labels get a higher α in a late layer than in pixels. What changed?",
        {
            "The labels became less noisy": "They are the very same labels. Only the coordinates "
            "of the points have changed.",
            "The space, so a few big boxes now hold one class each": "Smoothness belongs to the "
            "labels and the space together, and a network learns a better space.",
            "The forest became larger": "Its settings are the same at every layer, or the values "
            "could not be compared.",
        },
        right=1,
    ),
)
