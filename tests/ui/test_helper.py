import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import loky
import psutil
import pytest

from mlviz.errors import InputError
from mlviz.maths import logistic
from mlviz.ui.workers import helper, process

pytestmark = pytest.mark.slow


@pytest.fixture
def lent(monkeypatch):
    monkeypatch.setattr(helper, "is_allowed", lambda: True)
    lent = helper.Helper()
    yield lent
    lent.stop()


def test_it_starts_only_when_two_computations_overlap(lent):
    assert lent.run(os.getpid) == lent.run(os.getpid) == os.getpid()
    assert lent._loading is None
    meeting = threading.Barrier(2, timeout=60)
    with ThreadPoolExecutor(2) as visitors:
        list(visitors.map(lent.run, [meeting.wait] * 2))
    assert lent._loading is not None
    assert lent.start().result() == lent.run(os.getpid) != os.getpid()


def test_a_message_comes_back_as_a_message(lent):
    lent.start().result()
    with pytest.raises(InputError, match="one class"):
        lent.run(lambda: logistic.fit([0, 1], [1, 1]))


def test_nobody_joins_the_queue_behind_a_long_computation(lent, tmp_path, monkeypatch):
    monkeypatch.setattr(helper, "_STUCK_SECONDS", 0)

    def until_told():
        (tmp_path / "begun").touch()
        while not (tmp_path / "end").exists():
            time.sleep(0.01)
        return os.getpid()

    pid = lent.start().result()
    with ThreadPoolExecutor(1) as visitors:
        long = visitors.submit(lent.run, until_told)
        while not ((tmp_path / "begun").exists() or long.done()):
            time.sleep(0.01)
        other = lent.run(os.getpid)
        (tmp_path / "end").touch()
    assert (long.result(), other) == (pid, os.getpid())


@pytest.mark.parametrize("at_work", [False, True])
def test_if_it_is_killed_the_server_does_the_work_and_can_start_another(lent, at_work):
    pid = lent.start().result()

    def fatal():
        if os.getpid() == pid:
            psutil.Process().kill()
        return os.getpid()

    if not at_work:
        psutil.Process(pid).kill()
    assert lent.run(fatal) == os.getpid()
    assert lent.start().result() == lent.run(os.getpid) != pid


def test_one_who_learns_late_of_its_death_leaves_its_successor_alone(lent, monkeypatch):
    first, successors = lent.start().result(), []

    def overtaken(task):
        lent.stop()
        successors.append(lent.start().result())
        raise loky.BrokenProcessPool

    with monkeypatch.context() as patch:
        patch.setattr(lent, "_send", overtaken)
        assert lent.run(os.getpid) == os.getpid()
    assert lent.run(os.getpid) == successors[0] != first


def test_it_ends_when_the_server_is_killed():
    code = "from mlviz.ui.workers import helper; print(helper._shared.start().result()); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", code], **pipes) as server:
        assert psutil.pid_exists(int(server.stdout.readline()))
        server.kill()
        server.communicate(timeout=120)  # returns once no child holds the pipe


def test_after_a_long_rest_nobody_waits_for_it_to_start_again(lent):
    lent.start().result()
    lent._last_move -= 601
    assert lent.run(os.getpid) == os.getpid()


def test_a_host_that_cannot_start_it_does_the_work_itself(lent, monkeypatch):
    def refuse(**_):
        raise OSError("no more processes")

    monkeypatch.setattr(loky, "ProcessPoolExecutor", refuse)
    meeting = threading.Barrier(2, timeout=60)
    with ThreadPoolExecutor(2) as visitors:
        assert sorted(visitors.map(lent.run, [meeting.wait] * 2)) == [0, 1]


@pytest.mark.parametrize(
    ("switch", "cores", "limit", "allowed"),
    [
        ("1", 2, "max", True),
        ("0", 2, "max", False),
        ("1", 1, "max", False),
        ("1", 2, 690e6, False),
    ],
)
def test_a_small_host_has_none(switch, cores, limit, allowed, monkeypatch, tmp_path):
    (tmp_path / "memory.max").write_text(f"{limit}\n".replace(".0", ""))
    monkeypatch.setattr(process, "_MEMORY_LIMITS", [tmp_path / "memory.max"])
    monkeypatch.setattr(loky, "cpu_count", lambda: cores)
    monkeypatch.setenv("MLVIZ_HELPER", switch)
    assert helper.is_allowed() == allowed
