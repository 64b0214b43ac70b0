"""The values that a control offers on the site, and what choosing each one changes."""

from dataclasses import dataclass
from typing import Any

from mlviz.course import kinds
from mlviz.course.items import Control
from mlviz.course.links import Change, as_text

MOST_COUNTED = 101
"""A box for a whole number with more values than this, such as a seed, offers only a few."""
FEW = 10


@dataclass(frozen=True)
class Option:
    label: str
    is_chosen: bool
    change: Change


def options(control: Control) -> list[Option]:
    """Where several may be chosen, an option's change switches it on or off."""
    setting, now = control.setting, control.value
    if isinstance(setting, kinds.Choices):
        return [
            Option(label, value in now, control.store(_switched(setting, now, value)))
            for value, label in setting.labels.items()
        ]
    labels = _labels(setting, now)
    return [Option(label, value == now, control.store(value)) for value, label in labels.items()]


def _switched(setting: kinds.Choices, chosen: tuple[Any, ...], value: Any) -> tuple[Any, ...]:
    return tuple(each for each in setting.labels if (each in chosen) != (each == value))


def _labels(setting: kinds.Setting, now: Any) -> dict[Any, str]:
    match setting:
        case kinds.Slider(_, _, low, high, step, format):
            notches = (min(high, low + n * step) for n in range(round((high - low) / step) + 1))
            values = sorted({*(setting.parse(str(notch)) for notch in notches), now})
            return {value: _on_slider(value, format) for value in values}
        case kinds.Ladder(_, _, rungs):
            return {value: f"{value:,g}" for value in sorted({*rungs, now})}
        case kinds.WholeNumber(_, default, low, high):
            if high - low >= MOST_COUNTED:
                low, high = default, min(high, default + FEW - 1)
            return {value: as_text(value) for value in sorted({*range(low, high + 1), now})}
        case kinds.Toggle():
            return {False: "Off", True: "On"}
        case kinds.Choice(_, _, labels):
            return dict(labels)
    return {}


def _on_slider(value: float, format: str) -> str:
    if format == "percent":
        return f"{value:.0%}"
    return format % value if format else f"{value:,g}"
