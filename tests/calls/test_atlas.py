import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits, load_wine

import mlviz
from mlviz import InputError
from mlviz.calls import _umap, atlas
from mlviz.drawing.marks import Points
from tests.calls.pictures import legend, marks

pytestmark = [pytest.mark.usefixtures("quick_umap"), pytest.mark.filterwarnings("error")]

DIGITS = load_digits()
X, LABELS, IMAGES = DIGITS.data[:40], DIGITS.target[:40], DIGITS.images[:40]


def sprites(*given):
    return marks(mlviz.atlas(*given), Points)[0].sprites


def test_images_of_any_layout_and_range_become_the_same_sprites():
    wanted = 255 * IMAGES / 16
    colour = np.repeat(IMAGES[..., None], 3, axis=-1)
    for images in (IMAGES, IMAGES / 8 - 1, X, pd.DataFrame(X), colour, np.moveaxis(colour, 3, 1)):
        assert np.abs(sprites(X, LABELS, images) - wanted).max() <= 0.51
    assert np.abs(sprites(IMAGES, LABELS) - wanted).max() <= 0.51
    assert sprites(X, LABELS, [np.eye(90, 60 + i) for i in range(40)]).shape == (40, 32, 32)
    for wrong in (IMAGES[1:], X[:, 1:], ["a.png"] * 40, IMAGES * np.nan):
        with pytest.raises(InputError, match="image"):
            sprites(X, LABELS, wrong)


def test_the_progress_bar_ends_full_and_can_be_left_out(capsys):
    assert legend(mlviz.atlas(X)) == []
    assert "100%" in capsys.readouterr().out
    mlviz.atlas(X, progress=False)
    assert capsys.readouterr() == ("", "")


def test_a_column_that_outweighs_the_others_is_named(quick_umap):
    X, y = load_wine(return_X_y=True, as_frame=True)
    assert mlviz.atlas(X, y).readouts()["warning"].startswith("proline varies")
    assert "warning" not in mlviz.atlas(X, y, scale=True).readouts()
    spreads = quick_umap[-1].points.std(axis=0)
    assert spreads == pytest.approx(spreads[0], rel=1e-4)


def test_a_sample_keeps_its_rows_labels_and_images_together(monkeypatch):
    monkeypatch.setattr(atlas, "_MOST_MAPPED", 20)
    labels = np.arange(40) % 2
    figure = mlviz.atlas(X, labels, labels[:, None, None] * np.ones((40, 4, 4)))
    (dots,) = marks(figure, Points)
    assert figure.readouts()["points"] == "20 of 40"
    assert (dots.sprites[:, 0, 0] == 255 * dots.classes).all()


def test_what_umap_cannot_take_is_refused_before_it_starts(monkeypatch):
    with pytest.raises(InputError, match="10 different rows"):
        mlviz.atlas(X[:9], LABELS[:9])
    with pytest.raises(InputError, match="not numbers: 'name'"):
        mlviz.atlas(pd.DataFrame(X).assign(name="a"), LABELS)
    with pytest.raises(InputError, match="n_neighbors"):
        mlviz.atlas(X, LABELS, n_neighbors=1)
    monkeypatch.setattr(_umap, "find_spec", lambda name: None)
    with pytest.raises(InputError, match="pip install umap-learn"):
        mlviz.atlas(X, LABELS)
