"""A download goes through another program's reader, and comes back as that program's workbook."""

import shutil
import subprocess

import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from mlviz.data.tables import read_table, to_csv

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice"),
]


@pytest.fixture(scope="module")
def reopen(tmp_path_factory):
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('profile').as_uri()}"

    def as_workbook(path):
        # Commas, double quotes, UTF-8, from line 1, and American numbers whatever the locale.
        options = ["--headless", "--infilter=CSV:44,34,76,1,,1033", "--convert-to", "xlsx"]
        subprocess.run(["soffice", profile, *options, path], cwd=path.parent, check=True)
        return path.with_suffix(".xlsx")

    return as_workbook


def test_a_downloaded_cloud_opens_as_numbers_and_loads_again(ui, reopen, tmp_path):
    ui.open("point_clouds?size=40")
    with ui.page.expect_download() as download:
        ui.page.get_by_role("button", name="Download as CSV").click()
    download.value.save_as(path := tmp_path / "cloud.csv")
    saved, book = pd.read_csv(path), reopen(path)

    header, *rows = openpyxl.load_workbook(book).active.values
    assert len(rows) == 40
    assert_frame_equal(pd.DataFrame(rows, columns=header), saved)
    assert_frame_equal(read_table(book.read_bytes(), book.name), saved)


def test_a_students_words_stay_words(reopen, tmp_path):
    words = ["=1+1", "@SUM(1)", 'a, "b"', "two\nlines", "שלום é"]
    (path := tmp_path / "words.csv").write_bytes(to_csv(pd.DataFrame({"=2+2": words, "x": -1.031})))
    sheet = openpyxl.load_workbook(reopen(path)).active
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    assert [cell.value.removeprefix("'") for cell in sheet["A"]] == ["=2+2", *words]
    assert [cell.value for cell in sheet["B"]] == ["x", *[-1.031] * len(words)]
