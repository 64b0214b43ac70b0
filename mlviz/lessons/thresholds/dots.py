"""The scene for a first look: one dot for each patient or passenger."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from mlviz.course.cache import cached
from mlviz.course.form import Form
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import choice, composite, depending, flag
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.threshold_dots import dots_scene
from mlviz.lessons.thresholds import sources
from mlviz.maths import scored


def some_patients(harmless: int, cancers: int, form: Form) -> sources.Source:
    whole = sources.breast_cancer(form)
    code = join(whole.code, f"scores = scored.thinned(scores, {harmless}, {cancers})")
    return sources.Source(partial(_score_some_patients, harmless, cancers), code)


def _score_some_patients(harmless: int, cancers: int) -> scored.Scored:
    return scored.thinned(sources.score_breast_cancer(), harmless, cancers)


PEOPLE: dict[str, tuple[str, Callable[[Form], sources.Source]]] = {
    "patients": ("All the patients", sources.breast_cancer),
    "few": ("A few patients", partial(some_patients, 12, 12)),
    "rare": ("Patients with few cancers", partial(some_patients, 179, 5)),
    "passengers": ("The Titanic's passengers", sources.titanic),
}
LABELS = {key: label for key, (label, _) in PEOPLE.items()}


@dataclass(frozen=True)
class Settings:
    people: str = choice("Who the dots are", LABELS, style="radio")
    source: sources.Source = depending(lambda s: composite(PEOPLE[s.people][1]))
    textbook: bool = flag(
        "Textbook names", True, help="Adds the usual name, such as false negative, to each cell."
    )


@cached
def draw(s: Settings) -> Animation:
    return dots_scene(scored.sweep(s.source.score()), s.textbook)


def snippet(now: Moment[Settings]) -> str:
    return join(
        now.settings.source.code,
        f"""
        from mlviz.figures.threshold_dots import dots_scene
        from mlviz.maths import metrics, scored

        counts = metrics.confusion(scores.y, scores.scores, threshold={now.position["threshold"]})
        print(f"tp: {{counts.tp}}\\nfp: {{counts.fp}}\\nfn: {{counts.fn}}\\ntn: {{counts.tn}}")
        dots_scene(scored.sweep(scores), textbook_names={now.settings.textbook})
        """,
    )


SCENE = Scene(
    "dots",
    "One dot each",
    "Drag the purple threshold. Point at a cell of the table to light its dots.",
    Settings,
    draw,
    snippet,
)
