"""What the server holds of an upload, and for how long."""

import shutil
import time
from pathlib import Path

import numpy as np
import pytest

from mlviz.data.assets import APP_ROOT
from mlviz.data.images import png_bytes
from mlviz.headless import serve
from tests.browser.test_your_data import download, upload
from tests.own_tables import awkward, csv

pytestmark = pytest.mark.slow


PATIENCE_SECONDS = 30


def comes_true(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.2)
    return condition()


def test_uploads_stay_off_the_disk_and_go_when_the_only_visitor_has_left(visitor, tmp_path):
    def held():
        return {marker.name for marker in markers.iterdir()}

    (markers := tmp_path / "held").mkdir()
    script = Path(shutil.copy(Path(__file__).with_name("watched_app.py"), tmp_path))
    (tmp_path / "pages").symlink_to(APP_ROOT / "pages")  # links are relative to the script
    photo = png_bytes(np.random.default_rng(0).integers(0, 256, (900, 900, 3), dtype=np.uint8))
    assert len(photo) > 2 << 20  # Starlette's own limit for memory is 1 MB
    settings = {"MLVIZ_WATCH": str(markers), "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}
    with serve(script=script, environment=settings) as server:
        ui = visitor(server.url).open("segmentation")
        with ui.redraw():
            file = {"name": "mine.png", "mimeType": "image/png", "buffer": photo}
            ui.page.locator("input[type=file]").set_input_files(file)
        with ui.redraw():
            ui.page.evaluate("history.pushState({}, '', 'your_data?scene=predict')")
            ui.page.evaluate("dispatchEvent(new PopStateEvent('popstate'))")
        upload(ui, csv(awkward()))
        assert download(ui, "Notebook")
        assert held() == {"results", "table", "file", "photo"}
        ui.page.close()
        assert comes_true(lambda: not held()), held()
