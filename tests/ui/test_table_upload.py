"""How the Streamlit host takes a table, and the menus that name its columns."""

import pytest
import streamlit as st

from mlviz.ui import widgets
from tests.app_visit import AppVisit
from tests.own_tables import awkward, case, csv, workbook
from tests.visit import Visit


def upload(visit, content, name="mine.csv"):
    uploaders = visit.app.main.file_uploader or visit.app.sidebar.file_uploader
    uploaders[0].set_value((name, content, "text/csv"))
    return visit.run()


def with_table(table):
    return upload(AppVisit("your_data"), csv(table))


def words(elements):
    return " ".join(element.value for element in elements).replace("\\", "").replace("\u2060", "")


def test_a_refused_file_leaves_the_data_and_its_choices():
    visit = with_table(awkward()).set(target="colour")
    before = visit.link, visit.readouts()
    assert "paper.pdf: This file is a PDF" in upload(visit, b"%PDF-1.7", "paper.pdf").warnings
    assert (visit.link, visit.readouts()) == before
    assert not visit.set(source="iris").warnings


def test_pasted_text_can_be_corrected():
    visit = AppVisit("your_data", scene="preview")
    visit.app.text_area[0].set_value("1\t2\tkind\n−1,5\t3\ta\n2,5\t4\tb\n")
    assert visit.click("Load").app.dataframe[0].value.iloc[-2:, 0].tolist() == [-1.5, 2.5]
    assert visit.number("rows") == 3 and "first row looks like data" in words(visit.app.info)
    visit.app.number_input(key="table_header").set_value(1)
    assert visit.run().number("rows") == 2 and not visit.app.info


def test_read_as_says_which_texts_mean_missing():
    visit = upload(AppVisit("your_data", scene="preview"), case("accounting_dash.csv"))
    assert (visit.number("missing"), visit.app.multiselect(key="table_missing").value) == (2, ["-"])
    visit.app.multiselect(key="table_missing").set_value([])
    assert visit.run().number("missing") == 0 and "count as 0" in words(visit.app.info)


@pytest.mark.slow
def test_another_sheet_can_be_chosen_after_a_refusal():
    content = workbook(Wide=[[1] * 1001] * 2, Good=[["a", "b"], [1, 2]])
    visit = upload(AppVisit("your_data", scene="preview"), content)
    assert "1,000 columns" in visit.warnings
    visit.app.selectbox(key="table_sheet").set_value("Good")
    assert visit.run().number("rows") == 1


def test_the_columns_left_out_follow_the_table():
    visit = with_table(awkward()).set(left_out=["id", "site", "colour"])
    assert "colour (your choice)" in words(visit.app.caption)
    assert visit.set(source="iris").widget("left_out").value == []
    assert visit.set(source="own").widget("left_out").value == ["id", "colour", "site"]
    assert not visit.warnings


def test_new_rows_have_an_uploader_of_their_own():
    visit = with_table(awkward()).set(scene="predict")
    assert "This file is a PDF" in upload(visit, b"%PDF-1.7", "paper.pdf").warnings
    upload(visit, csv(awkward(9).iloc[:, :-1]))
    assert (visit.number("known"), visit.number("new")) == (120, 9) and not visit.warnings


@pytest.mark.parametrize(
    ("widget", "offered"),
    [("positive", "setosa"), ("across", "petal width (cm)"), ("up", "petal width (cm)")],
)
def test_a_late_pick_from_another_table_changes_nothing(monkeypatch, widget, offered):
    visit, key = Visit("point_clouds", data="iris-4-1-f-0-1"), f"point_clouds:{widget}"

    def pick(value):
        monkeypatch.setattr(st, "session_state", {"mlviz_state": visit.visitor, key: value})
        widgets._store(key)
        return visit.look().link["data"]

    assert pick("worst symmetry") == "iris-4-1-f-0-1"
    assert pick(offered) != "iris-4-1-f-0-1"
