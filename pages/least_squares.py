import numpy as np
import streamlit as st
from mlviz.ui.cache import heavy
from sklearn.datasets import load_diabetes

from mlviz.figures.animation import Animation
from mlviz.figures.least_squares import pull_scene, solver_scene, squares_scene
from mlviz.maths import least_squares
from mlviz.maths.clouds import Cloud
from mlviz.ui import dataset, notes, player, settings, shell

DISTANCES = np.arange(49) / 4
CONDITIONS = 10 ** (np.arange(65) / 4)
DIABETES_NAMES = ("Body mass index", "Progression after a year")


@heavy
def squares(recipe: tuple[int, float, bool, int] | None) -> Animation:
    if recipe is not None:
        return squares_scene(*least_squares.noisy_line(*recipe))
    table = load_diabetes(scaled=False)
    return squares_scene(table.data[:, 2], table.target, DIABETES_NAMES)


@heavy
def pull(cloud: Cloud, share: float) -> Animation:
    return pull_scene(least_squares.pull_away(cloud, DISTANCES, share))


@heavy
def solvers(rows: int, seed: int) -> Animation:
    return solver_scene(least_squares.compare_solvers(CONDITIONS, rows, seed))


def show_regression() -> str:
    recipe = None
    making = f"""
        from sklearn.datasets import load_diabetes

        table = load_diabetes(scaled=False)
        x, y, names = table.data[:, 2], table.target, {DIABETES_NAMES}
        """
    with st.sidebar:
        sources = {"generated": "Generated", "diabetes": "Diabetes: 442 patients"}
        if settings.choice("points", "Points", sources, style="radio") == "generated":
            recipe = (
                settings.ladder("count", "How many", (1, 2, 5, 10, 20, 50, 100), 20),
                settings.number("scatter", "Scatter", 0.0, 3.0, 0.8, 0.1, format="%.1f"),
                settings.flag("outlier", "One wild point"),
                settings.seed("draw"),
            )
            making = f"(x, y), names = least_squares.noisy_line{recipe}, ('x', 'y')"
    player.show(squares(recipe))
    return notes.join(
        "from mlviz.figures.least_squares import squares_scene",
        making,
        f"""
        best = least_squares.fit_line(x, y)
        print(f"least_loss: {{least_squares.mean_square(best, x, y):.{3 if recipe else 1}f}}")
        squares_scene(x, y, names)
        """,
    )


def show_classification() -> str:
    with st.sidebar:
        share = settings.number("moved", "Part of ▲ moved", 0.05, 0.6, 0.3, 0.05, format="percent")
    data = dataset.current()
    distance = player.show(pull(data.cloud, share))["distance"]
    return notes.join(
        data.code,
        f"""
        import numpy as np
        from mlviz.figures.least_squares import pull_scene

        pull = least_squares.pull_away(cloud, np.arange(49) / 4, share={share})
        print(f"squares_accuracy: {{pull.accuracies(pull.squares)[{round(4 * distance)}]:.1%}}")
        print(f"logistic_accuracy: {{pull.accuracies(pull.logistic)[{round(4 * distance)}]:.1%}}")
        pull_scene(pull)
        """,
    )


def show_numerics() -> str:
    with st.sidebar:
        rows = settings.ladder("rows", "Rows", (3, 10, 50, 200), 50)
        seed = settings.seed("draw")
    frame = round(4 * player.show(solvers(rows, seed))["digits"])
    return f"""
        import numpy as np
        from mlviz.figures.least_squares import solver_scene

        comparison = least_squares.compare_solvers(10 ** (np.arange(65) / 4), {rows}, {seed})
        print(f"svd: {{comparison.errors('svd')[{frame}]:.1e}}")
        solver_scene(comparison)
        """


def at(**position: float) -> dict[str, str]:
    return player.shown()["main"].readouts(position)


def on_the_best_line() -> dict[str, float]:
    """Puts the student's line, which carries the squares, on the best line."""
    x, y = least_squares.noisy_line(outlier=True)
    slope = least_squares.fit_line(x, y).weights[0]
    return {"slope": round(slope, 3), "height": round(y.mean(), 3)}


