"""What stands around a picture, as data for web/items.js. A host knows each kind of item once."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from mlviz.course import catalogue, items, kinds, markup
from mlviz.course.items import Control, Item, name_of
from mlviz.course.links import Change, as_text
from mlviz.site.options import options

_MOST_SHEET_ROWS = 100
_STREAMLIT_COLOUR = re.compile(r":[a-z]+\[(.*?)\]")


def as_data(all_items: Iterable[Item]) -> list[dict[str, Any]]:
    return [_item(item) | {"name": name_of(item)} for item in all_items]


def change(change: Change) -> dict[str, Any]:
    given = sorted(change.values.items())  # some come from a set, whose order differs between runs
    values = {key: None if v is None else as_text(v) for key, v in given}
    wishes = {name: getattr(change, name) for name in ("rewinds", "plays", "experiment")}
    return {"values": values} | {name: wish for name, wish in wishes.items() if wish}


@lru_cache(maxsize=2000)
def html(markdown: str | None) -> str:
    return markup.finished(_STREAMLIT_COLOUR.sub(r"\1", markdown or ""))


def _item(item: Item) -> dict[str, Any]:
    match item:
        case Control():
            return _control(item)
        case items.Text():
            return {"kind": "text", "html": html(item.markdown), "style": item.style}
        case items.Button(needs_app=False):
            looks = {"help": html(item.help), "disabled": item.disabled, "primary": item.is_primary}
            return {
                "kind": "button",
                "label": html(item.label),
                "change": change(item.change),
            } | looks
        case items.Link(needs_app=False):
            target: dict[str, Any] = {"slug": item.slug, "query": dict(item.query)}
            target["usesCloud"] = catalogue.PAGES[item.slug].uses_cloud
            return {"kind": "link", "label": html(item.label)} | target
        case items.Sheet():
            shown = item.frame.head(_MOST_SHEET_ROWS).astype(object)
            table = shown.where(shown.notna(), item.missing or "").to_html(index=False, border=0)
            rows = {"shown": len(shown), "rows": len(item.frame)}
            return {"kind": "sheet", "html": table, "height": item.height} | rows
        case items.Picture():
            return {"kind": "picture"}
        case items.Folded():
            return {"kind": "fold", "label": html(item.fold.label), "items": as_data(item.items)}
        case items.Row():
            return {"kind": "row", "items": as_data(item.items)}
        case items.Columns():
            columns = [{"kind": "column", "items": as_data(inside)} for inside in item.columns]
            return {"kind": "columns", "items": columns, "widths": list(item.widths)}
        case items.RunUmap():
            return {"kind": "app", "label": html("Run UMAP")}
    return {"kind": "app", "label": html(item.label)}


def _control(control: Control) -> dict[str, Any]:
    setting = control.setting
    widget = {
        kinds.Slider: "slider",
        kinds.Ladder: "slider",
        kinds.WholeNumber: "number",
        kinds.Toggle: "toggle",
        kinds.Choices: "several",
        kinds.Choice: "menu" if getattr(setting, "style", "") == "menu" else "one",
    }.get(type(setting), "words")
    return {
        "kind": "control",
        "widget": widget,
        "label": html(setting.label),
        "hidesLabel": control.hides_label,
        "help": html(setting.help),
        "disabled": setting.disabled,
        "text": as_text(control.value),
        **{end: getattr(setting, end, None) for end in ("low", "high")},
        "options": [
            {"label": option.label, "chosen": option.is_chosen, "change": change(option.change)}
            for option in options(control)
        ],
    }
