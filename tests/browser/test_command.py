"""The `mlviz` command, from another folder. MLVIZ_COMMAND names an installed one to try."""

import os
import sys

import pytest
from playwright.sync_api import expect

from mlviz.course.catalogue import LESSONS
from mlviz.data.assets import APP_ROOT
from mlviz.headless import serve

pytestmark = pytest.mark.slow


def test_the_command_serves_every_lesson_with_the_theme(visitor, tmp_path):
    installed = os.environ.get("MLVIZ_COMMAND")
    command = [installed] if installed else [sys.executable, "-m", "mlviz"]
    environment = {"PYTHONPATH": "" if installed else str(APP_ROOT), "MLVIZ_LIVE_UMAP": "0"}
    with serve(command=command, folder=tmp_path, environment=environment) as server:
        ui = visitor(server.url, color_scheme="dark")
        for lesson in reversed(LESSONS) if installed else LESSONS[:1]:
            expect(ui.open(lesson.slug).player).to_be_visible()
        expect(ui.page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(16, 20, 28)")
        ui.page.goto("about:blank")
