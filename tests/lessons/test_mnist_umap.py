import io
import shutil

import numpy as np
import pandas as pd
import pytest

from mlviz.course import cache, links
from mlviz.course.inputs.umap import Mapped, Result
from mlviz.course.items import RunUmap
from mlviz.data import assets, atlas, image_sets
from mlviz.drawing import numerals
from mlviz.drawing.pieces.image_map import cluster_names
from mlviz.errors import InputError
from mlviz.figures.animation import Animation, leaves
from mlviz.lessons.mnist_umap import findings
from mlviz.maths.maps import nearest
from tests.tours import is_met, visit_step
from tests.visit import Visit

LABELS = image_sets.load().labels


def visit(**query):
    return Visit("mnist_umap", **query)


def lasso(rows, name="mnist"):
    return f"{name}.{links.pack(np.packbits(np.isin(np.arange(10_000), rows)).tobytes())}"


@pytest.fixture(autouse=True)
def scenes_keep_their_marks(monkeypatch):
    monkeypatch.setattr(cache, "shared", cache.Store(cache.SHARED_BYTES))
    monkeypatch.setattr(Animation, "packed", lambda whole: whole)


def dots(page):
    return next(view for view in leaves(page.animation.view) if hasattr(view, "marks")).marks[0]


@pytest.mark.parametrize("name", image_sets.CLASS_NAMES)
@pytest.mark.parametrize(
    ("method", "k", "dist"),
    [("umap", 5, 0.0), ("umap", 50, 0.5), ("tsne", 15, 0.1), ("pca", 5, 0.5)],
)
def test_each_map_comes_with_its_own_numbers(name, method, k, dist):
    page = visit(data=name, map=method, neighbors=k, min_dist=dist)
    pair, spaces = atlas.map_pair(name, method, k, dist), atlas.spaces(name)
    np.testing.assert_array_equal(dots(page).xy.values, pair.layouts)
    assert sum(len(parcel.content) for parcel in page.animation.parcels) < 2_700_000
    for index, space in enumerate(["pixels", "features"]):
        assert page.readouts()[f"linear_{space}"] == numerals.percent(spaces.linear[index])
        assert page.readouts()[f"knn_{space}"] == numerals.percent(spaces.knn[index])
        assert page.number(f"trust_{space}") == pytest.approx(pair.trustworthiness[index], abs=5e-4)


def test_colours_follow_label_prediction_or_error():
    predictions = atlas.spaces().predictions
    expected = {"label": LABELS, "prediction": predictions, "error": predictions != LABELS}
    for colour, classes in expected.items():
        page = visit(colour=colour, classes=[4, 9])
        assert np.array_equal(
            dots(page).classes, np.where(np.isin(LABELS, [4, 9]), classes * 1.0, -1)
        )
    assert page.number("count_9") == np.count_nonzero((LABELS == 9) & (predictions != 9))


@pytest.mark.parametrize("scene", ["atlas", "both", "methods", "run"])
@pytest.mark.parametrize("extra", [{}, {"colour": "error"}, {"pick": 3, "lasso": lasso([3])}])
def test_hiding_every_class_gives_a_hint(scene, extra):
    assert "Choose at least one" in visit(scene=scene, classes="", **extra).readouts()["remark"]


def test_a_selection_stays_marked_as_the_map_changes():
    page = visit(lasso=lasso(range(100)))
    for change in [{"map": "tsne"}, {"colour": "error"}, {"scene": "both"}, {"scene": "atlas"}]:
        assert np.flatnonzero(~dots(page.set(**change)).dimmed).tolist() == list(range(100))
    assert [page.number(f"count_{d}") for d in range(10)] == np.bincount(LABELS[:100]).tolist()
    assert dots(page.set(data="fashion", colour="label")).dimmed is None
    assert dots(page.set(data="mnist")).dimmed is not None
    assert dots(page.click("Clear the selection")).dimmed is None


