"""A table with its target, features and axes. A link holds their places, never their names."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import streamlit as st

from mlviz.data import samples
from mlviz.data.tables import Format, Table
from mlviz.errors import InputError
from mlviz.maths import column_kinds, tabular
from mlviz.maths.tabular import Sample, Task
from mlviz.ui import connection, notes, state
from mlviz.ui.table_input import Loaded, Slot

EXAMPLES = {"iris": "Iris", "wine": "Wine", "cancer": "Breast cancer", "titanic": "Titanic"}
OWN = connection.OWN
NOT_INCLUDED = "This link was made with someone's own table, and the data is not included in it."
_NONE = "n"
_REMEMBERED = "mlviz_table_choices"


def _take_up(loaded: Loaded) -> None:
    """Places in the table from before mean nothing in a new one."""
    st.session_state.get(_REMEMBERED, {}).pop(OWN, None)
    was_in_use = state.read("data", str, "").startswith(OWN)
    state.change(table=OWN, **({"data": OWN} if was_in_use else {}))


UPLOAD = Slot("table", "Your own table", _take_up)


@dataclass(frozen=True)
class Choice:
    source: str
    loaded: Loaded
    task: Task
    axes: tuple[str, ...] | None
    """None for two principal components."""

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.loaded.columns]

    @property
    def numeric(self) -> list[str]:
        features = set(self.task.features)
        return [c.name for c in self.loaded.columns if c.is_numeric and c.name in features]

    def classes(self) -> tuple[str, ...]:
        """Empty if there is no target, or it cannot be one."""
        with suppress(InputError):
            if self.task.target is not None:
                return tabular.classes(self.loaded.table.frame, self.task.target)[1]
        return ()

    def positive(self) -> str:
        return self.task.positive or column_kinds.likely_positive(self.classes())

    def sample(self) -> Sample:
        return tabular.sample(self.loaded.table.frame, self.task)

    def with_target(self, target: str | None) -> "Choice":
        features = tuple(c.name for c in self.loaded.columns if not c.flaw and c.name != target)
        return replace(self, task=Task((), target)).with_features(features)

    def with_features(self, features: tuple[str, ...]) -> "Choice":
        wanted = set(features) - {self.task.target}
        task = replace(self.task, features=tuple(n for n in self.names if n in wanted))
        choice = replace(self, task=task)
        if self.axes and set(self.axes) <= wanted:
            return choice
        is_flat = len(choice.numeric) == len(wanted) == 2
        return replace(choice, axes=tuple(choice.numeric) if is_flat else None)

    def text(self) -> str:
        """source-target-positive-features-x-y, with the features as bits in hexadecimal."""
        if self == _default(self.source, self.loaded):
            return self.source
        names, task = self.names, self.task
        target = _NONE if task.target is None else names.index(task.target)
        positive = _NONE if task.positive is None else self.classes().index(task.positive)
        bits = sum(1 << names.index(name) for name in task.features)
        axes = [names.index(name) for name in self.axes or ()]
        return "-".join(map(str, [self.source, target, positive, f"{bits:x}", *axes]))

    def code(self) -> str:
        """Python that leaves the rows in use in the variable `rows`."""
        return notes.join(
            f"{self.loaded.imports}\nfrom mlviz.maths import tabular",
            f"table = {self.loaded.code}\nrows = tabular.sample(table, tabular.{self.task!r})",
        )

    def plane(self) -> str:
        """What a lesson in the plane shows, in words."""
        if self.axes:
            return f"the columns “{self.axes[0]}” and “{self.axes[1]}”"
        return f"two principal components of {len(self.task.features):,} features"


@cache
def example(name: str) -> Loaded:
    frame = samples.table(name)
    table = Table(frame, Format(), (), {}, ())
    code, imports = f'samples.table("{name}")', "from mlviz.data import samples"
    return Loaded(EXAMPLES[name], table, column_kinds.describe(frame), code, imports, name)


def sources() -> dict[str, str]:
    return EXAMPLES | ({OWN: "Your table"} if UPLOAD.loaded else {})


def _default(source: str, loaded: Loaded) -> Choice:
    return Choice(source, loaded, Task(()), None).with_target(
        column_kinds.likely_target(loaded.columns)
    )


def parse(text: str) -> Choice:
    """Undoes `Choice.text`, and raises ValueError for anything else."""
    source, *places = text.split("-")
    loaded = example(source) if source in EXAMPLES else UPLOAD.loaded if source == OWN else None
    if loaded is None:
        raise ValueError("no such table")
    choice = _default(source, loaded)
    if not places:
        return choice
    target, positive, bits, *axes = places
    names = choice.names
    try:
        choice = choice.with_target(None if target == _NONE else names[int(target)])
        mask = int(bits, 16)
        choice = choice.with_features(tuple(n for i, n in enumerate(names) if mask >> i & 1))
        if positive != _NONE:
            task = replace(choice.task, positive=choice.classes()[int(positive)])
            choice = replace(choice, task=task)
        pair = tuple(names[int(place)] for place in axes)
    except IndexError as error:
        raise ValueError("no such column or class") from error
    if pair and not len(pair) == len(set(pair) & set(choice.numeric)) == 2:
        raise ValueError("not two numeric features")
    return replace(choice, axes=pair or None)


def read(key: str) -> Choice | None:
    """The choice under a query key. Says so if it names an upload that this visitor lacks."""
    if state.read(key, str, "").startswith(OWN) and not UPLOAD.loaded:
        st.info(f"{NOT_INCLUDED} Load the file on the page **Your data**.")
    choice = state.read(key, parse, None)
    if choice:
        st.session_state.setdefault(_REMEMBERED, {})[choice.source] = choice.text()
    return choice


def remembered(source: str) -> str:
    """The text of this visitor's latest choice for a table."""
    return st.session_state.get(_REMEMBERED, {}).get(source, source)


def bind(widget: str, value: object, store: Callable[[Any], None]) -> dict[str, Any]:
    """Makes a widget show `value`, and hand the student's new one to `store`."""
    key = f"{state.current().lesson.slug}:{widget}"
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: store(st.session_state[key])}


def menu(
    widget: str, label: str, labels: Mapping[Any, str], value: object, store: Callable[[Any], None]
) -> None:
    def take(chosen: object) -> None:
        # On a busy server, a pick from the table before can arrive after the table has changed.
        if chosen in labels:
            store(chosen)

    st.selectbox(label, list(labels), format_func=labels.__getitem__, **bind(widget, value, take))


def positive_menu(key: str, choice: Choice) -> None:
    def store(name: str) -> None:
        state.change(**{key: replace(choice, task=replace(choice.task, positive=name)).text()})

    if len(classes := choice.classes()) > 1:
        menu("positive", "Positive class", {n: n for n in classes}, choice.positive(), store)


def axes_menus(key: str, choice: Choice) -> None:
    def store(axes: tuple[str, ...] | None) -> None:
        state.change(**{key: replace(choice, axes=axes).text()})

    def across(name: str) -> None:
        others = [n for n in (*(choice.axes or ())[::-1], *choice.numeric) if n != name]
        store((name, others[0]) if name else None)

    if len(choice.numeric) < 2:
        return
    x, y = choice.axes or ("", "")
    labels = {name: name for name in choice.numeric}
    menu("across", "Across", {"": "Principal components"} | labels, x, across)
    if x:
        del labels[x]
        menu("up", "Up", labels, y, lambda name: store((x, name)))
