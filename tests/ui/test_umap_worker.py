import os
import signal
import subprocess
import sys

import numpy as np
import psutil
import pytest
from sklearn.datasets import make_blobs
from sklearn.manifold import trustworthiness

from mlviz.errors import InputError
from mlviz.maths import maps
from mlviz.ui.workers import process, umap_worker

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("umap")]


PATIENCE = 900  # a fresh install compiles umap first
BLOBS, BLOB_OF_ROW = make_blobs(120, 6, centers=3, random_state=0)


@pytest.fixture(scope="module")
def worker():
    worker = umap_worker.Worker()
    yield worker
    worker.stop()


def run(worker, X, n_neighbors=15, min_dist=0.1, seed=0):
    job = worker.submit(X, n_neighbors, min_dist, seed)
    assert job.wait(PATIENCE)
    assert job.result, job.message
    return job.result


def test_a_job_gives_the_layout_forming_and_its_trustworthiness(worker):
    result = run(worker, BLOBS)
    assert result.layouts.shape == (len(result.epochs), 120, 2)
    assert not np.allclose(result.layouts[0], result.layouts[-1], atol=0.01)
    assert (BLOB_OF_ROW[maps.nearest(result.layouts[-1], 5)] == BLOB_OF_ROW[:, None]).all()
    expected = trustworthiness(BLOBS, result.layouts[-1], n_neighbors=15)
    assert result.trustworthiness == pytest.approx(expected, abs=1e-4)


def test_the_seed_decides_the_layout(worker):
    first, again, other = (run(worker, BLOBS, seed=seed).layouts[-1] for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.allclose(first, other, atol=0.01)


def test_duplicate_rows_land_together(worker):
    layout = run(worker, np.vstack([BLOBS, BLOBS[:40]])).layouts[-1]
    assert np.array_equal(layout[:40], layout[120:])


@pytest.mark.parametrize(
    "X",
    [
        BLOBS[:10],
        BLOBS[:, :1],
        BLOBS * 1e300,
        BLOBS * 1e-300,
        BLOBS + 1e12,
        np.eye(60, dtype=bool),
        np.column_stack([BLOBS[:, 0], np.ones(120)]),
    ],
    ids=["fewest rows", "one column", "huge", "tiny", "offset", "equidistant", "constant column"],
)
@pytest.mark.parametrize(("n_neighbors", "min_dist"), [(2, 0.0), (100, 1.0)])
def test_awkward_tables_give_a_map(worker, X, n_neighbors, min_dist):
    result = run(worker, X, n_neighbors, min_dist)
    assert np.abs(result.layouts[-1]).max() == pytest.approx(1)
    assert result.n_neighbors == min(n_neighbors, len(X) - 1)


@pytest.mark.parametrize(
    ("X", "settings", "message"),
    [
        (BLOBS[:2], {}, "at least 10 different rows"),
        (BLOBS[:0], {}, "at least 10 different rows"),
        (np.repeat(BLOBS[:9], 20, axis=0), {}, "at least 10 different rows"),
        (np.where(BLOBS > 9, np.nan, BLOBS), {}, "missing"),
        (np.zeros((10_001, 2)), {}, "at most 10,000 rows"),
        (BLOBS.astype(str), {}, "numbers"),
        (BLOBS, {"n_neighbors": 1}, "n_neighbors"),
        (BLOBS, {"min_dist": float("nan")}, "min_dist"),
        (BLOBS, {"seed": -1}, "seed"),
    ],
)
def test_bad_input_is_refused_with_the_reason(X, settings, message, monkeypatch):
    monkeypatch.setattr(umap_worker, "why_off", lambda: None)
    with pytest.raises(InputError, match=message):
        umap_worker.submit(X, **settings)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and priorities")
def test_rivals_queue_and_outlive_the_workers_death(worker):
    run(worker, BLOBS)
    assert psutil.Process(worker.pid).nice() == min(19, psutil.Process().nice() + 10)
    os.kill(worker.pid, signal.SIGSTOP)  # holds the queue still
    jobs = [worker.submit(BLOBS, 15, 0.1, 0) for _ in range(umap_worker.MOST_JOBS)]
    assert [job.ahead for job in jobs] == list(range(umap_worker.MOST_JOBS))
    with pytest.raises(InputError, match="queue for UMAP is full"):
        worker.submit(BLOBS, 15, 0.1, 0)
    for job in jobs[1:-1]:
        job.cancel()
    assert jobs[-1].ahead == 1
    while not worker._child._executor._pending_work_items:
        assert not jobs[0].wait(0.01)

    os.kill(worker.pid, signal.SIGKILL)
    assert jobs[-1].wait(PATIENCE)
    assert jobs[0].result is None
    assert "worker stopped" in jobs[0].message
    assert jobs[1].message == "Cancelled."
    assert jobs[-1].result.layouts.shape[1] == 120


def test_the_server_does_not_import_umap():
    check = "import sys, mlviz.ui.umap_run; sys.exit(bool({'umap', 'numba'} & {*sys.modules}))"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@pytest.mark.parametrize(
    ("switch", "limit", "reason"),
    [
        ("0", "max", "turned off"),
        ("1", "1073741824", "too little memory"),
        ("1", "2700000000", None),
        ("1", "max", None),
    ],
)
def test_a_small_host_has_no_live_umap(switch, limit, reason, monkeypatch, tmp_path):
    (tmp_path / "memory.max").write_text(limit + "\n")
    monkeypatch.setattr(process, "_MEMORY_LIMITS", [tmp_path / "memory.max", tmp_path / "none"])
    monkeypatch.setenv("MLVIZ_LIVE_UMAP", switch)
    if reason is None:
        assert umap_worker.why_off() is None
    else:
        with pytest.raises(InputError, match=reason):
            umap_worker.submit(BLOBS)
