"""A table of labels and scores from any outside model, as a source of scores to judge."""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from functools import partial

import numpy as np

from mlviz.course import links
from mlviz.course.form import Form
from mlviz.course.inputs.table import LIMITS, NOT_INCLUDED, Loaded, example
from mlviz.course.items import Button, Control, Row, TableUpload, Text, menu
from mlviz.course.links import OWN, Change
from mlviz.course.settings import stored
from mlviz.course.text import join, plain
from mlviz.errors import InputError
from mlviz.lessons.thresholds.sources import Source
from mlviz.maths import column_kinds, table_models, tabular
from mlviz.maths.scored import Scored

_KEY = "scores"
"""Both the query key and the slot among the uploads."""
_EXAMPLE, _EXAMPLE_SCORE = "cancer", "mean radius"
_SCORE_NAME = re.compile(r"(?i)score|prob|logit|pred|decision|risk|^p\b")
_FILLERS = {"of", "is", "y", "model"}
_VALUES = (
    f"`{_EXAMPLE}` or `{OWN}`, and after it the places of the label, the score and the positive "
    "class"
)


@dataclass(frozen=True)
class _Columns:
    label: str
    score: str
    positive: str


def _labels(loaded: Loaded) -> list[str]:
    """The columns that can hold labels, and leave another for the scores."""
    few = [c.name for c in loaded.columns if 0 < c.distinct <= column_kinds.MOST_CLASSES]
    return [name for name in few if _scores(loaded, name)]


def _scores(loaded: Loaded, label: str) -> list[str]:
    return [c.name for c in loaded.columns if c.is_numeric and c.distinct and c.name != label]


def _classes(loaded: Loaded, label: str) -> tuple[str, ...]:
    return tabular.classes(loaded.table.frame, label)[1]


def _likely(loaded: Loaded, label: str | None = None, positive: str | None = None) -> _Columns:
    columns, labels = {c.name: c for c in loaded.columns}, _labels(loaded)
    if not labels:
        raise InputError(
            f"{loaded.title}: The table needs a column of scores, which are numbers, and a column "
            f"of labels with at most {column_kinds.MOST_CLASSES} classes."
        )
    label = label or min(
        labels,
        key=lambda name: (
            name.lower() not in column_kinds.TARGET_NAMES,
            bool(_SCORE_NAME.search(name)),
            columns[name].distinct != 2,
            columns[name].distinct,
        ),
    )
    likely = positive or tabular.likely_positive(loaded.table.frame, label)
    score = max(
        reversed(_scores(loaded, label)),
        key=lambda name: (
            _is_score_of(name, likely) or (loaded.digest, name) == (_EXAMPLE, _EXAMPLE_SCORE),
            not columns[name].flaw and columns[name].distinct > 2,
            bool(_SCORE_NAME.search(name)),
        ),
    )
    return _Columns(label, score, positive or _scored_class(loaded, label, score) or likely)


def _is_score_of(score: str, name: str) -> bool:
    """As with `P(spam)` or `spam_probability`."""
    words = column_kinds.words_in(score)
    rest = [word for word in words if not _SCORE_NAME.search(word) and word not in _FILLERS]
    is_named = rest == column_kinds.words_in(name) and 0 < len(rest) < len(words)
    return score == f"P({name})" or (is_named and not name.isdigit())


def _scored_class(loaded: Loaded, label: str, score: str) -> str | None:
    """The class that the scores are named for. Between two plain names, the higher scores tell."""
    classes = _classes(loaded, label)
    if named := [name for name in classes if _is_score_of(score, name)]:
        return named[0]
    if len(classes) == 2 == len(column_kinds.named_positives(classes, label)):
        ranks = loaded.table.frame[score].rank().groupby(loaded.table.frame[label]).mean()
        return classes[int(ranks.fillna(0).argmax())]
    return None


def _take_up(loaded: Loaded) -> Change:
    _likely(loaded)  # which refuses a table that has no such columns
    return links.jump(threshold=None, **{_KEY: OWN})


