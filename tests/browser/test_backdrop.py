"""The axes, curves and contours that the player paints, against the whole plotly.js."""

import io

import numpy as np
import pytest
from PIL import Image
from plotly.offline import get_plotlyjs
from scipy.ndimage import gaussian_filter, map_coordinates

from mlviz.drawing import bundle, plotly_traces
from mlviz.drawing.views import Panel
from mlviz.figures.animation import Animation

X = np.linspace(0.1, 9, 40)
HILLS = np.sin(X) * np.cos(X)[:, None]
PLOTLYS_TICKS = """async ([range, nticks]) => {
    const xaxis = { range, nticks, exponentformat: "SI", tickangle: 0 };
    const plot = await Plotly.react(document.querySelector("div"), [], { xaxis, width: 900 });
    return [...plot.querySelectorAll(".xtick text")].map(({ __data__: d }) => [d.x, d.text]);
}"""
SIZES = {"f": 1e-15, "p": 1e-12, "n": 1e-9, "μ": 1e-6, "m": 1e-3, "k": 1e3, "M": 1e6, "G": 1e9}
SIZES["T"] = 1e12


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_page() as page:
        page.set_content("<div></div>")
        page.add_script_tag(content=get_plotlyjs())
        page.add_script_tag(content=f"var ours = {bundle.linked(bundle.PLAYER / 'ticks.js')}")
        page.add_script_tag(content=f"var levels = {bundle.linked(bundle.PLAYER / 'levels.js')}")
        yield page


def ticks(page, ends, log=False, room=5):
    return page.evaluate("given => ours.ticksFor(...given)", [list(ends), log, room])


def number(label):
    return float(label.rstrip("".join(SIZES)).replace("−", "-")) * SIZES.get(label[-1], 1)


def ink(browser, trace, **options):
    panel = Panel("", (0, 9), (0.1, 9), traces=[trace], axes=False, **options)
    animation = Animation("A trace", panel)
    assert animation.needs_plotly == ("meta" not in trace)
    with browser.new_page(viewport={"width": 720, "height": 500}) as page:
        page.set_content(animation.to_html())
        page.wait_for_selector(".mlviz-player[aria-busy=false]")
        picture = Image.open(io.BytesIO(page.locator(".mlviz-stage").screenshot()))
    return 255 - np.asarray(picture.convert("L"), float)


def both_inks(browser, trace, **options):
    """The player's, and Plotly's, which gets any trace without a `meta`."""
    foreign = {key: part for key, part in trace.items() if key != "meta"}
    return ink(browser, trace, **options), ink(browser, foreign, **options)


def test_ticks_stand_where_plotly_puts_them_and_each_label_says_its_value(page):
    rng = np.random.default_rng(0)
    for _ in range(60):
        ends = (10 ** rng.uniform(-20, 20) * rng.normal(rng.choice([0, 30]), size=2)).tolist()
        room = int(rng.integers(2, 9))
        values, labels = zip(*ticks(page, ends, room=room), strict=True)
        theirs = sorted(value for value, _ in page.evaluate(PLOTLYS_TICKS, [ends, room + 1]))
        slack = 1e-9 * abs(ends[1] - ends[0])
        assert values == pytest.approx(theirs, abs=slack)
        assert [number(label) for label in labels] == pytest.approx(values, abs=slack)


@pytest.mark.parametrize(
    ("ends", "log", "labels"),
    [
        ((-0.3, 0.3), False, "−0.2 0 0.2"),
        ((0.55, 1), False, "0.6 0.7 0.8 0.9 1"),
        ((0, 25_000), False, "0 5k 10k 15k 20k 25k"),
        ((0, 5e-4), False, "0 100μ 200μ 300μ 400μ 500μ"),
        ((0, 3e30), False, "0 1e30 2e30 3e30"),
        ((-5, 0), True, "10⁻⁵ 10⁻⁴ 0.001 0.01 0.1 1"),
        ((-0.5, -0.1), True, "0.4 0.5 0.6 0.7"),
        ((1, 1), False, ""),
    ],
)
def test_labels_are_short(page, ends, log, labels):
    assert [label for _, label in ticks(page, ends, log)] == labels.split()


@pytest.mark.parametrize(
    ("curve", "log"),
    [
        (plotly_traces.curve(X, 4 + 3 * np.sin(X), width=6), False),
        (plotly_traces.curve(X, np.where(abs(X - 4) < 1, np.nan, X), width=6), True),
        (plotly_traces.curve(X[::4], X[::4] ** 2 / 9, fill=0.5, shape="hv"), False),
        (plotly_traces.curve(X[::4], X[::4] ** 2 / 9, width=6, shape="vh"), False),
        (plotly_traces.curve([0, 9], [0, 9], width=6, dashed=True), False),
    ],
)
def test_a_curve_looks_as_plotly_draws_it(browser, curve, log):
    ours, theirs = both_inks(browser, curve, log_y=log)
    assert np.abs(ours - theirs).sum() < 0.1 * theirs.sum()


@pytest.mark.parametrize("heights", [HILLS, np.log(0.1 + (X - 3) ** 2 + 4 * (X[:, None] - X) ** 2)])
def test_a_contour_map_looks_as_plotly_draws_it(browser, heights):
    trace = plotly_traces.contours(0.8 * X + 1, X[:30], heights[:30])
    ours, theirs = both_inks(browser, trace)
    assert np.abs(ours - theirs).sum() < 0.1 * theirs.sum()
    trace["colorscale"] = [[0, "#ffffff00"], [1, "#ffffff00"]]
    ours, theirs = (gaussian_filter(lines, 1) for lines in both_inks(browser, trace))
    assert np.abs(ours - theirs).sum() < 0.2 * theirs.sum()


def test_a_flat_map_has_no_lines(browser):
    ours = ink(browser, plotly_traces.contours(X, X, np.full_like(HILLS, 1e9)))
    assert np.ptp(ours[50:-50, 50:-50]) <= 1


def test_level_lines_cross_each_edge_once_where_it_has_the_level(page):
    rng = np.random.default_rng(0)
    for _ in range(30):
        grid = rng.normal(size=rng.integers(2, 9, 2))
        tensor = {"data": grid.ravel().tolist(), "shape": grid.shape}
        crossings = 0
        for line in page.evaluate("grid => levels.levelLines(grid, 0.2)", tensor):
            places = np.reshape(line, (-1, 2))[:, ::-1]
            assert map_coordinates(grid, places.T, order=1) == pytest.approx(0.2)
            assert np.abs(np.diff(places, axis=0)).max() <= 1
            is_loop = line[:2] == line[-2:]
            on_border = ((places == 0) | (places == np.subtract(grid.shape, 1))).any(axis=1)
            assert is_loop or on_border[[0, -1]].all()
            crossings += len(places) - is_loop
        assert crossings == sum(np.diff(grid >= 0.2, axis=axis).sum() for axis in (0, 1))
