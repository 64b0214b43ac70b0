"""The sidebar: which table, its target and features, and where to take it next."""

from dataclasses import dataclass

from mlviz.course.form import Form
from mlviz.course.inputs import dataset, table, table_choice
from mlviz.course.inputs.table_choice import TableChoice
from mlviz.course.items import Button, Control, Folded, TableUpload, Text, menu
from mlviz.course.kinds import Choice, Choices
from mlviz.course.links import OWN, Change
from mlviz.course.settings import Fold, composite
from mlviz.course.text import plain
from mlviz.lessons.your_data import guesses

KEY = "table"
_MOST_NAMED = 6


def read(form: Form) -> TableChoice:
    in_use = table_choice.ask(form, dataset.KEY)
    choice = table_choice.read(form, KEY) or in_use or table_choice.parse("iris")
    for doubt in choice.loaded.doubts():
        form.notice(doubt)
    for guess in guesses.notices(choice, _store):
        form.notice(guess)
    form.add(
        _sources(form, choice),
        _uploader(in_use),
        _target(choice),
        *table_choice.positive_menu(KEY, choice),
        _features(choice),
        _use_button(choice, in_use),
        Text(table.LIMITS),
    )
    return choice


@dataclass(frozen=True)
class Settings:
    """What every scene has."""

    table: TableChoice = composite(read)


def left_out(choice: TableChoice) -> dict[str, str]:
    """Each column that is neither target nor feature, with the reason."""
    used = {choice.task.target, *choice.task.features}
    return {c.name: c.flaw or "your choice" for c in choice.loaded.columns if c.name not in used}


def account(choice: TableChoice, remarks: tuple[str, ...]) -> Text:
    """One line on what was read, and what of it the picture leaves out."""
    parts = [f"{choice.loaded.title}: {choice.loaded.summary()}"]
    if out := [f"{name} ({reason})" for name, reason in left_out(choice).items()]:
        more = f" and {len(out) - _MOST_NAMED:,} more" * (len(out) > _MOST_NAMED)
        parts.append(f"Left out: {', '.join(out[:_MOST_NAMED])}{more}.")
    return Text(plain(" ".join([*parts, *remarks])))


def _store(choice: TableChoice) -> Change:
    return Change({KEY: choice.text()})


def _sources(form: Form, choice: TableChoice) -> Control:
    def store(source: str) -> Change:
        return Change({KEY: table_choice.remembered(form, source)})

    pills = Choice("Table", choice.source, table_choice.sources(form), "pills")
    return Control("source", pills, choice.source, store, hides_label=True)


def _uploader(in_use: TableChoice | None) -> TableUpload:
    # Places in the table from before mean nothing in a new one.
    values = {KEY: OWN, table_choice.memory_key(OWN): None}
    if in_use and in_use.source == OWN:
        values[dataset.KEY] = OWN
    return TableUpload(table_choice.SLOT, "Your own table", lambda loaded: Change(values))


def _target(choice: TableChoice) -> Control:
    def store(name: str) -> Change:
        return _store(choice.with_target(name or None))

    labels = {"": "No target"} | {name: name for name in choice.names}
    return menu("target", "Target", labels, choice.task.target or "", store)


def _features(choice: TableChoice) -> Folded:
    def store(out: tuple[str, ...]) -> Change:
        return _store(choice.with_features(tuple(others.keys() - set(out))))

    others = {name: name for name in choice.names if name != choice.task.target}
    used = set(choice.task.features)
    unused = tuple(name for name in others if name not in used)
    leave_out = Control("left_out", Choices("Leave out", unused, others, "menu"), unused, store)
    fold = Fold(f"Features: {len(used):,} of {len(others):,}", key="features_fold")
    return Folded(fold, [leave_out, *table_choice.axes_menus(KEY, choice)])


def _use_button(choice: TableChoice, in_use: TableChoice | None) -> Button:
    is_current, text = choice == in_use, choice.text()
    return Button(
        "In use in every lesson" if is_current else "Use in every lesson",
        Change({dataset.KEY: text, KEY: text}),
        icon="check" if is_current else None,
        disabled=is_current,
        is_wide=True,
        is_primary=True,
        needs_app=True,
    )
