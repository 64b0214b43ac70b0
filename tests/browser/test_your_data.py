import io

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from mlviz.maths import clouds
from tests.own_tables import MARKUP, awkward, csv

pytestmark = pytest.mark.slow


NAME = "![](x) *mine*.csv"


def upload(ui, content, name=NAME, place="stSidebar"):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    with ui.redraw():
        ui.page.get_by_test_id(place).locator("input[type=file]").set_input_files(file)


def download(ui, label):
    with ui.page.expect_download() as started:
        ui.page.get_by_role("button", name=label).click()
    return started.value.path().read_bytes()


def follow(ui, link):
    with ui.redraw():
        ui.page.get_by_test_id("stMain").get_by_role("link", name=link).first.click()


def test_from_an_upload_through_descent_to_a_dragged_threshold(ui, visitor):
    upload(ui.open("your_data"), csv(awkward()))
    expect(ui.page.get_by_text("*mine*.csv: 120 rows and 6 columns")).to_be_visible()
    with ui.redraw():
        ui.page.locator(".st-key-mlviz_scenes").get_by_text("Lessons").click()
    follow(ui, "Gradient descent")
    expect(ui.player).to_contain_text(MARKUP[4])
    first = ui.number("loss")
    ui.seek("Step", -1)
    assert ui.number("loss") < first / 2

    follow(ui, "Next: Thresholds")
    ui.leave_tour()
    assert sum(ui.number(name) for name in ("tp", "fp", "fn", "tn")) == 60
    found = ui.number("tp")
    ui.drag(1, (0.5, 0), (0.95, 0))
    assert ui.number("tp") < found

    ui.wait_for_key("threshold")
    ui.page.get_by_role("button", name="Share").click()
    expect(ui.page.get_by_text("not included in the link")).to_be_visible()
    assert ui.query.keys() == {"data", "threshold"} and ui.query["data"] == "own"
    other = visitor().open("thresholds?data=own")
    expect(other.page.get_by_text("the data is not included")).to_be_visible()
    expect(other.player).not_to_contain_text(MARKUP[4])


def test_markup_stays_text_and_the_notebook_gives_the_downloaded_predictions(ui, tmp_path):
    known, new = csv(awkward(classes=MARKUP)), csv(awkward(10, MARKUP).iloc[:, :-1])
    upload(ui.open("your_data"), known, "mine.csv")
    for label in MARKUP:
        expect(ui.player).to_contain_text(label)
    linear = ui.text("linear")
    with ui.redraw():
        ui.page.locator(".st-key-mlviz_scenes").get_by_text("Predict", exact=True).click()
    upload(ui, new, "new.csv", "stMain")
    expect(ui.page.locator(".katex, b, img[src$='/x']")).to_have_count(0)
    predicted = pd.read_csv(io.BytesIO(download(ui, "Predictions")))["predicted"]
    assert len(predicted) == 10 and "'=1+1" in set(predicted)

    (tmp_path / "mine.csv").write_bytes(known)
    (tmp_path / "new.csv").write_bytes(new)
    notebook = nbformat.reads(download(ui, "Notebook").decode(), as_version=4)
    nbformat.validate(notebook)
    notebook.cells.append(nbformat.v4.new_code_cell("predictions.to_csv('again.csv')"))
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert f"linear: {linear}\n" in "".join(output.get("text", "") for output in outputs)
    again = pd.read_csv(tmp_path / "again.csv")["predicted"]
    assert again.tolist() == predicted.str.removeprefix("'").tolist()


def test_the_cloud_in_view_downloads_and_loads_again(ui):
    ui.open("point_clouds?size=100").seek("Gap", 10)
    ui.wait_for_key("gap")
    accuracy, formula = ui.text("accuracy"), ui.text("formula")
    content = download(ui, "Download as CSV")
    saved = pd.read_csv(io.BytesIO(content)).iloc[:, :2]
    assert np.array_equal(saved, clouds.generate(clouds.Recipe(gap=1.0, size=100)).X)

    upload(ui.open("your_data?scene=lessons"), content)
    follow(ui, "Point clouds")
    assert (ui.text("accuracy"), ui.text("formula")) == (accuracy, formula)


def pick(ui, label, option):
    ui.page.get_by_role("combobox", name=label).click()
    ui.page.get_by_role("option", name=option, exact=True).click()


def open_tab(ui, name):
    ui.page.get_by_role("tab", name=name).click()
    expect(ui.page.get_by_role("tabpanel").get_by_test_id("stCode").first).to_be_visible()
    ui.settle()


def test_read_as_choices_do_not_reach_the_next_table(ui):
    semicolons = b"My study\n" + awkward().to_csv(sep=";", index=False).encode()
    upload(ui.open("your_data"), semicolons, "first.csv")
    ui.page.get_by_role("button", name="Read as").click()
    pick(ui, "Separator", "Semicolon")
    header = ui.page.get_by_role("spinbutton", name="Header line")
    header.fill("2")
    header.press("Enter")
    ui.page.get_by_role("heading", level=1).click()
    expect(header).to_have_count(0)

    upload(ui.settle(), csv(awkward(60)), "second.csv")
    open_tab(ui, "The code")
    expect(ui.page.get_by_text("second.csv: 60 rows and 6 columns")).to_be_visible()
    expect(ui.page.get_by_test_id("stMain")).to_contain_text("tables.Format()")


def test_choices_in_a_closed_fold_do_not_reach_the_next_table(ui):
    upload(ui.open("your_data"), csv(awkward()), "first.csv")
    fold = ui.page.get_by_text("Features:")
    fold.click()
    # A click on a menu can miss while its fold is still opening.
    ui.page.wait_for_function(
        "[...document.querySelectorAll('details')].every((fold) => !fold.getAnimations().length)"
    )
    with ui.settle().redraw():
        pick(ui, "Across", MARKUP[0])
    with ui.redraw():
        pick(ui, "Leave out", "colour")
    ui.page.keyboard.press("Escape")
    fold.click()
    expect(ui.page.get_by_role("combobox", name="Across")).to_be_hidden()

    upload(ui, csv(awkward(60)), "second.csv")
    open_tab(ui, "The code")
    assert ui.query == {"table": "own"}