def read(form: Form) -> Source:
    loaded, origin = _table(form)
    columns = stored("Labels and scores", _VALUES, partial(_parse, loaded, origin), None)
    chosen = form.ask(columns, _KEY) or _likely(loaded)
    form.add(TableUpload(_KEY, "Labels and scores", _take_up), *_menus(loaded, origin, chosen))

    about = f"{loaded.title}: {loaded.summary()}"
    if origin != OWN:
        about = f"Until you load a table, a measurement of tumours is the score. {LIMITS}"
    if gaps := loaded.table.frame[[chosen.label, chosen.score]].isna().any(axis=1).sum():
        about += f" Rows left out for lack of a label or a score: {gaps:,}."
    if infinite := np.isinf(loaded.table.frame[chosen.score]).sum():
        about += f" Infinite scores, which are drawn just beyond the others: {infinite:,}."
    form.add(Text(plain(about)))
    if origin == OWN:
        form.notice(_taken(loaded, chosen))
    code = join(
        f"{loaded.imports}\nfrom mlviz.maths import scored, table_models",
        f"table = {loaded.code}\n"
        f"scores = table_models.given_scores(table, {', '.join(map(repr, astuple(chosen)))})",
    )
    return Source(partial(_score, loaded, chosen), code)


def _taken(loaded: Loaded, chosen: _Columns) -> Row:
    """Says beside the picture what it shows, since the file seldom settles that."""
    said = (
        f"The true label is “{chosen.label}”. A higher “{chosen.score}” counts for the positive "
        f"class, “{chosen.positive}”."
    )
    others = [name for name in _classes(loaded, chosen.label) if name != chosen.positive]
    buttons = [
        Button(
            plain(f"Make “{name[:30]}” positive"), _change(loaded, OWN, chosen, "positive", name)
        )
        for name in others
        if len(others) == 1
    ]
    return Row([Text(plain(said)), *buttons])


def _table(form: Form) -> tuple[Loaded, str]:
    """The visitor's table, or else the example, with the name that a link gives it."""
    own, is_named = form.uploads.get(_KEY), form.query.get(_KEY, "").startswith(OWN)
    if own is None:
        if is_named:
            form.notice(Text(f"{NOT_INCLUDED} Load the file in the sidebar.", "info"))
        return example(_EXAMPLE), _EXAMPLE
    if not is_named:
        form.write({_KEY: OWN})  # The link must say that data is missing from it.
    for doubt in own.doubts():
        form.notice(doubt)
    return own, OWN


def _score(loaded: Loaded, chosen: _Columns) -> Scored:
    return table_models.given_scores(loaded.table.frame, *astuple(chosen))


def _change(loaded: Loaded, origin: str, chosen: _Columns, field: str, name: str) -> Change:
    new = replace(chosen, **{field: name})
    if field == "label":
        new = _likely(loaded, name)
    elif field == "positive" and _is_score_of(chosen.score, chosen.positive):
        new = _likely(loaded, chosen.label, name)
    return links.jump(threshold=None, **{_KEY: _text(loaded, origin, new)})


def _menus(loaded: Loaded, origin: str, chosen: _Columns) -> list[Control]:
    store = partial(_change, loaded, origin, chosen)

    def one_of(field: str, label: str, names: Sequence[str]) -> Control:
        labels = {name: name for name in names}
        return menu(f"scores_{field}", label, labels, vars(chosen)[field], partial(store, field))

    return [
        one_of("label", "True label", _labels(loaded)),
        one_of("positive", "Positive class", _classes(loaded, chosen.label)),
        one_of("score", "Score (higher means positive)", _scores(loaded, chosen.label)),
    ]


def _text(loaded: Loaded, origin: str, chosen: _Columns) -> str:
    """origin-label-score-positive, as places: a link holds none of the student's names."""
    names = list(loaded.table.frame)
    positive = _classes(loaded, chosen.label).index(chosen.positive)
    return f"{origin}-{names.index(chosen.label)}-{names.index(chosen.score)}-{positive}"


def _parse(loaded: Loaded, origin: str, text: str) -> _Columns | None:
    if text == origin:
        return None
    found, label, score, positive = text.split("-")
    names = list(loaded.table.frame)
    try:
        label, score = names[int(label)], names[int(score)]
        if found == origin and label in _labels(loaded) and score in _scores(loaded, label):
            return _Columns(label, score, _classes(loaded, label)[int(positive)])
    except IndexError as error:
        raise ValueError("no such column or class") from error
    raise ValueError("not labels and scores")
