"""Reads declared settings from a query, and collects their controls. It draws nothing."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import fields
from typing import Any, TypeVar

from mlviz.course import links
from mlviz.course.items import Control, Folded, Item, with_folds_joined
from mlviz.course.kinds import Composite, Declaration, Depending, Fold, Setting, Stored
from mlviz.course.links import Change
from mlviz.errors import InputError

T = TypeVar("T")


class Form:
    """Nonsense in the query falls back to the default, and is taken out of `query`."""

    def __init__(self, query: Mapping[str, str], uploads: Mapping[str, Any]) -> None:
        self.query, self.uploads = dict(query), uploads
        self.asked: dict[str, Setting] = {}
        self.absent: dict[str, Setting] = {}
        """Settings that other values would bring in."""
        self.values: dict[str, Any] = {}
        self.notices: list[Item] = []
        """These stand above the picture, where a closed sidebar cannot hide them."""
        self.controls: dict[str, list[Item]] = {}
        """By the field of the outermost dataclass that they belong to."""
        self.suggested: dict[str, str] = {}
        """The lesson's own choice of data."""
        self._items: list[Item] = []

    def fill(self, settings: type[T]) -> T:
        """An instance of a dataclass of declarations.

        One field's InputError is raised only after the others have given their controls.
        """
        others = _Fields(self, settings)
        for name in others.declared:
            with suppress(InputError):
                getattr(others, name)
        self.controls = {name: others.items[name] for name in others.declared}
        self.add(*(item for items in self.controls.values() for item in items))
        return settings(**{name: getattr(others, name) for name in others.declared})

    def ask(self, declared: T, key: str = "", others: object = None) -> T:
        """The value of one declaration, whose control is added."""
        if not isinstance(declared, Declaration):
            return declared
        key = declared.key or key
        if declared.when and not declared.when(others):
            if isinstance(declared, Setting):
                self.absent[key] = declared
            return getattr(declared, "default", None)  # type: ignore[return-value]
        with self.within(declared.fold):
            if isinstance(declared, Composite):
                return declared.read(self)
            if isinstance(declared, Depending):
                return self.ask(declared.declare(others), key, others)
            assert isinstance(declared, Setting)
            value = self._read(declared, key)
            if not isinstance(declared, Stored):
                self.add(Control(key, declared, value, lambda new: Change({key: new})))
            return value

    def add(self, *items: Item) -> None:
        self._items[:] = with_folds_joined([*self._items, *items])

    def notice(self, item: Item) -> None:
        if item not in self.notices:
            self.notices.append(item)

    def write(self, values: Mapping[str, object]) -> None:
        """Amends the query, and so the link. None takes a key out."""
        for key, value in values.items():
            if value is None:
                self.query.pop(key, None)
            else:
                self.query[key] = links.as_text(value)

    def suggest_cloud(self, values: Mapping[str, object]) -> None:
        """A lesson's own choice of data, for as long as the student has made none."""
        self.suggested = {key: links.as_text(value) for key, value in values.items()}
        if not links.cloud_of(self.query):
            self.write(self.suggested | {links.SUGGESTED_CLOUD: links.signature(self.suggested)})

    @contextmanager
    def within(self, fold: Fold | None) -> Iterator[None]:
        """Puts the controls of a block into a fold."""
        items: list[Item] = []
        try:
            with self.collecting(items):
                yield
        finally:
            self.add(*([Folded(fold, items)] if fold and items else items))

    @contextmanager
    def collecting(self, items: list[Item]) -> Iterator[None]:
        """Diverts the controls of a block to `items`."""
        outer, self._items = self._items, items
        try:
            yield
        finally:
            self._items = outer

    def _read(self, setting: Setting, key: str) -> Any:
        if key not in self.asked or not isinstance(setting, Stored):
            self.asked[key] = setting
        try:
            value = setting.parse(self.query[key]) if key in self.query else setting.default
        except (ValueError, OverflowError):
            self.write({key: self.suggested.get(key)})
            value = setting.parse(self.query[key]) if key in self.query else setting.default
        self.values[key] = value
        return value


class _Fields:
    """Stands for a dataclass while it is being filled. A field is read when first asked for, so
    it may depend on one that stands below it."""

    def __init__(self, form: Form, settings: Any) -> None:
        self.declared = {field.name: field.default for field in fields(settings)}
        self.items: dict[str, list[Item]] = {name: [] for name in self.declared}
        self._form = form
        self._problems: dict[str, InputError] = {}

    def __getattr__(self, name: str) -> Any:
        if name in self._problems:
            raise self._problems[name]
        try:
            with self._form.collecting(self.items[name]):
                setattr(self, name, self._form.ask(self.declared[name], name, self))
        except InputError as error:
            self._problems[name] = error
            raise
        return getattr(self, name)
