import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from mlviz.ui import turns


@pytest.fixture
def queue(monkeypatch):
    monkeypatch.setattr(turns, "_POLL_SECONDS", 0.01)
    return turns.Turns(seats=1)


def test_whoever_has_waited_longest_goes_first(queue):
    served, waiting = [], {since: threading.Event() for since in (3, 1, 2)}

    def visit(since):
        with queue.taken(since, lambda place: waiting[since].set()):
            served.append(since)

    with ThreadPoolExecutor(3) as visitors, queue.taken(0, pytest.fail):
        for since, waits in waiting.items():
            visitors.submit(visit, since)
            assert waits.wait(60)
        assert served == []
    assert served == [1, 2, 3]


def test_a_slow_computation_does_not_hold_up_the_others(queue):
    def overrun(place):
        queue.slice_seconds = 0

    with queue.taken(0, pytest.fail), queue.taken(1, overrun):
        assert (queue.slice_seconds, len(queue)) == (0, 2)


def test_whoever_steps_aside_frees_their_seat(queue):
    with queue.taken(0, pytest.fail):
        queue.step_aside()
        with queue.taken(1, pytest.fail):
            assert len(queue) == 1
    assert len(queue) == 0


def test_a_request_that_is_replaced_or_fails_gives_up_its_place(queue):
    def replaced(place):
        assert place == 1
        raise KeyError

    with pytest.raises(ValueError), queue.taken(0, pytest.fail):
        with pytest.raises(KeyError), queue.taken(1, replaced):
            pytest.fail("The only seat was taken.")
        raise ValueError
    with queue.taken(2, pytest.fail):
        pass
