"""Lists the public names with their arguments. Run in a release's root, it prints names.json."""

import dataclasses
import importlib
import inspect
import json
import pkgutil


def public_modules():
    yield importlib.import_module("mlviz")
    yield importlib.import_module("mlviz.errors")
    for name in ("mlviz.data", "mlviz.figures", "mlviz.maths"):
        for module in pkgutil.iter_modules(importlib.import_module(name).__path__):
            if not module.name.startswith("_"):
                yield importlib.import_module(f"{name}.{module.name}")


def arguments(value):
    """Such as "X y l2= * steps=", where "=" marks a default; None for what takes none."""
    if not (inspect.isfunction(inspect.unwrap(value)) or inspect.isclass(value)):
        return None
    if inspect.isclass(value) and issubclass(value, Exception):
        return None
    words = []
    for each in inspect.signature(value).parameters.values():
        if each.kind == each.KEYWORD_ONLY and not any(word[0] == "*" for word in words):
            words.append("*")
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        words.append(stars + each.name + "=" * (each.default is not each.empty))
    return " ".join(words)


def members(value):
    """The public fields, properties and methods of one of our classes."""
    if not inspect.isclass(value):
        return {}
    fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
    ours = [base for base in value.__mro__ if base.__module__.startswith("mlviz")]
    found = {name: getattr(value, name) for base in ours for name in vars(base) if name[0] != "_"}
    return found | {field.name: None for field in fields if field.name[0] != "_"}


def surface(module):
    found = {}
    for name in getattr(module, "__all__", ()):
        value = getattr(module, name)
        found[name] = arguments(value)
        found |= {f"{name}.{key}": arguments(member) for key, member in members(value).items()}
    return found


if __name__ == "__main__":
    print(json.dumps({module.__name__: surface(module) for module in public_modules()}, indent=1))