@pytest.mark.parametrize(
    "query",
    [
        {"pick": 10_000},
        {"pick": -1},
        {"lasso": "mnist.AAAA"},
        {"lasso": lasso([])},
        {"neighbors": 7},
    ],
)
def test_nonsense_falls_back_to_the_default(query):
    assert visit(**query).animation.parcels == visit().animation.parcels


def test_cluster_names_sit_on_their_class_and_clear_of_each_other():
    layout = atlas.map_pair().layouts[0]
    spots = cluster_names(layout, LABELS, "0123456789").xy
    for digit, spot in enumerate(spots):
        around = LABELS[np.linalg.norm(layout - spot, axis=1).argsort()[:25]]
        assert np.bincount(around).argmax() == digit
    piled = cluster_names(np.zeros((3, 2)), np.arange(3), "abc").xy
    assert np.diff(np.sort(piled[:, 1])).min() > 0.09


def test_an_image_is_read_row_by_row():
    page, image = visit(scene="vector", pick=1), image_sets.load().images[1]
    grey = image[5, 12]
    assert grey > 0
    formula = page.readouts(pixel=5 * 28 + 13)["coordinate"]
    assert formula == f"Row 6, column 13:   x₁₅₃ = {grey} / 255 = {grey / 255:.2f}"
    assert [page.number(f"y_{k}") for k in range(10)] == [k == LABELS[1] for k in range(10)]


def test_the_network_pulls_fours_from_nines():
    pixels, features = findings.mistaken_for_each_other(4, 9).values()
    assert features < pixels / 4
    assert f"{pixels} fours and nines" in visit().experiment("Fours and nines")


def test_the_map_inflates_the_ones():
    in_space, on_map = findings.relative_spread(1, 0).values()
    assert in_space < 0.8 < 1.5 < on_map
    assert f"{on_map:.1f} times" in visit().experiment("How a map misleads")


def test_the_errors_on_clothes_gather_where_classes_touch():
    page, spaces = visit(), atlas.spaces("fashion")
    outcome = page.experiment("Harder images")
    labels, layout = image_sets.load("fashion").labels, atlas.map_pair("fashion").layouts[1]
    mixed = (labels[nearest(layout, 15)] != labels[:, None]).any(axis=1)
    wrong = spaces.predictions != labels
    missed = np.bincount(labels[wrong])
    assert f"“Shirt” is the hardest class, with {missed.max()} of the {wrong.sum()}" in outcome
    assert mixed[wrong].mean() > 0.9 > 0.5 > mixed[~wrong].mean()


@pytest.mark.parametrize(
    ("asset", "builder"), [("test", "networks"), ("spaces", "maps"), ("maps", "maps")]
)
def test_a_missing_or_damaged_asset_names_its_rebuild_command(
    asset, builder, tmp_path, monkeypatch
):
    shutil.copytree(assets.FOLDER / "mnist", tmp_path / "mnist")
    shutil.copy(assets.FOLDER / assets.MANIFEST, tmp_path)
    monkeypatch.setattr(assets, "FOLDER", tmp_path)
    path, remedy = tmp_path / f"mnist/{asset}.npz", f"python -m mlviz.build {builder}"
    path.write_bytes(path.read_bytes()[:-1])
    assert f"mnist/{asset}.npz is damaged. Rebuild it with: {remedy}" in visit(pick=77).warnings
    path.unlink()
    assert f"mnist/{asset}.npz is missing. Rebuild it with: {remedy}" in visit(pick=77).warnings


def test_a_click_a_loop_and_a_tile_choose_images():
    page = visit().gesture("pick", [0, 0], picked=[7])
    assert page.link == {"pick": "7"}
    nearest_in_features = atlas.spaces().neighbours[1, 7]
    assert int(page.gesture("features", [1, 1]).link["pick"]) in nearest_in_features
    assert page.gesture("lasso", [0, 0], picked=[1, 2]).link == {"lasso": lasso([1, 2])}
    with pytest.raises(InputError, match="holds no images"):
        page.gesture("lasso", [0, 0])


