"""The trimmed plotly.js, against the makers' whole one."""

import gzip

import numpy as np
import pytest
from playwright.sync_api import expect
from plotly.offline import get_plotlyjs

from mlviz.drawing import plotly_traces, standalone
from mlviz.drawing.marks import Points
from mlviz.drawing.views import Column, Panel, Readout, Stats
from mlviz.figures.animation import Animation

X = np.linspace(0.1, 9, 40)
HILLS = np.sin(X) * np.cos(X)[:, None]
GAPPED = np.where(abs(X - 4) < 1, np.nan, X)
SCENES = [
    [],
    [plotly_traces.curve(X, np.sin(X), dashed=True), plotly_traces.curve(X, GAPPED, fill=0.5)],
    [plotly_traces.curve(X, X**2, fill=0.5, shape="hv"), plotly_traces.curve([1], [1])],
    [plotly_traces.contours(X, X, HILLS), plotly_traces.curve([], [])],
    [plotly_traces.contours(X, X**1.2, HILLS * GAPPED)],
    [{"type": "heatmap", "z": HILLS * GAPPED, "zsmooth": "fast", "showscale": False}],
    [plotly_traces.contours(X, X, np.ones_like(HILLS))],
]
AXES = [{"range": [0, 9]}, {"range": [9, 0]}, {"range": [-1, 1.5], "type": "log"}]
IS_PAINTED = "c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)"
# One element takes each picture in turn, as a panel does.
DRAW = """async ([traces, axis, size]) => {
    const plot = document.querySelector("div");
    const margin = { l: 50, r: 10, t: 10, b: 30, autoexpand: false };
    const layout = { width: size, height: 200, margin, showlegend: false };
    for (const name of ["xaxis", "yaxis"]) layout[name] = { visible: false, ...axis };
    await Plotly.react(plot, traces, layout, { staticPlot: true, typesetMath: false });
    return Plotly.toImage(plot, { format: "png", width: null, height: null });
}"""


def pictures(browser, script):
    page = browser.new_page()
    page.set_content(f"<style>{standalone.source('player.css')}</style><div></div>")
    page.add_script_tag(content=script)
    found = []
    for index, scene in enumerate(SCENES):
        traces = [
            {k: v.tolist() if isinstance(v, np.ndarray) else v for k, v in trace.items()}
            for trace in scene
        ]
        # Plotly fails on a map that is under a pixel wide, so maps stay on their own ranges.
        for axis in AXES[:2] if "z" in [*scene, {}][0] else AXES:
            saved = page.evaluate(DRAW, [traces, axis, 300 + index])
            found.append((saved, page.locator(".main-svg").first.screenshot()))
    page.close()
    return found


@pytest.mark.slow
def test_it_draws_the_same_pixels_on_screen_and_in_a_saved_picture(browser):
    ours = pictures(browser, gzip.decompress(standalone.plotly_js()).decode())
    theirs = pictures(browser, get_plotlyjs())
    assert len(set(ours)) > len(ours) / 2
    assert [index for index, picture in enumerate(ours) if picture != theirs[index]] == []


@pytest.mark.slow
def test_marks_and_numbers_show_before_plotly_arrives_and_its_traces_follow(browser):
    # Without axes, only the mark can put ink on the canvas.
    panel = Panel("", (0, 9), (0, 9), [Points([[1, 2]])], SCENES[5], axes=False)
    animation = Animation("A heat map", Column([Stats([Readout("loss", "Loss", "3")]), panel]))
    page = browser.new_page()
    page.set_content(standalone.page("", animation.parcels, [], with_plotly=False))
    expect(page.locator("[data-readout=loss]")).to_have_text(animation.readouts()["loss"])
    assert page.locator(".mlviz-stage > canvas").first.evaluate(IS_PAINTED)
    expect(page.locator(".mlviz-player")).to_have_attribute("aria-busy", "true")
    page.add_script_tag(content=gzip.decompress(standalone.plotly_js()).decode())
    expect(page.locator(".mlviz-player")).to_have_attribute("aria-busy", "false")
    assert page.locator(".hm image").count() == 1
    page.close()
