import importlib.util
import shutil

import pytest

from mlviz.data import assets
from mlviz.errors import AssetError


def test_the_manifest_covers_every_file_and_they_stay_under_40_mb():
    files = [path for path in assets.FOLDER.rglob("*") if path.is_file()]
    names = {path.relative_to(assets.FOLDER).as_posix() for path in files}
    assert names - {assets.MANIFEST} == set(assets.manifest())
    assert sum(path.stat().st_size for path in files) < 40e6
    for name, entry in assets.manifest().items():
        assert entry["source"] and entry["licence"] and assets.read_bytes(name)
        assert importlib.util.find_spec(f"mlviz.build.{entry['builder']}")


def test_a_missing_or_damaged_asset_names_itself_and_its_rebuild_command(tmp_path, monkeypatch):
    name, entry = next(iter(assets.manifest().items()))
    shutil.copy(assets.FOLDER / assets.MANIFEST, tmp_path)
    monkeypatch.setattr(assets, "FOLDER", tmp_path)
    command = f"python -m mlviz.build {entry['builder']}"
    with pytest.raises(AssetError, match=f"{name} is missing.*{command}"):
        assets.read_bytes(name)
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_bytes(b"half a download")
    with pytest.raises(AssetError, match=f"{name} is damaged.*{command}"):
        assets.read_bytes(name)
