import importlib.util
import shutil

import pytest

from mlviz.data import _assets
from mlviz.errors import AssetError


def test_the_manifest_covers_every_file_and_they_stay_under_40_mb():
    files = [path for path in _assets.FOLDER.rglob("*") if path.is_file()]
    names = {path.relative_to(_assets.FOLDER).as_posix() for path in files}
    assert names - {_assets.MANIFEST} == set(_assets.manifest())
    assert sum(path.stat().st_size for path in files) < 40e6
    for name, entry in _assets.manifest().items():
        assert entry["source"] and entry["licence"] and _assets.read_bytes(name)
        assert importlib.util.find_spec(f"mlviz.build.{entry['builder']}")


def test_a_missing_or_damaged_asset_names_itself_and_its_rebuild_command(tmp_path, monkeypatch):
    name, entry = next(iter(_assets.manifest().items()))
    shutil.copy(_assets.FOLDER / _assets.MANIFEST, tmp_path)
    monkeypatch.setattr(_assets, "FOLDER", tmp_path)
    command = f"python -m mlviz.build {entry['builder']}"
    with pytest.raises(AssetError, match=f"{name} is missing.*{command}"):
        _assets.read_bytes(name)
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_bytes(b"half a download")
    with pytest.raises(AssetError, match=f"{name} is damaged.*{command}"):
        _assets.read_bytes(name)
