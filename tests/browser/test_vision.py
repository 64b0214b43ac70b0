import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from mlviz.data.images import png_bytes

pytestmark = pytest.mark.slow


CANVAS, CUT_OUT, HISTOGRAM = 0, 2, 4


def download(ui):
    with ui.page.expect_download() as pending:
        ui.page.get_by_role("button", name="Download the cut-out").click()
    return np.asarray(Image.open(pending.value.path()))


def test_paint_drag_the_threshold_and_download_what_is_shown(ui):
    ui.open("segmentation")
    before = ui.number("kept")
    ui.button("Background").click()
    with ui.redraw():
        ui.drag(CANVAS, (120, 150), (150, 140), (180, 170), (130, 180), (120, 150))  # the helmet
    ui.wait_for_key("strokes_astronaut")
    painted, picture = ui.number("kept"), ui.pixels(CUT_OUT)
    assert painted < before - 0.02

    ui.drag(HISTOGRAM, (0.5, 0.5), (0.9, 0.5))
    ui.wait_for_key("threshold")
    ui.settle()
    assert ui.query["threshold"] == "0.9"
    assert ui.number("kept") < painted and ui.pixels(CUT_OUT) != picture
    cut_out = download(ui)
    assert cut_out.shape == (512, 512, 4)
    assert (cut_out[..., 3] == 255).mean() == pytest.approx(ui.number("kept"), abs=0.01)

    shown = ui.text("kept")
    ui.page.reload()
    assert ui.settle().text("kept") == shown


def test_cut_out_your_own_photo(ui):
    photo = np.full((96, 192, 3), (30, 90, 200), np.uint8)
    photo[24:72, 48:144] = (220, 40, 40)
    file = {"name": "box.png", "mimeType": "image/png", "buffer": png_bytes(photo)}
    ui.open("segmentation")
    with ui.redraw():
        ui.page.locator("input[type=file]").set_input_files(file)
    with ui.redraw():
        ui.drag(CANVAS, (60, 48), (130, 48))
    expect(ui.readout("hint")).to_contain_text("paint some background")
    ui.button("Background").click()
    with ui.redraw():
        ui.drag(CANVAS, (10, 85), (10, 10), (180, 10), (180, 85))
    assert ui.number("kept") == pytest.approx(0.25, abs=0.03)
    assert download(ui)[[48, 85], 96].tolist() == [[220, 40, 40, 255], [0, 0, 0, 0]]


def test_choose_a_patch_and_a_head_and_drag_the_temperature(ui):
    ui.open("attention")
    ui.drag(1, (2.5, 1.5), (1.5, 3.5))
    ui.wait_for_key("patch")
    assert ui.query["patch"] == "14"
    with ui.redraw():
        ui.drag(4, (11, 2))
    ui.wait_for_key("head")
    assert (ui.query["layer"], ui.query["head"], ui.query["patch"]) == ("1", "3", "14")
    usual, picture = ui.number("spread"), ui.pixels(1)
    ui.seek("Temperature", 0)
    assert ui.number("spread") < usual and ui.pixels(1) != picture
