"""Small tables of the kinds that students bring."""

import io
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd

from mlviz.data.tables import Format, load

MARKUP = ("<b>x</b>", "$a$", "![](http://127.0.0.1:9/x)", "=1+1", 'it\'s "so" {0} \\')


def awkward(rows=120, classes=MARKUP[3:]):
    """With markup for names, an ID, a constant, gaps, and scales from 1e-9 to 1e9."""
    rng = np.random.default_rng(0)
    y = np.arange(rows) % len(classes)
    tiny, huge = rng.standard_normal((2, rows)) + 2 * y
    return pd.DataFrame(
        {
            "id": np.arange(rows),
            MARKUP[0]: 1e-9 * tiny,
            MARKUP[1]: np.where(np.arange(rows) == 5, np.nan, 1e9 * (huge + 50)),
            "colour": rng.choice(["red", "green"], rows),
            "site": "Haifa",
            MARKUP[2]: np.array(classes)[y],
        }
    )


def csv(table):
    return table.to_csv(index=False).encode()


def case(name):
    """A small made-up file, in a form that some program or course really hands out."""
    return (Path(__file__).parent / "data" / "cases" / name).read_bytes()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def read(text, encoding="utf-8", **corrections):
    return load(text.encode(encoding), "t.csv", Format(**corrections))


def cells(table):
    return table.frame.astype(object).where(table.frame.notna(), None).to_dict("list")
