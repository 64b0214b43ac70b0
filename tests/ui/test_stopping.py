"""Signals to the `mlviz` command. benchmarks/live_umap.py times them."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from mlviz.data.assets import APP_ROOT
from mlviz.headless import free_port, wait_for_port
from tests.umap_stand_in import StandIn, until

pytestmark = pytest.mark.slow
PATIENCE = 120

# None of this work would end by itself, so a server that waits for any of it fails the test.
BUSY_SERVER = """
import subprocess, sys, threading, time
from mlviz.__main__ import main

def work():
    sys.stdin.readline()
    from mlviz.ui.workers.child import Child

    busy, starting = Child(), Child()
    busy.submit(int).result()
    busy.submit(time.sleep, 3600)
    quiet = dict(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    subprocess.Popen([sys.executable, "-c", "while True: pass"], **quiet)  # like the reader
    browser = subprocess.Popen(["sleep", "3600"], start_new_session=True, **quiet)
    starting.submit(time.sleep, 3600)
    print("browser", browser.pid, flush=True)
    while True:
        pass

threading.Thread(target=work).start()
main()
"""


@contextmanager
def command(arguments, umap, **environment):
    port = free_port()
    flags = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    environment["PYTHONPATH"] = os.pathsep.join([str(umap.folder), str(APP_ROOT)])
    environment["NUMBA_CACHE_DIR"] = str(umap.folder / "cache")
    with subprocess.Popen(
        [sys.executable, *arguments, *flags],
        env=os.environ | {"MLVIZ_LIVE_UMAP": "1"} | environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as server:
        try:
            wait_for_port(port, server)
            next(line for line in server.stdout if "URL" in line)
            yield server
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


@pytest.mark.parametrize(
    ("send", "ending"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)], ids=["^C", "kill"]
)
def test_a_signal_ends_all_of_a_busy_server_quietly_but_not_the_browser(send, ending, tmp_path):
    umap = StandIn(tmp_path).install()
    with command(["-c", BUSY_SERVER], umap) as server:
        (compiler,) = until(umap.importers)
        print(file=server.stdin, flush=True)
        line = next(line for line in server.stdout if line.startswith("browser"))
        browser = psutil.Process(int(line.split()[1]))
        try:
            children = set(psutil.Process(server.pid).children()) - {browser}
            semaphores = f"sem.loky-{server.pid}-*"
            assert compiler in {child.pid for child in children}
            assert list(Path("/dev/shm").glob(semaphores))
            send(server.pid, ending)
            assert server.wait(PATIENCE) == 0
            assert not [child for child in children if child.is_running()]
            assert server.stdout.read().split() == ["mlviz", "has", "stopped."]
            assert not list(Path("/dev/shm").glob(semaphores))
            assert browser.status() != psutil.STATUS_ZOMBIE
        finally:
            browser.kill()


def test_nothing_is_compiled_where_live_umap_is_off(tmp_path):
    umap = StandIn(tmp_path).install()
    with command(["-m", "mlviz"], umap, MLVIZ_LIVE_UMAP="0") as server:
        assert not psutil.wait_procs([psutil.Process(server.pid)], 1)[0]
        assert not psutil.Process(server.pid).children()
        server.send_signal(signal.SIGINT)
        assert server.wait(PATIENCE) == 0


def test_a_signal_to_a_site_build_alone_ends_its_processes_too(tmp_path):
    arguments = [sys.executable, "-m", "mlviz", "site", str(tmp_path / "site")]
    with subprocess.Popen(
        arguments,
        cwd=APP_ROOT,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as build:
        try:
            until(lambda: list(tmp_path.glob("mlviz-site-*/*")))
            build.terminate()
            # Its processes share the pipe, which stays open until the last has ended.
            assert build.communicate(timeout=PATIENCE)[1] == "The build was stopped.\n"
        finally:
            with suppress(ProcessLookupError):
                os.killpg(build.pid, signal.SIGKILL)
    assert not list(tmp_path.iterdir())
