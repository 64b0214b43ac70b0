import json

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.neighbors import NearestNeighbors

from mlviz.data import atlas, image_sets
from mlviz.ui.workers import umap_worker

pytestmark = pytest.mark.slow


DATA = image_sets.load()
PIXELS, FEATURES = atlas.map_pair().layouts
COMPILING_MS = 900_000


def loner(layout):
    """A dot that the pointer cannot confuse with another."""
    gaps = NearestNeighbors(n_neighbors=1).fit(layout).kneighbors()[0][:, 0]
    return int(np.argmax(gaps * (layout.max(axis=1) < 0.5)))  # clear of the zoom buttons


def box(left, right, bottom, top):
    return [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]


def test_playing_carries_each_dot_to_the_feature_map_and_hovering_shows_its_image(ui):
    ui.open("mnist_umap").button("Play").click()
    expect(ui.readout("mix")).to_have_text("100%")
    row = loner(FEATURES)
    ui.page.mouse.move(*ui.place(0, *FEATURES[row].tolist()))
    hover = ui.page.locator(".mlviz-hover").first
    expect(hover).to_have_attribute("data-index", str(row))
    expect(hover).to_contain_text(str(DATA.labels[row]))
    rgba = hover.locator("canvas").evaluate(
        "canvas => [...canvas.getContext('2d').getImageData(0, 0, 28, 28).data]"
    )
    assert np.abs(np.array(rgba[::4]) - DATA.images[row].ravel()).max() <= 15


def test_a_click_shows_scikit_learns_neighbours_and_a_tile_leads_on(ui):
    row = loner(PIXELS)
    with ui.open("mnist_umap").redraw():
        ui.drag(0, PIXELS[row].tolist())
    assert ui.query["pick"] == str(row)
    spaces = {"features": atlas.spaces().hidden, "pixels": DATA.images.reshape(10_000, -1)}
    for space, X in spaces.items():
        X = X.astype(float)
        nearest = NearestNeighbors(n_neighbors=10).fit(X).kneighbors(X[[row]])[1][0, 1:]
        alike = np.count_nonzero(DATA.labels[nearest] == DATA.labels[row])
        assert ui.text(f"agreeing_{space}") == f"{alike} of 9"
    with ui.redraw():
        ui.drag(2, (45, 15))  # the second image of "Nearest by pixels"
    assert ui.text("picked").startswith(f"Image {nearest[1]}:")


def test_a_lasso_counts_its_classes_and_survives_a_link_and_a_download(ui, visitor):
    ui.open("mnist_umap?mix=1").button("Lasso").click()
    low, high = np.percentile(FEATURES[DATA.labels == 5], [10, 90], axis=0) + np.array(
        [[-0.1], [0.1]]
    )
    with ui.redraw():
        ui.drag(0, *box(low[0], high[0], low[1], high[1]))
    inside = ((low < FEATURES) & (high > FEATURES)).all(axis=1)
    fives = ui.number("count_5")
    assert fives == pytest.approx(np.count_nonzero(DATA.labels[inside] == 5), abs=5)

    friend = visitor().open(ui.page.url.removeprefix(f"{ui.url}/"))
    assert friend.number("count_5") == fives
    assert friend.text("mix") == "100%"
    with friend.page.expect_download() as download:
        friend.page.get_by_role("button", name="Coordinates as CSV").click()
    table = pd.read_csv(download.value.path())
    assert table.query("selected == 1 and label == 5").shape[0] == fives
    np.testing.assert_allclose(table[["umap_pixels_x", "umap_pixels_y"]], PIXELS, atol=1e-5)


def test_an_empty_lasso_gives_a_hint(ui):
    ui.open("mnist_umap?classes=0").button("Lasso").click()
    zeros = PIXELS[DATA.labels == 0]
    x, y = next(
        spot for spot in PIXELS if np.linalg.norm(zeros - spot, axis=1).min() > 0.2
    ).tolist()
    ui.drag(0, *box(x - 0.05, x + 0.05, y - 0.05, y + 0.05))
    expect(ui.page.get_by_text("That loop holds no images")).to_be_visible()


def test_zoom_outlasts_a_change_of_settings_and_the_images_travel_once(ui):
    sizes = []
    ui.page.on("websocket", lambda ws: ws.on("framereceived", lambda m: sizes.append(len(m))))
    ui.open("mnist_umap")
    assert 500_000 < sum(sizes) < 3_000_000

    def view():
        ui.painted()
        return json.loads(ui.canvas(0).get_attribute("data-view"))["ranges"][0]

    whole = view()
    for _ in range(3):
        ui.button("Zoom in").click()
    zoomed = view()
    assert np.ptp(zoomed) < np.ptp(whole) / 5
    middle = np.mean(json.loads(ui.canvas(0).get_attribute("data-view"))["ranges"], axis=1).tolist()
    ui.drag(0, middle, (middle[0] + 0.1, middle[1]))
    assert view()[0] == pytest.approx(zoomed[0] - 0.1, abs=0.01)

    sizes.clear()
    with ui.redraw():
        ui.page.get_by_text("t-SNE", exact=True).first.click()
    assert sum(sizes) < 300_000
    assert np.ptp(view()) < np.ptp(whole) / 4


@pytest.mark.skipif(umap_worker.why_off() is not None, reason="this host runs no live UMAP")
def test_run_umap_blocks_nobody_and_then_plays_the_layout_forming(ui, visitor):
    ui.open("mnist_umap?scene=run&size=300&seed=5")
    expect(ui.page.get_by_text("about two minutes to get ready")).to_be_visible()
    ui.button("Run UMAP").click()
    assert visitor().open("mnist_umap?scene=both").number("knn_features") > 0.99
    expect(ui.readout("trust")).to_be_visible(timeout=COMPILING_MS)
    assert ui.number("trust") > 0.85
    ui.seek("Epoch", 0)
    first = ui.pixels(0)
    ui.button("Play").click()
    expect(ui.readout("epoch")).to_have_text("200")
    assert ui.pixels(0) != first

    friend = visitor().open("mnist_umap?scene=run&size=300&seed=5&run=1&epoch=15")
    assert (friend.text("epoch"), friend.text("trust")) == ("15", ui.text("trust"))
