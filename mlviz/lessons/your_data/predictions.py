"""Predictions for new rows. A table with no target shows its map instead."""

from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial

import pandas as pd

from mlviz.course.cache import cached, in_turn
from mlviz.course.inputs.table import Loaded, fitting_bytes, load_like
from mlviz.course.inputs.table_choice import TableChoice
from mlviz.course.items import PICTURE, Columns, Download, Item, Row, Sheet, TableUpload, Text, menu
from mlviz.course.kinds import Choice
from mlviz.course.lesson import Moment, Scene
from mlviz.course.links import Change, change
from mlviz.course.settings import composite, stored
from mlviz.course.text import join, plain
from mlviz.data import room, tables
from mlviz.errors import InputError
from mlviz.figures.animation import Animation
from mlviz.figures.tables import prediction_scene
from mlviz.lessons.your_data import controls, geometry
from mlviz.lessons.your_data.notebook import notebook, prediction_code
from mlviz.maths import table_models, tabular

SLOT = "new_rows"
_UPLOAD = TableUpload(SLOT, "New rows, with the same feature columns", lambda loaded: Change())
_MODELS = {key: name for key, name in table_models.MODELS.items() if key != "baseline"}
_MODEL = Choice("Model (the best by default)", None, _MODELS)
_PREVIEW_ROWS, _MOST_UNSEEN = 50, 3
_WIDTHS = (3, 2)
_COPIES = 2  # of the new rows, on their way through a model or into a file


def _has_target(s: controls.Settings) -> bool:
    return s.table.task.target is not None


@dataclass(frozen=True)
class Settings(controls.Settings):
    # Finding the best model is slow, so `main` adds the menu once the picture is drawn.
    chosen_model: str | None = stored(
        _MODEL.label, _MODEL.describe(), _MODEL.parse, None, key="model", when=_has_target
    )
    new: Loaded | None = composite(lambda form: form.uploads.get(SLOT))

    @property
    def model(self) -> str:
        choice = self.table
        return self.chosen_model or table_models.best(geometry.scores(choice.loaded, choice.task))


@dataclass(frozen=True)
class NewRows:
    """What the page says of them. The rows themselves may be too many for the cache."""

    summary: str
    notices: list[Text]
    code: str
    """Python that leaves them in the variable `new`."""


@dataclass(frozen=True)
class Predicted:
    animation: Animation
    preview: pd.DataFrame
    remarks: tuple[str, ...]
    new: NewRows | None = None
    problem: str | None = None
    """Why the new rows could not be used. The rest then shows the known rows alone."""


def draw(s: Settings) -> Animation:
    return _predicted(s.table, s.new, s.model).animation if _has_target(s) else geometry.draw(s)


def main(now: Moment[Settings]) -> list[Item]:
    s = now.settings
    if not _has_target(s):
        alone = Row([_notebook(s.table, None, "")])
        return [Columns([geometry.captioned(s.table), [alone]], widths=_WIDTHS)]
    predicted = _predicted(s.table, s.new, s.model)
    new = predicted.new
    notices = [*new.notices] if new else []
    if predicted.problem:
        notices.append(Text(plain(predicted.problem), "warning"))
    downloads = [_notebook(s.table, new.code if new else None, s.model)]
    results: list[Item] = []
    if new and s.new:
        make = partial(_as_csv, s.table, s.new, s.model)
        downloads.append(Download("Predictions", "predictions.csv", make))
        results = [Text(plain(new.summary)), Sheet(predicted.preview, 200)]
    models = menu("model", _MODEL.label, _MODELS, s.model, lambda key: change(model=key))
    return [
        *notices,
        controls.account(s.table, predicted.remarks),
        Columns([[PICTURE], [_UPLOAD, models, Row(downloads), *results]], widths=_WIDTHS),
    ]


def snippet(now: Moment[Settings]) -> str:
    s = now.settings
    if not _has_target(s):
        return join(s.table.code(), *geometry.steps(s.table))
    new = _predicted(s.table, s.new, s.model).new
    return join(s.table.code(), prediction_code(new.code if new else None, s.model))


SCENE = Scene(
    "predict",
    "Predict",
    "Load new rows to predict their classes.",
    Settings,
    draw,
    snippet,
    main=main,
)


@cached
def _predicted(choice: TableChoice, new: Loaded | None, model: str) -> Predicted:
    is_own = new or choice.loaded.content
    with in_turn(fitting_bytes(choice.loaded, choice.task)) if is_own else nullcontext():
        rows = choice.sample()
        try:
            return _predict(rows, _read_again(new, choice) if new else None, model)
        except room.NoRoomError:
            raise
        except InputError as error:
            return replace(_predict(rows, None, model), problem=str(error))


def _read_again(new: Loaded, choice: TableChoice) -> Loaded:
    new = load_like(new, choice.loaded)
    room.take(fitting_bytes(choice.loaded, choice.task) + _COPIES * new.size)
    return new


def _predict(rows: tabular.Sample, new: Loaded | None, model: str) -> Predicted:
    features = table_models.like(rows, new.table.frame) if new else rows.X[:0]
    shown = features[: tabular.MOST_ROWS]
    if new is None:
        table = pd.DataFrame({"predicted": []})
        title = "The rows that the model learns from"
    else:
        table = table_models.predict(rows, shown, model)
        which = "The" if len(shown) == len(features) else "The first"
        title = f"{which} {len(shown):,} new rows by predicted class, over the known ones (faint)"
    classes = pd.Index(rows.class_names).get_indexer(table["predicted"])
    animation = prediction_scene(rows, shown, classes, title, len(features))
    preview = table.iloc[:_PREVIEW_ROWS, -len(rows.class_names) - 1 :]
    about = _about(new, table_models.unseen(rows, features)) if new else None
    return Predicted(animation.packed(), preview, rows.remarks, about)


def _about(new: Loaded, unseen: dict[str, list[str]]) -> NewRows:
    notices = new.doubts()
    if unseen:
        first = [f"“{words[0][:40]}” in “{name}”" for name, words in unseen.items()][:_MOST_UNSEEN]
        text = (
            f"Some new rows hold words that the model has never seen, such as {', '.join(first)}. "
            "Such a word tells it little, so check the spelling."
        )
        notices.append(Text(plain(text), "info"))
    return NewRows(f"{new.title}: {new.summary()}", notices, f"{new.imports}\n\nnew = {new.code}")


def _notebook(choice: TableChoice, new: str | None, model: str) -> Download:
    return Download("Notebook", "analysis.ipynb", partial(notebook, choice, new, model))


def _as_csv(choice: TableChoice, new: Loaded, model: str) -> bytes:
    with in_turn():
        new = load_like(new, choice.loaded)
        typed = tables.as_typed(new.content, new.title, new.given, choice.loaded.table.frame)
        room.take(fitting_bytes(choice.loaded, choice.task) + _COPIES * new.size)
        table = table_models.predict(choice.sample(), new.table.frame, model, typed)
        found = new.table.format
        return tables.to_csv(table, "," if (found.separator, found.decimal) == (";", ",") else ".")