def test_the_download_holds_the_images_in_view():
    table = pd.read_csv(io.StringIO(visit(classes=[3]).download("Coordinates as CSV")))
    assert table["image"].tolist() == np.flatnonzero(LABELS == 3).tolist()
    places = atlas.map_pair().layouts[1][LABELS == 3]
    np.testing.assert_allclose(table[["umap_features_x", "umap_features_y"]], places, atol=1e-3)


def test_a_finished_map_stays_in_view_when_a_setting_moves():
    page = visit(scene="run", size=100)
    (run,) = page.view.items(RunUmap)
    assert run.points().shape == (100, 784) and not run.disabled
    layouts = np.random.default_rng(0).uniform(-1, 1, (2, 100, 2))
    page.visitor.uploads["umap"] = Mapped(run.request, Result(layouts, (0, 9), 15, 0.5))
    assert page.look().view.items(RunUmap)[0].disabled
    np.testing.assert_allclose(dots(page).xy.values[:, :100], layouts, atol=1e-6)
    assert page.set(k=30).readouts()["k"] == "15"
    assert "have changed" in page.view.items(RunUmap)[0].caption


def step(title):
    return visit_step("mnist_umap", title)


def labels_round(page):
    """The chosen image's label, and those of its nine neighbours by pixels and by features."""
    row = page.view.now.settings.pick
    return LABELS[row], *LABELS[atlas.spaces().neighbours[:, row, :9]]


def test_the_tour_opens_on_a_seven_whose_ink_meets_the_goal():
    page, pixels = step("An image is made of numbers"), image_sets.load().images[0].ravel()
    assert page.number("y_7") == 1 and page.number("brightness") == 0
    for place in np.flatnonzero(pixels)[::10]:
        shown = page.number("brightness", pixel=place + 1)
        assert shown == pytest.approx(pixels[place] / 255, abs=0.005)
    assert is_met(page, pixel=pixels.argmax() + 1)


def test_the_sevens_neighbours_are_sevens():
    label, by_pixels, _ = labels_round(step("Similar images are close"))
    assert {label, *by_pixels} == {7}


def test_most_dots_lie_among_their_own_digit_and_more_do_by_features():
    layouts = dots(step("A map of 10,000 images")).xy.values
    pixels, features = ((LABELS[nearest(xy, 9)] == LABELS[:, None]).mean() for xy in layouts)
    assert 0.8 < pixels < 0.98 < features


def test_dots_among_the_other_colour_often_have_misleading_neighbours():
    page = step("Pixels can mislead")
    rows = np.flatnonzero(dots(page).classes >= 0)
    around = LABELS[rows][nearest(dots(page).xy.values[0, rows], 9)]
    strays = rows[(around == LABELS[rows, None]).sum(axis=1) <= 2]
    agreeing = (LABELS[atlas.spaces().neighbours[0, strays, :9]] == LABELS[strays, None]).sum(1)
    assert (agreeing <= 4).mean() > 1 / 3
    assert is_met(page.gesture("pick", [0, 0], picked=[strays[agreeing.argmin()]]))


def test_a_four_among_nines_gets_fours_for_neighbours():
    label, by_pixels, by_features = labels_round(step("New features, new neighbours"))
    assert {label, *by_features} == {4} and set(by_pixels) == {9}


def test_a_linear_model_does_better_on_the_features():
    page = step("Now a simple model is enough")
    assert page.number("linear_pixels") < 0.95 < 0.99 < page.number("linear_features")


def test_most_red_dots_are_hard_images():
    page, spaces = step("Find a hard image"), atlas.spaces()
    red = np.flatnonzero(dots(page).classes == 1)
    agreeing = (LABELS[spaces.neighbours[1, red, :9]] == LABELS[red, None]).sum(axis=1)
    assert (agreeing <= 4).mean() > 0.5
    assert is_met(page.gesture("pick", [0, 0], picked=[red[agreeing.argmin()]]))
