import os
import subprocess
import sys
from types import SimpleNamespace

import psutil

from mlviz.data.assets import APP_ROOT
from mlviz.ui.workers import process, umap_worker

DEEP_LINK = """
from concurrent.futures import ThreadPoolExecutor
import sklearn.neighbors
from threadpoolctl import threadpool_info
from mlviz.ui.workers import process

def threads(api):
    return max(pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == api)

def in_a_new_thread(task, *arguments):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(task, *arguments).result()

print(in_a_new_thread(threads, "openmp"))
print(in_a_new_thread(lambda: process.tune() or threads("openmp")))
print(in_a_new_thread(threads, "openmp"), in_a_new_thread(threads, "blas"))
"""


def run(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(
        command, cwd=APP_ROOT, env=os.environ | environment, text=True, timeout=300
    )


def test_every_later_thread_keeps_to_one_core_though_scikit_learn_came_first():
    printed = run(DEEP_LINK, OMP_NUM_THREADS="4", OPENBLAS_NUM_THREADS="4")
    assert printed.split() == ["4", "1", "1", "1"]


def test_a_child_ends_with_the_server_though_its_parents_id_never_changes():
    """As on Windows. The child's real parent outlives the stand-in for the server."""
    code = """
import subprocess, sys, threading
from mlviz.ui.workers import process
server = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
print("watching", flush=True)
process.end_with(server.pid)
server.kill()
threading.Event().wait()
"""
    assert run(code).split() == ["watching"]


def test_windows_is_asked_for_a_priority_class(monkeypatch):
    asked = []
    monkeypatch.setattr(psutil, "WINDOWS", True)
    monkeypatch.setattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 0x4000, raising=False)
    monkeypatch.setattr(psutil, "Process", lambda: SimpleNamespace(nice=asked.append))
    process.lower_priority()
    assert asked == [0x4000]


def test_without_umap_learn_the_page_is_told_why(monkeypatch):
    monkeypatch.setitem(sys.modules, "umap", None)
    monkeypatch.delenv("MLVIZ_LIVE_UMAP", raising=False)
    assert "umap-learn is not installed" in umap_worker.why_off()
