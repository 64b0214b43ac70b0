import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from mlviz.data.assets import APP_ROOT

pytestmark = pytest.mark.slow


def test_the_example_notebook_runs_and_its_animation_plays(visitor, tmp_path):
    notebook = nbformat.read(APP_ROOT / "examples" / "library.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": APP_ROOT}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    reached, least = (float(line.split()[1]) for line in outputs[0].text.splitlines())
    assert least <= reached < least + 1e-3

    (tmp_path / "cell.html").write_text(
        f'<meta charset="utf-8">{outputs[1].data["text/html"]}', encoding="utf-8"
    )
    ui = visitor(tmp_path.as_uri(), offline=True)
    ui.page.goto(f"{ui.url}/cell.html")
    frame = ui.page.frame_locator("iframe")
    frame.get_by_role("button", name="Play").click()
    expect(frame.locator("[data-readout=step]")).not_to_have_text("0")
