"""A table with its target, features and axes. A link holds their places, never their names."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial

from mlviz.course import links
from mlviz.course.cache import in_turn
from mlviz.course.form import Form
from mlviz.course.inputs.table import EXAMPLES, NOT_INCLUDED, Loaded, example, fitting_bytes
from mlviz.course.items import Control, Text, menu
from mlviz.course.links import OWN, Change
from mlviz.course.settings import stored
from mlviz.course.text import join
from mlviz.errors import InputError
from mlviz.maths import column_kinds, tabular
from mlviz.maths.tabular import Sample, Task

SLOT = "table"
"""Where the uploads hold the visitor's own table."""
_NONE = "n"
_SLIGHT_BYTES = 25_000_000
_VALUES = (
    f"{', '.join(f'`{name}`' for name in EXAMPLES)} or `{OWN}`, and after it the places of the "
    "target, the positive class, the features and the axes"
)


@dataclass(frozen=True)
class TableChoice:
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
        """Only for a choice that has classes."""
        frame, task = self.loaded.table.frame, self.task
        return task.positive or tabular.likely_positive(frame, task.target or "")

    def sample(self) -> Sample:
        return tabular.sample(self.loaded.table.frame, self.task)

    @contextmanager
    def to_map(self) -> Iterator[Sample]:
        """The sample, for making a cloud. A wide table waits its turn for that."""
        size = fitting_bytes(self.loaded, self.task)
        with in_turn(size) if size > _SLIGHT_BYTES else nullcontext():
            yield self.sample()

    def with_target(self, target: str | None) -> "TableChoice":
        features = tuple(c.name for c in self.loaded.columns if not c.flaw and c.name != target)
        return replace(self, task=Task((), target)).with_features(features)

    def with_features(self, features: tuple[str, ...]) -> "TableChoice":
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
        return join(
            f"{self.loaded.imports}\nfrom mlviz.maths import tabular",
            f"table = {self.loaded.code}\nrows = tabular.sample(table, tabular.{self.task!r})",
        )

    @property
    def is_first_guess(self) -> bool:
        """Whether the target of an upload is still the one that mlviz took."""
        is_own = self.source == OWN
        return is_own and self.task.target == _default(OWN, self.loaded).task.target

    def with_positive(self, name: str) -> "TableChoice":
        return replace(self, task=replace(self.task, positive=name))

    def plane(self) -> str:
        """What a lesson in the plane shows, in words."""
        if self.axes:
            return f"the columns “{self.axes[0]}” and “{self.axes[1]}”"
        return f"two principal components of {len(self.task.features):,} features"


def _default(source: str, loaded: Loaded) -> TableChoice:
    target = loaded.table.target or column_kinds.likely_target(loaded.columns)
    return TableChoice(source, loaded, Task(()), None).with_target(target)


def parse(text: str, own: Loaded | None = None) -> TableChoice:
    """Undoes `TableChoice.text`, and raises ValueError for anything else."""
    source, *places = text.split("-")
    loaded = example(source) if source in EXAMPLES else own if source == OWN else None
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
            choice = choice.with_positive(choice.classes()[int(positive)])
        pair = tuple(names[int(place)] for place in axes)
    except IndexError as error:
        raise ValueError("no such column or class") from error
    if pair and not len(pair) == len(set(pair) & set(choice.numeric)) == 2:
        raise ValueError("not two numeric features")
    return replace(choice, axes=pair or None)


def read(form: Form, key: str) -> TableChoice | None:
    """The choice under a query key. A notice says so if it names an upload that is not there."""
    if form.query.get(key, "").startswith(OWN) and SLOT not in form.uploads:
        form.notice(Text(f"{NOT_INCLUDED} Load the file on the page **Your data**.", "info"))
    choice = ask(form, key)
    if choice:
        form.write({memory_key(choice.source): choice.text()})
    return choice


def ask(form: Form, key: str) -> TableChoice | None:
    """`read`, with no notice and nothing remembered."""
    reader = partial(parse, own=form.uploads.get(SLOT))
    return form.ask(stored("A table and its columns", _VALUES, reader, None), key)


def sources(form: Form) -> dict[str, str]:
    return EXAMPLES | ({OWN: "Your table"} if SLOT in form.uploads else {})


def remembered(form: Form, source: str) -> str:
    """The text of this visitor's latest choice for a table."""
    return form.query.get(memory_key(source), source)


def memory_key(source: str) -> str:
    return f"{links.MEMORY}table_{source}"


def positive_menu(key: str, choice: TableChoice) -> list[Control]:
    """No menu where there are no classes to choose from."""

    def store(name: str) -> Change:
        return Change({key: choice.with_positive(name).text()})

    labels = {name: name for name in choice.classes()}
    if len(labels) < 2:
        return []
    remark = "This is the class that we are looking for."
    return [menu("positive", "Positive class", labels, choice.positive(), store, remark)]


def axes_menus(key: str, choice: TableChoice) -> list[Control]:
    def store(axes: tuple[str, ...] | None) -> Change:
        return Change({key: replace(choice, axes=axes).text()})

    def across(name: str) -> Change:
        others = [n for n in (*(choice.axes or ())[::-1], *choice.numeric) if n != name]
        return store((name, others[0]) if name else None)

    if len(choice.numeric) < 2:
        return []
    x, y = choice.axes or ("", "")
    labels = {name: name for name in choice.numeric}
    remark = (
        "Choose the column to draw from left to right. The principal components blend all the "
        "features into the two directions in which the rows are most spread out."
    )
    menus = [menu("across", "Across", {"": "Principal components"} | labels, x, across, remark)]
    if x:
        del labels[x]
        menus.append(menu("up", "Up", labels, y, lambda name: store((x, name))))
    return menus
