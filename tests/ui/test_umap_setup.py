"""The compilation before UMAP's first run, with the real numba and a stand-in for umap."""

import os
import signal
import subprocess
import sys

import numpy as np
import psutil
import pytest

from mlviz.data.assets import APP_ROOT
from mlviz.ui.workers import umap_setup, umap_worker
from tests.umap_stand_in import StandIn, until

pytestmark = pytest.mark.slow
PATIENCE = 300
ROWS = np.random.default_rng(0).random((40, 3))

STOPPED_BETWEEN_TWO_FILES = """
import os, signal
from numba.core.caching import IndexDataCacheFile
from mlviz.ui.workers import umap_compiler

save = IndexDataCacheFile._save_data
IndexDataCacheFile._save_data = lambda *given: (os.kill(os.getpid(), signal.SIGTERM), save(*given))
umap_compiler.main(os.getppid())
"""


@pytest.fixture
def umap(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cäche"))
    monkeypatch.setattr(umap_setup, "_latest", None)
    stand_in = StandIn(tmp_path / "site").install()
    yield stand_in
    stand_in.let_finish()


def succeeds(compilation):
    return compilation.wait(PATIENCE) and not compilation.has_failed


def test_replicas_compile_once_between_them_and_again_only_after_an_upgrade(umap, tmp_path):
    replicas = [umap_setup.Compilation(), umap_setup.Compilation()]
    until(lambda: umap.importers() and all(each.share_done() for each in replicas))
    assert psutil.Process(umap.importers()[0]).nice() == min(19, psutil.Process().nice() + 10)
    umap.let_finish()
    assert all(map(succeeds, replicas))
    assert list((tmp_path / "cäche").rglob("*.nbc")) and not list(umap.folder.rglob("*.nbc"))

    later = umap_setup.Compilation()
    assert succeeds(later) and later.share_done() is None
    assert len(umap.importers()) == 1

    umap.install(version="2")
    assert succeeds(umap_setup.Compilation())
    assert len(umap.importers()) == 2


def test_a_run_waits_for_the_compilation_and_starts_another_only_if_that_dies(umap):
    umap_setup.compilation()
    worker = umap_worker.Worker()
    cancelled, failed = (worker.submit(ROWS, 5, 0.1, 0) for _ in range(2))
    until(lambda: umap.importers() and cancelled.progress > 0)
    assert cancelled.message.startswith("Getting UMAP ready: ")
    cancelled.cancel()
    until(lambda: failed.progress > 0)
    (compiler,) = umap.importers()
    assert worker.pid is None

    os.kill(compiler, signal.SIGKILL)
    assert failed.wait(PATIENCE) and "could not get ready" in failed.message
    umap.let_finish()
    again = worker.submit(ROWS, 5, 0.1, 0)
    assert again.wait(PATIENCE) and again.result.layouts.shape[1] == len(ROWS)
    worker.stop()


def test_a_read_only_install_is_kept_in_the_users_cache_or_else_the_log_says_what_to_set(
    umap, tmp_path, monkeypatch, caplog
):
    in_the_way = umap.folder / "umap" / "__pycache__"
    in_the_way.touch()  # Permissions would not stop root.
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    monkeypatch.setenv("XDG_CACHE_HOME", str(in_the_way))
    umap.let_finish()
    assert not succeeds(umap_setup.Compilation())
    assert "NUMBA_CACHE_DIR" in caplog.text and "Traceback" not in caplog.text

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    assert succeeds(umap_setup.Compilation())
    assert {".nbc", ".compiled"} <= {file.suffix for file in (tmp_path / "home").rglob("*")}


def test_a_signal_lets_a_function_be_saved_whole_and_leaves_the_rest_to_do(umap, tmp_path):
    path = {"PYTHONPATH": os.pathsep.join([str(umap.folder), str(APP_ROOT)])}
    umap.let_finish()
    command = [sys.executable, "-c", STOPPED_BETWEEN_TWO_FILES]
    assert subprocess.run(command, env=os.environ | path).returncode == -signal.SIGTERM
    left = sorted(file.suffix for file in (tmp_path / "cäche").glob("umap_*/*"))
    assert left == [".lock", ".nbc", ".nbi", ".tally"]
