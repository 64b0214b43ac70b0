from pathlib import Path

import pytest

from tests.private_names import private_uses


@pytest.mark.parametrize(
    ("code", "count"),
    [
        ("from mlviz.maths import _solver", 1),
        ("from mlviz.maths._solver import solve", 1),
        ("from mlviz.maths.fit import _step", 1),
        ("from mlviz.maths import fit\nfit._step()", 1),
        ("from mlviz.figures import _own, other\nother._part\nother.__name__", 0),
    ],
)
def test_the_contract_finds_another_packages_private_names(code, count, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for package in ("maths", "figures"):
        Path("mlviz", package).mkdir(parents=True)
    path = Path("mlviz/figures/scene.py")
    path.write_text(code)
    assert len(list(private_uses(path))) == count
