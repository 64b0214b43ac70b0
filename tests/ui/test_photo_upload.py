import numpy as np

from mlviz.data.images import png_bytes
from tests.app_visit import AppVisit


def upload(visit, content):
    visit.app.file_uploader[0].set_value(("mine.png", content, "image/png"))
    return visit.run()


def test_an_upload_is_private_and_a_bad_one_leaves_it_in_place():
    visit = upload(AppVisit("segmentation"), png_bytes(np.zeros((30, 50, 3), np.uint8)))
    assert visit.link == {"photo": "own"}
    assert "Paint a stroke" in visit.readouts()["hint"]
    assert "not a JPEG" in upload(visit, b"no photo").warnings
    assert visit.visitor.uploads["photo"].pixels.shape == (30, 50, 3)
    assert AppVisit("segmentation", photo="own").widget("photo").value == "astronaut"
