import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from mlviz.data.photos import load_photo
from mlviz.maths import codec, compression, wavelets

pytestmark = pytest.mark.slow


def test_the_picture_and_its_numbers_follow_the_file(ui):
    image = wavelets.working_copy(load_photo("astronaut"))
    ui.open("wavelets?scene=terms&terms=20")
    terms = round(ui.number("terms"))
    file = compression.file_of(wavelets.transform(image), terms)
    decoded = codec.decode(file).picture
    assert ui.text("ratio") == f"{image.size / len(file):,.0f} : 1"
    assert ui.text("rmse") == f"{wavelets.rmse(image, decoded):.2f}"
    # So few Haar terms leave flat squares, whose centres no scaling can blur.
    box = ui.canvas(0).bounding_box()
    for column, row in [(8, 8), (104, 72), (200, 232)]:
        x, y = ui.place(0, column, row)
        grey = ui.canvas(0).evaluate(
            "(canvas, [x, y]) => canvas.getContext('2d').getImageData(x, y, 1, 1).data[0]",
            [round(x - box["x"]), round(y - box["y"])],
        )
        assert grey == decoded[row, column]

    before = [ui.pixels(panel) for panel in range(3)]
    ui.seek("Terms", -1)
    assert ui.number("rmse") < 2
    assert all(ui.pixels(panel) != before[panel] for panel in range(3))


def test_an_uploaded_photo_joins_the_comparison(ui):
    rows, columns = np.mgrid[:150, :400]
    disc = np.uint8(np.hypot(rows - 70, columns - 190) < 55) * 200
    upload = io.BytesIO()
    Image.fromarray(disc).save(upload, "PNG")
    ui.open("wavelets?scene=smoothness&wavelet=cdf97")
    file = {"name": "disc.png", "mimeType": "image/png", "buffer": upload.getvalue()}
    ui.page.locator("input[type=file]").set_input_files(file)
    expect(ui.player).to_contain_text("Your photo: smoothness α")
    alpha = wavelets.smoothness(wavelets.working_copy(disc), "cdf97").alpha
    assert ui.text("alpha") == f"{alpha:.2f}"


def test_the_boundary_assembles_and_the_probe_rises_through_the_layers(ui):
    ui.open("smoothness?terms=1")
    before, accuracy = ui.pixels(0), ui.number("accuracy")
    ui.button("All terms").click()
    expect(ui.scrubber("Terms")).to_have_value(ui.scrubber("Terms").get_attribute("max"))
    assert ui.pixels(0) != before and ui.number("accuracy") > accuracy

    ui.open("smoothness?scene=probe")
    alpha, mismatch = ui.number("alpha"), ui.number("mismatch")
    ui.seek("Layer", -1)
    assert ui.number("alpha") > 3 * alpha and ui.number("mismatch") < mismatch / 10
    ui.seek("Training", 0)
    assert ui.number("alpha") < alpha
