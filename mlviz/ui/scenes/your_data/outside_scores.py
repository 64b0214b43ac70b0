"""A table of labels and scores from any outside model, as a source for the thresholds page."""

import re
from dataclasses import astuple, dataclass, replace
from functools import partial

import streamlit as st

from mlviz.course.text import plain
from mlviz.errors import InputError
from mlviz.maths import column_kinds, table_models, tabular
from mlviz.maths.scored import Scored
from mlviz.ui import notes, state, table_choice
from mlviz.ui.score_sources import Source
from mlviz.ui.table_choice import OWN
from mlviz.ui.table_input import LIMITS, Loaded, Slot

_KEY = "scores"
_EXAMPLE, _EXAMPLE_SCORE = "cancer", "mean radius"
_SCORE_NAME = re.compile(r"(?i)score|prob|logit|pred|decision|risk|^p\b")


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
    positive = positive or column_kinds.likely_positive(_classes(loaded, label))
    score = max(
        reversed(_scores(loaded, label)),
        key=lambda name: (
            name == f"P({positive})" or (loaded.digest, name) == (_EXAMPLE, _EXAMPLE_SCORE),
            not columns[name].flaw and columns[name].distinct > 2,
            bool(_SCORE_NAME.search(name)),
        ),
    )
    return _Columns(label, score, positive)


def _take_up(loaded: Loaded) -> None:
    _likely(loaded)  # which refuses a table that has no such columns
    state.jump(threshold=None, **{_KEY: OWN})


_UPLOAD = Slot(_KEY, "Labels and scores", _take_up)


def messages() -> None:
    """What belongs above the picture, where a closed sidebar cannot hide it."""
    if state.read(_KEY, str, "").startswith(OWN) and not _UPLOAD.loaded:
        st.info(f"{table_choice.NOT_INCLUDED} Load the file in the sidebar.")
    _UPLOAD.messages()


def source() -> Source:
    loaded, origin = _UPLOAD.loaded, OWN
    if loaded is None:
        loaded, origin = table_choice.example(_EXAMPLE), _EXAMPLE
    elif not state.read(_KEY, str, "").startswith(OWN):
        state.write({_KEY: OWN})  # The link must say that data is missing from it.
    chosen = state.read(_KEY, partial(_parse, loaded, origin), None) or _likely(loaded)
    _UPLOAD.controls()
    _menus(loaded, origin, chosen)

    about = f"{loaded.title}: {loaded.summary()}"
    if origin != OWN:
        about = f"Until you load a table, a measurement of tumours is the score. {LIMITS}"
    if gaps := loaded.table.frame[[chosen.label, chosen.score]].isna().any(axis=1).sum():
        about += f" Rows left out for lack of a label or a score: {gaps:,}."
    st.caption(plain(about))
    code = notes.join(
        f"{loaded.imports}\nfrom mlviz.maths import scored, table_models",
        f"table = {loaded.code}\n"
        f"scores = table_models.given_scores(table, {', '.join(map(repr, astuple(chosen)))})",
    )
    return Source(partial(_score, loaded, chosen), code)


def _score(loaded: Loaded, chosen: _Columns) -> Scored:
    return table_models.given_scores(loaded.table.frame, *astuple(chosen))


def _menus(loaded: Loaded, origin: str, chosen: _Columns) -> None:
    def menu(field: str, label: str, names: list[str]) -> None:
        def store(name: str) -> None:
            new = replace(chosen, **{field: name})
            if field == "label":
                new = _likely(loaded, name)
            elif chosen.score == f"P({chosen.positive})" and field == "positive":
                new = _likely(loaded, chosen.label, name)
            _UPLOAD.dismiss()
            state.jump(threshold=None, **{_KEY: _text(loaded, origin, new)})

        table_choice.menu(
            f"scores_{field}", label, {n: n for n in names}, vars(chosen)[field], store
        )

    menu("label", "True label", _labels(loaded))
    menu("positive", "Positive class", list(_classes(loaded, chosen.label)))
    menu("score", "Score (higher means positive)", _scores(loaded, chosen.label))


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
