import gc

import numpy as np
import pytest

from mlviz import lessons
from mlviz.course import cache
from mlviz.course.inputs import table
from mlviz.course.render import render
from mlviz.data import images, room, tables
from mlviz.data.room import NoRoomError
from mlviz.ui import memory
from mlviz.ui.memory import MB
from tests.own_tables import awkward, csv


class Owner:
    pass


class Full(room.Room):
    def take(self, least, most):
        raise NoRoomError


@pytest.fixture
def helper(monkeypatch):
    """The bytes of a helper beside a server of 400 MB, which leaves 105 MB to spare."""
    held = [160 * MB]
    monkeypatch.delenv("MLVIZ_MEMORY_MB", raising=False)
    monkeypatch.setattr(memory, "in_use", lambda: (400 * MB, sum(held)))
    monkeypatch.setattr(memory, "_promised", {})
    monkeypatch.setattr(memory, "_kept", type(memory._kept)())
    return held


def test_promises_add_up_until_they_are_released(helper):
    assert memory.promise("a", 60 * MB, 60 * MB, pytest.fail) == 60 * MB
    assert memory.promise("b", 10 * MB, 300 * MB, pytest.fail) == 45 * MB
    with pytest.raises(NoRoomError):
        memory.promise("c", 200 * MB, 200 * MB, pytest.fail)
    memory.release("a")
    assert memory.spare() == 60 * MB


def test_the_helper_gives_way_to_a_table_and_stays_away_while_it_is_read(helper):
    assert memory.promise("a", 200 * MB, 200 * MB, helper.clear) == 200 * MB
    assert not helper and not memory.has_room_for_helper()
    memory.release("a")
    assert memory.has_room_for_helper()


def test_a_larger_server_can_say_so(helper, monkeypatch):
    monkeypatch.setenv("MLVIZ_MEMORY_MB", "2000")
    assert memory.spare() == 1415 * MB


def test_large_tables_leave_room_for_a_class_and_their_memory_returns_with_their_owners(helper):
    owners = [Owner() for _ in range(33)]
    for owner in owners[:2]:
        memory.keep(owner, "table", 45 * MB, must_fit=True)
    with pytest.raises(NoRoomError):
        memory.keep(owners[2], "table", 45 * MB, must_fit=True)
    for owner in owners[3:]:
        memory.keep(owner, "table", 2 * MB, must_fit=True)
    memory.keep(owners[0], "table", 50 * MB, must_fit=True)  # in place of their first
    del owners[:2]
    gc.collect()
    memory.keep(owners[0], "table", 90 * MB, must_fit=True)
    del owners[:], owner
    assert not memory.holds_uploads()


def test_somebody_alone_may_keep_any_table(helper):
    memory.keep(owner := Owner(), "table", 300 * MB, must_fit=False)
    assert memory.holds_uploads() and owner


@pytest.mark.parametrize(
    "read",
    [
        lambda: tables.load(csv(awkward()), "mine.csv"),
        lambda: images.read_image(images.png_bytes(np.zeros((40, 40, 3), np.uint8))),
    ],
)
def test_a_full_server_does_not_blame_the_file(read):
    with room.within(Full()), pytest.raises(NoRoomError):
        read()
    assert read() is not None


@pytest.mark.parametrize("scene", ["geometry", "folds", "predict"])
def test_a_refusal_for_lack_of_room_is_not_kept_as_the_result(scene):
    uploads = {"table": table.load("mine.csv", csv(awkward()), tables.Format())}
    asked = lessons.load("your_data"), {"scene": scene, "table": "own"}, uploads
    with cache.hosted(cache.Host(cache.private_store())):
        with room.within(Full()):
            assert "free memory" in str(render(*asked).problem)
        assert render(*asked).problem is None


def test_the_visitors_own_results_share_one_budget():
    stores = [cache.private_store() for _ in range(20)]
    for store in stores:
        for key in range(10):
            store.get(key, lambda: np.zeros(MB, np.uint8))
    held = sum(store.find(key) is not None for store in stores for key in range(10))
    assert 20 <= held <= cache.ALL_PRIVATE_BYTES / MB
