import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

import mlviz
from mlviz.data.assets import APP_ROOT
from tests.readouts import as_number

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("umap")]  # to share its compilation


def test_the_example_notebooks_ten_figures_play_apart_after_saving(visitor, tmp_path):
    notebook = nbformat.read(APP_ROOT / "examples" / "library.ipynb", as_version=4)
    NotebookClient(notebook, timeout=900, resources={"metadata": {"path": APP_ROOT}}).execute()
    saved = nbformat.writes(notebook)
    assert len(saved) < 8_000_000
    outputs = [out for cell in nbformat.reads(saved, 4).cells for out in cell.get("outputs", [])]
    streams = [out for out in outputs if out.output_type == "stream"]
    assert [out.text for out in streams if out.name == "stderr"] == []
    assert "100%" in "".join(out.text for out in streams)

    figures = "".join(out.data["text/html"] for out in outputs if "data" in out)
    (tmp_path / "cells.html").write_text(f'<meta charset="utf-8">{figures}', encoding="utf-8")
    ui = visitor(tmp_path.as_uri(), offline=True)
    ui.page.goto(f"{ui.url}/cells.html")
    frames = [frame.content_frame for frame in ui.page.locator("iframe").all()]
    assert len(frames) == 10
    for frame in frames:
        frame.owner.scroll_into_view_if_needed()
        expect(frame.locator(".mlviz-player")).to_have_attribute("aria-busy", "false")
    # A see-through frame would put dark text on a dark notebook.
    expect(frames[0].locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    assert as_number(frames[-1].locator("[data-readout=trust]").inner_text()) > 0.95

    sliders = [frame.locator("input[type=range]").first for frame in frames]
    for place, frame in enumerate(frames):
        before = [slider.input_value() for slider in sliders]
        frame.get_by_role("button", name="Play").first.click()
        expect(sliders[place]).not_to_have_value(before[place])
        sliders[place].fill("3")
        before[place] = "3"
        expect(sliders[place]).to_have_value("3")
        assert [slider.input_value() for slider in sliders] == before


@pytest.mark.parametrize("width", [695, 1100])
def test_all_of_a_figure_shows_in_a_cell_of_marimos_size(visitor, tmp_path, width):
    _, html = mlviz.thresholds([0, 0, 1, 1], [0.1, 0.4, 0.6, 0.9])._mime_()
    cell = f'<meta charset="utf-8"><div style="width: {width}px">{html}</div>'
    (tmp_path / "cell.html").write_text(cell, encoding="utf-8")
    ui = visitor(tmp_path.as_uri(), offline=True)
    ui.page.goto(f"{ui.url}/cell.html")
    frame = ui.page.locator("iframe")
    expect(frame.content_frame.locator(".mlviz-player")).to_have_attribute("aria-busy", "false")
    expect(frame.content_frame.locator("[data-readout=false_negative_rate]")).to_be_in_viewport()
    assert frame.bounding_box()["height"] < 578

    # The shading is see-through, and would darken where a shrunken canvas was not wiped.
    for stop in range(20, 30):
        frame.content_frame.locator("input[type=range]").fill(str(stop))
        ui.painted()
    alpha = "c => c.getContext('2d').getImageData(0.95 * c.width, 0.4 * c.height, 1, 1).data[3]"
    assert 0 < frame.content_frame.locator(".mlviz-stage > canvas").first.evaluate(alpha) < 70
