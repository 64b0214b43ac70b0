"""Code that was written for a release still finds its names, and may call them as it did."""

import importlib
import inspect
import json
from pathlib import Path

import pytest

from tests.released.surface import members

NAMES = json.loads(Path(__file__).with_name("names.json").read_text(encoding="utf-8"))


def check_calls(function, released):
    """Calls with every argument by position, with every one by name, and with the fewest."""
    signature, words = inspect.signature(function), released.split()
    end = next((i for i, word in enumerate(words) if word[0] == "*"), len(words))
    names = [word.rstrip("=") for word in words if word[0] != "*"]
    by_position = signature.bind(*names[:end], **{name: name for name in names[end:]})
    assert all(by_position.arguments.get(name) == name for name in names[:end])
    signature.bind(**dict.fromkeys(names))
    signature.bind(**dict.fromkeys(word for word in words if word.isidentifier()))
    if any(word.startswith("**") for word in words):
        signature.bind_partial(any_other_name=None)
    if any(word[0] == "*" and word[1:].isidentifier() for word in words):
        signature.bind_partial(*range(100))


@pytest.mark.parametrize("module_name", NAMES)
def test_a_released_name_imports_and_takes_its_arguments(module_name):
    module = importlib.import_module(module_name)
    for path, released in NAMES[module_name].items():
        name, _, member = path.partition(".")
        assert name in module.__all__
        value = members(getattr(module, name))[member] if member else getattr(module, name)
        if released is not None:
            check_calls(value, released)


@pytest.mark.parametrize(
    "changed",
    [
        lambda y, X, l2=0, *, steps=1: 0,
        lambda X, y, penalty=0, *, steps=1: 0,
        lambda X, y, l2, *, steps=1: 0,
        lambda X, y, *, l2=0, steps=1: 0,
        lambda X, y, l2=0, *, steps=1, seed: 0,
        lambda X, y, l2=0: 0,
    ],
)
def test_the_check_notices_a_change_that_would_break_a_caller(changed):
    check_calls(lambda X, y, l2=0, seed=0, *, steps=1: 0, "X y l2= * steps=")
    with pytest.raises((TypeError, AssertionError)):
        check_calls(changed, "X y l2= * steps=")
