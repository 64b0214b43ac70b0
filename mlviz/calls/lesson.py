"""`mlviz.lesson`: any view of the course, by the keys of its link."""

from collections.abc import Mapping
from difflib import get_close_matches

from mlviz import lessons
from mlviz.calls import _umap
from mlviz.course import links, tour
from mlviz.course.catalogue import LESSONS
from mlviz.course.inputs import umap
from mlviz.course.items import RunUmap
from mlviz.course.reference import list_settings
from mlviz.course.render import View, render
from mlviz.errors import InputError
from mlviz.figures.animation import Animation


def lesson(name: str, /, **settings: object) -> Animation:
    """A lesson's picture. `name` and `settings` are the path and the query keys of its link.

    So /thresholds?source=cancer is `lesson("thresholds", source="cancer")`. Where a link falls
    back to a default, this raises InputError, which lists the keys or the values to choose from.
    """
    slugs = [page.slug for page in LESSONS]
    if name not in slugs:
        raise InputError(f"There is no lesson {name!r}. {_choices(str(name), slugs)}")
    query = {key: links.as_text(value) for key, value in settings.items() if value is not None}
    view = render(lessons.load(name), query)
    for button in view.items(RunUmap):
        if button.key and view.form.values[button.key]:
            result = _umap.run(
                button.points(), button.n_neighbors, button.min_dist, button.seed, progress=True
            )
            view = render(view.lesson, query, {umap.SLOT: umap.Mapped(button.request, result)})
    _check(view, query)
    if view.now is None:
        raise InputError(view.problem)
    return view.now.animation.at(view.now.position)


def _check(view: View, query: Mapping[str, str]) -> None:
    asked = view.form.asked
    for key, text in query.items():
        if links.names_upload(key, text):
            raise InputError(
                f"{key}={text!r} stands for a file that was loaded in the app. Pass your data to "
                "mlviz.boundary, mlviz.descent, mlviz.thresholds or mlviz.atlas instead."
            )
        if key in asked:
            try:
                asked[key].parse(text)
            except (ValueError, OverflowError):
                values = asked[key].describe().replace("`", "")
                if axis := view.now and {a.key: a for a in view.now.animation.axes}.get(key):
                    values = f"{axis.value(0):g} to {axis.value(-1):g}"
                raise InputError(f"{key} cannot be {text!r}. Its values are: {values}.") from None
    # A view that cannot be drawn has no live axes, so their keys would seem unknown.
    for key in query if view.now else ():
        if key == tour.KEY and view.step is None:
            steps = list(view.lesson.steps)
            raise InputError(f"The tour has no step {query[key]!r}. {_choices('', steps)}")
        if key not in asked and key != tour.KEY:
            raise InputError(_why_unused(view, key))


def _why_unused(view: View, key: str) -> str:
    scenes = {entry.key: entry.scenes for entry in list_settings(view.lesson)}.get(key)
    keys = sorted(view.form.asked)
    if scenes is None:
        return f"This view has no setting {key!r}. {_choices(key, keys)}"
    if view.scene.key not in scenes:
        return f"{key} belongs to another scene of this lesson. Add scene={scenes[0]!r}."
    return f"{key} has no effect with these settings, so leave it out. {_choices('', keys)}"


def _choices(wanted: str, known: list[str]) -> str:
    guesses = [f"Did you mean {guess!r}? " for guess in get_close_matches(wanted, known, 1)]
    return f"{''.join(guesses)}The choices are: {', '.join(known)}."
