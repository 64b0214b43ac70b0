"""Says which target and positive class were taken for an upload, with buttons for the others."""

from collections.abc import Callable

from mlviz.course.inputs.table_choice import TableChoice
from mlviz.course.items import Button, Item, Row, Text
from mlviz.course.links import Change
from mlviz.course.text import plain
from mlviz.maths import column_kinds
from mlviz.maths.column_kinds import MOST_CLASSES

_LONGEST_NAME = 24


def notices(choice: TableChoice, store: Callable[[TableChoice], Change]) -> list[Item]:
    """Nothing once the student has chosen another target."""
    if not choice.is_first_guess:
        return []
    target, classes = choice.task.target, choice.classes()
    others = [c for c in column_kinds.target_candidates(choice.loaded.columns) if c.name != target]
    is_settled = target is not None and (
        target == choice.loaded.table.target or column_kinds.is_named_target(target)
    )
    said, buttons = [f"The target is {_quoted(target or '')}."], []
    if not is_settled:
        said = [f"We took {_quoted(target)} as the target."] if target else ["We found no target."]
        for column in [c for c in others if c.distinct > MOST_CLASSES][:1]:
            said.append(
                f"{_quoted(column.name)} cannot be the target: it has {column.distinct:,} "
                f"different values, and a target may have at most {MOST_CLASSES}."
            )
        for column in [c for c in others if c.distinct <= MOST_CLASSES][:1]:
            label = plain(f"Predict {_quoted(column.name)}")
            buttons.append(Button(label, store(choice.with_target(column.name))))
    if len(classes) == 2:
        positive = choice.positive()
        other = classes[classes[0] == positive]
        said.append(f"The positive class is {_quoted(positive)}.")
        label = plain(f"Make {_quoted(other)} positive")
        buttons.append(Button(label, store(choice.with_positive(other))))
    return [Row([Text(plain(" ".join(said))), *buttons], is_tight=True)]


def _quoted(name: str) -> str:
    return f"“{name[:_LONGEST_NAME]}{'…' * (len(name) > _LONGEST_NAME)}”"