def outlier_outcome() -> str:
    with_it, without = (
        least_squares.fit_line(*least_squares.noisy_line(outlier=wild)).weights[0]
        for wild in (True, False)
    )
    return (
        f"The best slope falls from {without:.2f} to {with_it:.2f}. The wild point's square is "
        "larger than all the others together, so the line turns to shrink it."
    )


shell.begin()
scene = shell.scenes(
    {
        "regression": ("Regression", "Tilt and lift the line until the squares are smallest."),
        "classification": ("Classification", "Drag the surest points away. Which line follows?"),
        "numerics": ("Numerics", "Press play: two columns merge, and digits are lost."),
    }
)
show = {"regression": show_regression, "classification": show_classification}
snippet = show.get(scene, show_numerics)()

notes.show(
    experiments=[
        notes.Experiment(
            "One wild point",
            "One of 20 points drops far below the rest. How far will the best line turn?",
            {"outlier": True, **on_the_best_line()},
            outlier_outcome,
        ),
        notes.Experiment(
            "Too right",
            "Points that are already classified correctly move further away. Can that do harm?",
            {"scene": "classification", "gap": 4},
            lambda: (
                "It harms least squares, whose line swings round: its accuracy falls from "
                f"{at(distance=0)['squares_accuracy']} to {at(distance=12)['squares_accuracy']}. "
                "It counts a score far above 1 as an error. Logistic regression's line stays, "
                f"and ends at {at(distance=12)['logistic_accuracy']}."
            ),
            play=True,
        ),
        notes.Experiment(
            "Half the digits",
            "A computer keeps 16 digits. Two columns are so alike that errors grow a million "
            "times (the condition number). How many digits of the answer are right?",
            {"scene": "numerics", "digits": 6},
            lambda: (
                f"About 10 digits are right with QR, whose error is {at(digits=6)['qr']}. Only "
                "about 4 are right with the explicit inverse, whose error is "
                f"{at(digits=6)['inverse']}. It forms AᵀA, and so loses twice as many."
            ),
        ),
    ],
    maths=r"""
        Least squares chooses the line $z = \beta_1 x + \beta_0$ whose squared residuals have the
        least mean, $L = \frac1n \sum_i (z_i - y_i)^2$. This loss is a bowl, so its minimum is where
        the gradient is zero. That gives the **normal equations**, one for each unknown:

        $$\overline{x^2}\,\beta_1 + \bar x\,\beta_0 = \overline{xy}, \qquad
        \bar x\,\beta_1 + \beta_0 = \bar y.$$

        The second says that the line passes through $(\bar x, \bar y)$. Put it into the first, and
        $\beta_1 = \operatorname{Cov}(X, Y) / \operatorname{Var}(X)$. Divide both by the same $n$:
        NumPy's `cov` divides by $n - 1$ and its `var` by $n$.

        **As a classifier**, fit $z$ to the labels 0 and 1 and predict class 1 where $z \ge 0.5$.
        A point with $z = 3$ is very right, yet costs $(3 - 1)^2$, so the boundary turns to please
        it. The log loss of such a point is nearly 0. Both models are refitted at each distance.

        **On a computer.** With one row of $A$ for each point, the normal equations read
        $A^\top A\,\beta = A^\top y$. The condition number $\kappa$, the ratio of $A$'s largest to
        its smallest singular value, says how much rounding errors can grow. QR and SVD err by about
        $\kappa \cdot 10^{-16}$, but $A^\top A$ has condition number $\kappa^2$. When columns are
        exactly collinear, $A$ is singular and many $\beta$ fit equally well.
    """,
    code=[
        least_squares.fit_line,
        least_squares.by_inverse,
        least_squares.by_qr,
        least_squares.by_svd,
    ],
    snippet=notes.join("from mlviz.maths import least_squares", snippet),
    question=notes.Question(
        "You add a point exactly at (x̄, ȳ). What happens to the best line?",
        {
            "It stays where it is": "The line already passes through that point, so its square is "
            "zero and no other line can do better.",
            "It gets flatter": "Cov and Var shrink by the same factor, so their ratio stays.",
            "It depends on the data": "The second normal equation puts (x̄, ȳ) on the line for any "
            "data.",
        },
        right=0,
    ),
)
