"""See the geometry of machine learning. Each of these calls gives an `Animation`:

    mlviz.boundary(model, X, y)       where a fitted classifier predicts each class
    mlviz.descent(X, y, rate=0.3)     logistic regression learning from these points
    mlviz.thresholds(y, scores)       what every threshold makes of a model's scores
    mlviz.atlas(X, labels)            a UMAP map of the rows
    mlviz.lesson("thresholds")        any view of the course

It plays in a notebook, and `.save("figure.html")` writes it as one file.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mlviz.errors import InputError

if TYPE_CHECKING:
    from mlviz.calls.atlas import atlas
    from mlviz.calls.boundary import boundary
    from mlviz.calls.descent import descent
    from mlviz.calls.lesson import lesson
    from mlviz.calls.thresholds import thresholds
    from mlviz.figures.animation import Animation

__all__ = ["Animation", "InputError", "atlas", "boundary", "descent", "lesson", "thresholds"]


def __getattr__(name: str) -> Any:
    """Loads a call when it is first used, so that `import mlviz` costs nothing."""
    if name not in __all__:
        raise AttributeError(f"module 'mlviz' has no attribute {name!r}")
    module = "figures.animation" if name == "Animation" else f"calls.{name}"
    return getattr(import_module(f"mlviz.{module}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
