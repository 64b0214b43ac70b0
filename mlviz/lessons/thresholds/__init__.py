"""Which mistakes would you rather make? One threshold on the scores of any model."""

from dataclasses import dataclass
from functools import partial

from mlviz.course.cache import cached, heavy
from mlviz.course.lesson import Lesson, Moment, Scene
from mlviz.course.settings import choice, composite, depending, ladder, number
from mlviz.course.text import join
from mlviz.drawing import numerals
from mlviz.figures.animation import Animation
from mlviz.figures.thresholds import threshold_scene
from mlviz.lessons.thresholds import dots, outside_scores, sources
from mlviz.maths import metrics, scored

SOURCES = {
    "cloud": ("The current data", sources.current),
    "rare": ("Rare events", sources.rare_events),
    "cancer": ("Breast cancer", sources.breast_cancer),
    "titanic": ("The Titanic", sources.titanic),
    "classifier": ("Another classifier", sources.any_classifier),
    "table": ("Your own model's scores", outside_scores.read),
}
LABELS = {key: label for key, (label, _) in SOURCES.items()}
MEASURES = (
    *("recall", "precision", "accuracy", "f1", "specificity", "balanced_accuracy"),
    *("false_positive_rate", "false_negative_rate"),
)
PRICES = (0, 1, 2, 5, 10, 20, 50, 100, 1000)
_PRICE = "What one {} costs you. The button “Least cost” finds the cheapest threshold."


@dataclass(frozen=True)
class Settings:
    origin: str = choice("Scores from", LABELS, style="radio", key="source")
    source: sources.Source = depending(lambda s: composite(SOURCES[s.origin][1]))
    recall: float = number("Required recall", 0.0, 1.0, 0.95, 0.01, "percent")
    price_fp: int = ladder(
        "Price of a false positive", PRICES, 1, help=_PRICE.format("false alarm")
    )
    price_fn: int = ladder("Price of a false negative", PRICES, 5, help=_PRICE.format("miss"))


def _judged(s: Settings) -> Animation:
    return threshold_scene(scored.sweep(s.source.score(), s.recall, s.price_fp, s.price_fn))


@heavy
def _of_a_model(s: Settings) -> Animation:
    return _judged(s)


@cached
def _of_a_table(s: Settings) -> Animation:
    return _judged(s)


def draw(s: Settings) -> Animation:
    return _of_a_table(s) if s.origin == "table" else _of_a_model(s)


def snippet(now: Moment[Settings]) -> str:
    s = now.settings
    return join(
        s.source.code,
        f"""
        from mlviz.figures.thresholds import threshold_scene
        from mlviz.maths import metrics

        counts = metrics.confusion(scores.y, scores.scores, threshold={now.position["threshold"]})
        print(f"tp: {{counts.tp}}\\nfp: {{counts.fp}}\\nfn: {{counts.fn}}\\ntn: {{counts.tn}}")
        threshold_scene(scored.sweep(scores, {s.recall}, {s.price_fp}, {s.price_fn}))
        """,
    )


def at_goal(index: int, now: Moment[Settings]) -> dict[str, str]:
    """The readouts at the threshold that one of the picture's three buttons chooses."""
    _, threshold = now.animation.axes[0].stops[index]
    return now.readouts(threshold=threshold)


def measures(now: Moment[object]) -> dict[str, str]:
    """From the four counts, since those are all that both scenes show."""
    shown = now.readouts()
    counts = metrics.Confusion(*(int(shown[name]) for name in ("tp", "fp", "fn", "tn")))
    return {name: numerals.percent(getattr(counts, name)) for name in MEASURES}


LESSON = Lesson(
    __file__,
    scenes=[
        Scene(
            "threshold",
            "Every measure",
            "Drag the purple threshold. Point at a cell of the table to light its points.",
            Settings,
            draw,
            snippet,
        ),
        dots.SCENE,
    ],
    code=[metrics.confusion, metrics.curve],
    facts={
        "with_recall": partial(at_goal, 1),
        "cheapest": partial(at_goal, 2),
        "measure": measures,
    },
    own_call="`mlviz.thresholds(y, scores)` or `mlviz.thresholds(model, X, y)`",
)
