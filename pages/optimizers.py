from mlviz.ui.cache import cached
from numpy.polynomial import Polynomial

from mlviz.figures.animation import Animation
from mlviz.figures.slopes import slope_scene
from mlviz.maths import optimizers
from mlviz.ui import notes, player, shell
from mlviz.ui.scenes.optimizers import batches, race

ROOTS = [-1.5, -0.3, 1.5, 1.5]  # of f′: a maximum, a minimum, and a double root for the inflection


@cached
def slopes() -> Animation:
    return slope_scene(Polynomial.fromroots(ROOTS).integ(), -2, 2.4)


def show_slopes() -> str:
    x = player.show(slopes())["x"]
    return f"""
        from numpy.polynomial import Polynomial
        from mlviz.figures.slopes import slope_scene

        f = Polynomial.fromroots({ROOTS}).integ()
        print(f"slope: {{f.deriv(1)({x}):z.2f}}\\nbend: {{f.deriv(2)({x}):z.2f}}")
        slope_scene(f, -2, 2.4)
        """


def at(step: int) -> dict[str, str]:
    return player.shown()["main"].readouts({"step": step})


shell.begin()
scene = shell.scenes(
    {
        "slopes": ("Slopes", "Drag along the curve, and stop wherever it is flat."),
        "race": ("The race", "Press play, or click the map to start from there."),
        "solid": ("In 3-D", "Press play, and drag the surface to turn it."),
        "batches": ("Batches", "Press play. Who gets there on the fewest examples?"),
    }
)
if scene in ("race", "solid"):
    snippet = race.show(solid=scene == "solid")
else:
    snippet = show_slopes() if scene == "slopes" else batches.show()

VALLEY = {"scene": "race", "surface": "valley", "methods": ["descent", "momentum"]}
notes.show(
    experiments=[
        notes.Experiment(
            "Just under the limit",
            "This valley's steepest curvature is λ = 20, so the learning rate must stay below "
            "2/λ = 0.1. Will descent settle at a rate of 0.099?",
            VALLEY | {"rate": 0.099, "methods": ["descent"]},
            lambda: (
                "Yes, but slowly. Descent bounces from wall to wall, a little lower each time. "
                f"In 100 steps its height f goes from {at(0)['descent']} to {at(100)['descent']}."
            ),
            play=True,
        ),
        notes.Experiment(
            "Just over the limit",
            "In the same valley, the learning rate is now 0.105, just over the limit of 0.1. "
            "What changes?",
            VALLEY | {"rate": 0.105},
            lambda: (
                "Each bounce of descent is now higher than the last, until it leaves the map. "
                "Momentum, in blue, can bear a higher rate, and gets down to f = "
                f"{at(100)['momentum']}."
            ),
            play=True,
        ),
        notes.Experiment(
            "Newton and the saddle",
            "Newton's method uses the curvature as well as the slope. Will it be the first to "
            "reach one of the four minima?",
            {"scene": "race", "surface": "minima", "start": [0.8, 3.6], "steps": 30}
            | {"methods": ["descent", "newton"], "rate": 0.01},
            lambda: (
                "No. Newton's method, in red, heads for any flat place, and stops on a saddle at "
                f"f = {at(30)['newton']}. Plain descent follows the slope down to a minimum, and "
                f"reaches {at(30)['descent']}."
            ),
            play=True,
        ),
    ],
    maths=r"""
        At a minimum inside its domain a smooth function is flat: its gradient $g = \nabla f$ is
        zero. That is necessary but not enough. The Hessian $H$ of second derivatives decides: if
        all its eigenvalues $\lambda$ are positive the point is a minimum, if all are negative a
        maximum, and if they differ in sign a saddle. A zero eigenvalue leaves the question open.

        **The limit on the learning rate.** Near a minimum, a step of gradient descent multiplies
        the error along each eigenvector by $1 - \eta\lambda$. So it settles only
        if $\eta < 2/\lambda_{\max}$, and then crawls along the smallest $\lambda$. Some cures:

        | Method | $\theta$ falls by | Idea |
        | --- | --- | --- |
        | Line search | $t g$, halving $t$ until $f$ falls by $0.3\, t g^\top g$ | Find a rate |
        | Momentum | $\eta v$, with $v \gets 0.9 v + g$ | Bounces cancel, and drift adds up |
        | AdaGrad | $\alpha g / \sqrt s$, with $s \gets s + g^2$ | A rate for each coordinate |
        | RMSProp | The same, with $s \gets 0.9 s + 0.1 g^2$ | Forget old gradients |
        | Adam | $\alpha m / \sqrt s$, with averages of $g$ and $g^2$ | Momentum and RMSProp |
        | Newton | $H^{-1} g$ | Solve the local quadratic |

        A step is not a unit of cost: line search evaluates $f$ many times, and Newton solves a
        system with as many unknowns as parameters. Likewise a batch step reads every example, while
        a mini-batch or stochastic step reads a few, and gets a noisy gradient much more cheaply.

        The log loss here has an L2 penalty of 0.01, and its map holds $\beta_0$ at the best value.
        All steps are computed live. An arrow shows the direction of $-\nabla f$, and its length
        levels off on steep ground.
    """,
    code=[*optimizers.BY_GRADIENT.values(), optimizers.line_search, optimizers.newton],
    snippet=snippet,
    question=notes.Question(
        "At some point ∇f = 0, and the Hessian's eigenvalues are 3 and −1. What is the point?",
        {
            "A minimum, since 3 outweighs −1": "One downhill direction spoils a minimum.",
            "A maximum": "That would need every eigenvalue to be negative.",
            "A saddle": "f curves up along one eigenvector and down along the other.",
        },
        right=2,
    ),
)
